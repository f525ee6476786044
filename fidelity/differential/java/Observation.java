import java.util.*;
import java.util.stream.*;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.*;
import org.apache.hadoop.yarn.server.resourcemanager.webapp.dao.ClusterMetricsInfo;

/** The ResourceManager's state, under the names that ../observe.ts gives the engine's. */
class Observation {
  final Map<String, String> facts = new TreeMap<>();
  private final CapacityScheduler scheduler;

  Observation(ResourceManager rm) {
    scheduler = (CapacityScheduler) rm.getResourceScheduler();
    rm.getRMContext().getRMApps().values().forEach(this::application);
    queue(scheduler.getRootQueue());
    for (var node : scheduler.getAllNodes()) put("node " + node.getNodeID().getHost(), "free", node.getUnallocatedResource());
    var metrics = new ClusterMetricsInfo(rm);
    put("metrics",
        "appsSubmitted", metrics.getAppsSubmitted(), "appsCompleted", metrics.getAppsCompleted(),
        "appsPending", metrics.getAppsPending(), "appsRunning", metrics.getAppsRunning(),
        "appsFailed", metrics.getAppsFailed(), "appsKilled", metrics.getAppsKilled(),
        "totalMB", metrics.getTotalMB(), "allocatedMB", metrics.getAllocatedMB(),
        "availableMB", metrics.getAvailableMB(), "reservedMB", metrics.getReservedMB(),
        "pendingMB", metrics.getPendingMB(), "totalVirtualCores", metrics.getTotalVirtualCores(),
        "allocatedVirtualCores", metrics.getAllocatedVirtualCores(),
        "availableVirtualCores", metrics.getAvailableVirtualCores(),
        "containersAllocated", metrics.getContainersAllocated(), "containersReserved", metrics.getReservedContainers(),
        "containersPending", metrics.getPendingContainers(), "activeNodes", metrics.getActiveNodes(),
        "unhealthyNodes", metrics.getUnhealthyNodes(), "shutdownNodes", metrics.getShutdownNodes());
  }

  private void application(RMApp application) {
    String subject = "application " + application.getApplicationId().getId();
    put(subject, "state", application.createApplicationState(), "finalStatus", application.getFinalApplicationStatus(),
        "queue", application.getQueue(), "priority", application.getApplicationPriority().getPriority(),
        "attempts", application.getAppAttempts().size(), "diagnostics", application.getDiagnostics());
    int masters = application.getRMAppMetrics().getNumAMContainersPreempted();
    int others = application.getRMAppMetrics().getNumNonAMContainersPreempted();
    if (masters + others > 0) put(subject, "preempted", masters + "+" + others);
    var attempt = application.getCurrentAppAttempt();
    var scheduled = attempt == null ? null : scheduler.getApplicationAttempt(attempt.getAppAttemptId());
    if (scheduled == null) return;
    put(subject, "containers", list(scheduled.getLiveContainers()), "reservations", list(scheduled.getReservedContainers()),
        "pending", scheduled.getAppAttemptResourceUsage().getPending());
  }

  private void queue(CSQueue queue) {
    String subject = "queue " + queue.getQueuePath();
    var usage = queue.getQueueResourceUsage();
    put(subject, "state", queue.getState(), "capacity", queue.getCapacity(),
        "absoluteCapacity", queue.getAbsoluteCapacity(), "absoluteMaximumCapacity", queue.getAbsoluteMaximumCapacity(),
        "guarantee", queue.getEffectiveCapacity(""), "maximum", queue.getEffectiveMaxCapacity(""),
        "used", usage.getUsed(), "reserved", usage.getReserved(), "pending", usage.getPending(),
        "usedCapacity", queue.getUsedCapacity(), "applications", queue.getNumApplications());
    if (!(queue instanceof LeafQueue leaf)) {
      queue.getChildQueues().forEach(this::queue);
      return;
    }
    put(subject, "activeApplications", leaf.getNumActiveApplications(), "amUsed", usage.getAMUsed(),
        "amLimit", leaf.getAMResourceLimit(), "maxApplications", leaf.getMaxApplications(),
        "maxApplicationsPerUser", leaf.getMaxApplicationsPerUser());
  }

  private static String list(Collection<RMContainer> containers) {
    return containers.stream()
        .sorted(Comparator.comparing(RMContainer::getContainerId))
        .map(each -> "#" + each.getContainerId().getContainerId() + " " + each.getNodeId().getHost() + " "
            + text(each.getContainer().getResource()))
        .collect(Collectors.joining(", "));
  }

  private static String text(Object value) {
    return value instanceof Resource resource ? resource.getMemorySize() + "/" + resource.getVirtualCores() : "" + value;
  }

  private void put(String subject, Object... namesAndValues) {
    for (int i = 0; i < namesAndValues.length; i += 2) facts.put(subject + " " + namesAndValues[i], text(namesAndValues[i + 1]));
  }
}
