package shortlink.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import shortlink.launcher.LocalPayara;
import shortlink.launcher.Programs;

/**
 * The real WAR on a Payara Micro or a {@link WildFly} of its own, with the options that we ship.
 * Logs go to {@code target/nodes}.
 */
public final class Node implements AutoCloseable {
  public static final Path PROJECT = Path.of("").toAbsolutePath();
  public static final Path WAR = PROJECT.resolve("target/shortlink.war");

  /** A test node does not run long enough to repay the optimising compiler. */
  private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-Xms128m");

  public final int port = Fixtures.io(Programs::freePort);
  public final Server server;

  /** These and {@link #javaOptions} may be changed before a start. */
  public final Map<String, String> settings;

  public final List<String> javaOptions = new ArrayList<>(QUICK_START);

  private final LocalPayara payara;
  private final Path log = PROJECT.resolve("target/nodes/" + port + ".log");

  /** Not yet started. {@code contextPath} is empty for the root. */
  public Node(Stores stores, String contextPath) {
    this(stores, contextPath, WAR);
  }

  /** The WAR and the options of another checkout, which has been built. */
  public static Node of(Path project, Stores stores) {
    return new Node(stores, "", project.resolve("target/shortlink.war"), project);
  }

  public Node(Stores stores, String contextPath, Path war) {
    this(stores, contextPath, war, PROJECT);
  }

  private Node(Stores stores, String contextPath, Path war, Path project) {
    payara = new LocalPayara(project, Fixtures.folder(), port, contextPath);
    settings = stores.settingsFor(payara.address());
    if (WildFly.CHOSEN) {
      settings.put("SHORTLINK_STATE_DIR", payara.home().resolve("state").toString());
    }
    Fixtures.io(() -> Files.createDirectories(log.getParent()));
    Fixtures.io(() -> Files.deleteIfExists(log));
    var output = ProcessBuilder.Redirect.appendTo(log.toFile());
    server =
        new Server(
            () ->
                WildFly.CHOSEN
                    ? WildFly.start(war, port, contextPath, settings, output, javaOptions)
                    : payara.start(war, settings, output, javaOptions));
  }

  public Node with(String setting, String value) {
    settings.put(setting, value);
    return this;
  }

  /** Starts it unless it runs, and waits until it serves. */
  public Node start() {
    server.start();
    boolean serves =
        WildFly.CHOSEN
            ? WildFly.awaitService(server.child(), address())
            : Fixtures.io(() -> payara.awaitService(server.child()));
    assertThat(serves).as(this::log).isTrue();
    return this;
  }

  public String address() {
    return payara.address();
  }

  public Client admin() {
    return new Client(address(), Stores.ADMIN_KEY);
  }

  public String log() {
    return Fixtures.io(() -> Files.readString(log));
  }

  /** Where Payara has unpacked itself. */
  public String[] unpackedFolders() {
    return payara
        .home()
        .resolve("payara")
        .toFile()
        .list((folder, name) -> name.startsWith("payaramicro"));
  }

  public String threadDump() {
    return jcmd("Thread.print");
  }

  /** The bytes of the heap that a full collection leaves. */
  public long liveHeap() {
    String total = jcmd("GC.class_histogram").strip();
    return Long.parseLong(total.substring(total.lastIndexOf(' ') + 1));
  }

  private String jcmd(String command) {
    var jcmd =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
            String.valueOf(server.child().process().pid()),
            command);
    return Fixtures.io(() -> new String(jcmd.start().getInputStream().readAllBytes(), UTF_8));
  }

  @Override
  public void close() {
    server.close();
  }
}
