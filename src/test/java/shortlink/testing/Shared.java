package shortlink.testing;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.launcher.Programs;

/**
 * What tests share, each started on first use. A test may freeze a store for a while, but one that
 * stops or damages it starts its own.
 */
public final class Shared {
  static final int PORT = Fixtures.io(Programs::freePort);
  static final String ADDRESS = "http://127.0.0.1:" + PORT;

  private static @Nullable LocalStores local;
  private static @Nullable Stores stores;
  private static @Nullable Node secondNode;

  private Shared() {}

  public static synchronized Stores stores() {
    if (stores == null) {
      boolean containers = "containers".equals(System.getProperty("shortlink.stores"));
      local = containers ? null : new LocalStores();
      stores = (containers ? ContainerStores.start() : local.stores).pooled();
    }
    return stores;
  }

  /**
   * On the same stores as {@link ServiceTest}'s node, but under a context path and in another time
   * zone.
   */
  public static synchronized Node secondNode() {
    if (secondNode == null) {
      secondNode = new Node(stores(), "/go");
      secondNode.javaOptions.add("-Duser.timezone=Asia/Kathmandu");
      secondNode.start();
    }
    return secondNode;
  }

  /** The processes of {@link #stores}. Empty if they run in containers. */
  public static synchronized Optional<LocalStores> processes() {
    return Optional.ofNullable(local);
  }

  /** The second node, if a test has started it. */
  public static synchronized Optional<Node> runningSecondNode() {
    return Optional.ofNullable(secondNode);
  }
}
