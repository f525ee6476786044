package yarnlab;

import java.io.FileNotFoundException;
import java.util.*;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.service.client.ServiceClient;
import org.apache.hadoop.yarn.service.utils.ServiceApiUtil;
import org.slf4j.*;

/**
 * Stands in for the ResourceManager's service API, of which Maven Central has no build that runs on 3.5.0. All the work
 * is done by Hadoop's ServiceClient, as it is behind that API. The words are an action, a name and the action's own.
 */
public class Services {
  private static final Logger LOG = LoggerFactory.getLogger("client.ApiServiceClient");

  public static void main(String[] args) throws Exception {
    var conf = new YarnConfiguration();
    for (String key : System.getProperties().stringPropertyNames()) {
      if (key.matches("(yarn\\.service|hadoop\\.registry)\\..*")) conf.set(key, System.getProperty(key));
    }
    var client = new ServiceClient();
    client.init(conf);
    client.start();
    try {
      if (args[0].equals("status")) System.out.println(status(client, args[1]));
      else LOG.info(perform(client, args[0], args[1], Arrays.copyOfRange(args, 2, args.length)));
      System.exit(0);
    } catch (Exception refusal) {
      String message = String.valueOf(refusal.getMessage());
      boolean isTaken = args[0].matches("launch|save") && message.contains("already exists");
      LOG.error(isTaken ? "Service name " + args[1] + " is already taken." : message);
      System.exit(args[0].equals("status") ? 255 : 56);
    }
  }

  private static String status(ServiceClient client, String name) throws Exception {
    try {
      return client.getStatusString(name).replaceAll("\\s*\n\\s*", "").replace("\" : ", "\":");
    } catch (FileNotFoundException absent) {
      return " Service " + name + " not found";
    }
  }

  private static String perform(ServiceClient client, String action, String name, String[] rest) throws Exception {
    switch (action) {
      case "launch":
        return "Application ID: " + client.actionCreate(ServiceApiUtil.jsonSerDeser.fromJson(rest[0]));
      case "save":
        var service = ServiceApiUtil.jsonSerDeser.fromJson(rest[0]);
        client.actionBuild(service);
        return "Service " + name + " version " + service.getVersion() + " saved.";
      case "start":
        return "Service " + name + " is successfully started with ApplicationId: " + client.actionStartAndGetId(name);
      case "flex":
        var counts = new HashMap<String, String>();
        for (int index = 0; index < rest.length; index += 2) counts.put(rest[index], rest[index + 1]);
        client.actionFlex(name, counts);
        return "Service " + name + " is successfully flexed.";
      case "stop":
        if (client.actionStop(name, false) != 0) throw new YarnException("Service " + name + " is already stopped");
        return "Successfully stopped service " + name;
      default:
        try {
          client.actionStop(name, true);
        } catch (FileNotFoundException absent) {
          throw new YarnException("Service " + name + " doesn't exist");
        }
        client.actionDestroy(name);
        return "Successfully destroyed service " + name;
    }
  }
}
