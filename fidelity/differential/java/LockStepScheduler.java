import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import org.apache.commons.lang3.reflect.*;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.*;

/** Hadoop's own Capacity Scheduler, where the rig does the work of the scheduling thread and of the commit thread. */
class LockStepScheduler extends CapacityScheduler {
  private static final Method ALLOCATE =
      MethodUtils.getMatchingMethod(CapacityScheduler.class, "allocateContainersToNode", NodeId.class, boolean.class);

  static {
    ALLOCATE.setAccessible(true);
  }

  /** What the scheduling thread does with each node that it comes to. */
  void visit(NodeId node) throws Exception {
    if (!getConfiguration().getScheduleAynschronously()) return;
    ALLOCATE.invoke(this, node, false);
  }

  /** The real thread passes over a node that has been silent for this long, and so over all of them. */
  @Override
  public long getSkipNodeInterval() {
    return -1;
  }

  /** Settles two things that real Hadoop leaves to the wall clock. */
  @Override
  public void handle(SchedulerEvent event) {
    super.handle(event);
    try {
      // Fair ordering breaks ties by start time, so no two attempts may start in the same millisecond.
      if (event.getType() == SchedulerEventType.APP_ATTEMPT_ADDED) Thread.sleep(2);
      // A lost node's containers end in the order of a hash of the cluster's start time. Make it the order of allocation.
      if (event instanceof NodeAddedSchedulerEvent added) {
        FieldUtils.writeField(getNode(added.getAddedRMNode().getNodeID()), "launchedContainers", new LinkedHashMap<>(), true);
      }
    } catch (IllegalAccessException | InterruptedException error) {
      throw new AssertionError(error);
    }
  }

  @Override
  public void submitResourceCommitRequest(Resource cluster, CSAssignment assignment) {
    var request = createResourceCommitRequest(assignment);
    if (request != null) tryCommit(cluster, request, true);
  }
}
