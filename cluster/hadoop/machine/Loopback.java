import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;

/**
 * A Java agent that keeps servers on loopback. The shuffle service and a MapReduce ApplicationMaster listen on every
 * interface, and no Hadoop setting changes that.
 */
public class Loopback implements ClassFileTransformer {
  private static InetAddress own;

  public static void premain(String options, Instrumentation instrumentation) throws Exception {
    // Each node has a loopback address of its own. The hosts file holds no other kind, and null gives 127.0.0.1.
    own = InetAddress.getByName(System.getenv("NM_HOST"));
    // This is the address that a socket gets when it names a port alone.
    Field impl = InetAddress.class.getDeclaredField("impl");
    impl.setAccessible(true);
    Object addresses = impl.get(null);
    Field wildcard = addresses.getClass().getDeclaredField("anyLocalAddress");
    wildcard.setAccessible(true);
    wildcard.set(addresses, own);
    instrumentation.addTransformer(new Loopback());
  }

  /** Two classes spell the wildcard out. A class file holds a string as a tag, a length and the text. */
  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
    if (!"org/apache/hadoop/mapred/TaskAttemptListenerImpl".equals(name)
        && !"org/apache/hadoop/yarn/webapp/WebApps$Builder".equals(name)) {
      return null;
    }
    String address = own.getHostAddress();
    return new String(bytes, StandardCharsets.ISO_8859_1)
        .replace("\001\000\0070.0.0.0", "\001\000" + (char) address.length() + address)
        .getBytes(StandardCharsets.ISO_8859_1);
  }
}
