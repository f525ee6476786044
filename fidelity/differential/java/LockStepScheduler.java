import java.lang.reflect.Method;
import org.apache.hadoop.util.ThreadUtil;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.*;

/** Hadoop's own Capacity Scheduler, where the rig does the work of the scheduling thread and of the commit thread. */
class LockStepScheduler extends CapacityScheduler {
  /** What the scheduling thread does with each node that it comes to. */
  void visit(NodeId node) throws Exception {
    if (!getConfiguration().getScheduleAynschronously()) return;
    Method allocate = CapacityScheduler.class.getDeclaredMethod("allocateContainersToNode", NodeId.class, boolean.class);
    allocate.setAccessible(true);
    allocate.invoke(this, node, false);
  }

  /** The real thread passes over a node that has been silent for this long, and so over all of them. */
  @Override
  public long getSkipNodeInterval() {
    return -1;
  }

  /** Fair ordering breaks ties by the wall clock, so no two attempts may start in the same millisecond. */
  @Override
  public void handle(SchedulerEvent event) {
    super.handle(event);
    if (event.getType() == SchedulerEventType.APP_ATTEMPT_ADDED) ThreadUtil.sleepAtLeastIgnoreInterrupts(2);
  }

  @Override
  public void submitResourceCommitRequest(Resource cluster, CSAssignment assignment) {
    var request = createResourceCommitRequest(assignment);
    if (request != null) tryCommit(cluster, request, true);
  }
}
