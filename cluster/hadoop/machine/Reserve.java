package yarnlab;

import java.util.*;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.SecretManager.InvalidToken;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.client.api.*;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.*;

/** An unmanaged ApplicationMaster that holds containers for a process outside YARN. ../../reserve-options.ts has checked its words. */
public class Reserve {
  private static final long HEARTBEAT_MS = 1000;

  public static void main(String[] args) throws Exception {
    var conf = new YarnConfiguration();
    var client = YarnClient.createYarnClient();
    client.init(conf);
    client.start();
    var submission = client.createApplication().getApplicationSubmissionContext();
    var id = submission.getApplicationId();
    System.err.println("Submitting " + id);
    submission.setApplicationName(args[0]);
    submission.setQueue(args[1]);
    submission.setPriority(Priority.newInstance(Integer.parseInt(args[2])));
    submission.setApplicationType("RESERVATION");
    submission.setUnmanagedAM(true);
    submission.setAMContainerSpec(launch(List.of()));
    client.submitApplication(submission);
    while (client.getAMRMToken(id) == null) Thread.sleep(100);
    UserGroupInformation.getCurrentUser().addToken(client.getAMRMToken(id));

    AMRMClient<ContainerRequest> master = AMRMClient.createAMRMClient();
    master.init(conf);
    master.start();
    master.registerApplicationMaster("localhost", -1, "");
    var nodes = NMClient.createNMClient();
    nodes.init(conf);
    nodes.start();
    var size = Resource.newInstance(Long.parseLong(args[4]), Integer.parseInt(args[5]));
    try {
      hold(master, nodes, Integer.parseInt(args[3]), size, Long.parseLong(args[6]), Boolean.parseBoolean(args[7]));
      master.unregisterApplicationMaster(FinalApplicationStatus.SUCCEEDED, "", "");
      System.exit(0);
    } catch (InvalidResourceRequestException refusal) {
      master.unregisterApplicationMaster(FinalApplicationStatus.FAILED, refusal.getMessage().split("\n")[0], "");
      System.err.println("Exception in thread \"main\" " + refusal);
    } catch (ApplicationAttemptNotFoundException | InvalidToken ended) {
      System.err.println("The ResourceManager has ended " + id + ".");
    }
    System.exit(1);
  }

  private static void hold(AMRMClient<ContainerRequest> master, NMClient nodes, int count, Resource size,
      long seconds, boolean heedsWarnings) throws Exception {
    var open = new ArrayDeque<ContainerRequest>();
    long endMs = seconds == 0 ? Long.MAX_VALUE : System.currentTimeMillis() + seconds * 1000;
    for (int held = 0; System.currentTimeMillis() < endMs; Thread.sleep(HEARTBEAT_MS)) {
      while (held + open.size() < count) {
        open.add(new ContainerRequest(size, null, null, Priority.newInstance(1)));
        master.addContainerRequest(open.getLast());
      }
      var response = master.allocate(0);
      for (var container : response.getAllocatedContainers()) {
        held++;
        if (open.isEmpty()) {
          master.releaseAssignedContainer(container.getId());
          continue;
        }
        master.removeContainerRequest(open.remove());
        System.out.println("granted " + container.getId());
        nodes.startContainer(container, launch(List.of("sleep 2147483647")));
      }
      for (var container : wantedBack(response.getPreemptionMessage())) {
        System.out.println("warned " + container);
        if (heedsWarnings) master.releaseAssignedContainer(container);
      }
      for (var status : response.getCompletedContainersStatuses()) {
        held--;
        System.out.println("ended " + status.getContainerId() + " " + status.getExitStatus());
      }
    }
  }

  /** The Capacity Scheduler names them in one part of the message, and the Fair Scheduler in the other. */
  private static List<ContainerId> wantedBack(PreemptionMessage message) {
    var containers = new ArrayList<PreemptionContainer>();
    if (message != null && message.getContract() != null) containers.addAll(message.getContract().getContainers());
    if (message != null && message.getStrictContract() != null) containers.addAll(message.getStrictContract().getContainers());
    return containers.stream().map(PreemptionContainer::getId).sorted(Comparator.reverseOrder()).toList();
  }

  private static ContainerLaunchContext launch(List<String> commands) {
    return ContainerLaunchContext.newInstance(Map.of(), Map.of(), commands, Map.of(), null, Map.of());
  }
}
