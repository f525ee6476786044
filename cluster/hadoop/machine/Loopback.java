import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import javax.net.SocketFactory;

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

  /** Makes a node's calls come from its own address, which is how the NameNode tells DataNodes apart. */
  public static class Sockets extends SocketFactory {
    @Override
    public Socket createSocket() throws IOException {
      return SocketChannel.open().bind(new InetSocketAddress(own, 0)).socket();
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
      return new Socket(host, port, own, 0);
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
      return new Socket(host, port, own, 0);
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress from, int fromPort) throws IOException {
      return new Socket(host, port, from, fromPort);
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress from, int fromPort) throws IOException {
      return new Socket(host, port, from, fromPort);
    }
  }
}
