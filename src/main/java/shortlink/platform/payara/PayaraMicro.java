package shortlink.platform.payara;

import java.io.File;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.logging.Logger;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.jobs.Scheduler;

/**
 * What the service does to the server when it has that server to itself. On any other server, which
 * may run other applications, these do nothing.
 */
public final class PayaraMicro {

  /** Payara would describe the API in a WADL document of its own. Other servers ignore this. */
  public static final Map<String, Object> REST_PROPERTIES =
      Map.of("jersey.config.server.wadl.disableWadl", true);

  private static final Logger LOG = Logger.getLogger(PayaraMicro.class.getName());
  private static final String LISTENER = "http-listener";
  private static final Duration FOR_ANSWERS_UNDER_WAY = Duration.ofMillis(200);

  private PayaraMicro() {}

  /** Payara Micro would otherwise stay up without the service, answering 404 to every link. */
  public static void exit(int status) {
    if (isTheServer()) {
      removeUnpackedFiles();
      Runtime.getRuntime().halt(status);
    }
  }

  /**
   * Payara undeploys before it closes its port, and answers 503 and 500 in between. This closes the
   * port as soon as the process is told to stop, so that a proxy sends those visitors to another
   * node. {@code payara/jvm.options} makes Payara wait for it.
   */
  public static void closePortOnExit(Runnable first) {
    if (isTheServer()) {
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    first.run();
                    closePort();
                  }));
    }
  }

  /**
   * Without our options the port is open already, and Payara would answer 404 until the WAR is
   * deployed.
   */
  static void guardTheStart() {
    filterRequests(() -> false);
  }

  /** With our options the listener opens only after the deployment, so this waits for it. */
  public static void guardTheListener(Scheduler scheduler) {
    scheduler.once(
        "listener",
        () -> {
          int overdue = 0;
          while (!filterRequests(scheduler::hasSeenARequest) && !scheduler.isStopping()) {
            Pause.of(Duration.ofMillis(10));
            Optional<String> wanted = wantedAddress();
            if (wanted.isPresent() && ++overdue > 1_000) {
              LOG.severe(
                  "ShortLink cannot listen on "
                      + wanted.get()
                      + ". Another program has that port, or this machine lacks that address.");
              exit(1);
            }
          }
        });
  }

  /**
   * Empty until the listener has been told to open. If it then cannot, Payara says nothing and
   * stays up.
   */
  private static Optional<String> wantedAddress() {
    try {
      Object network = service("org.glassfish.grizzly.config.dom.NetworkConfig");
      Object listener =
          network
              .getClass()
              .getMethod("getNetworkListener", String.class)
              .invoke(network, LISTENER);
      return "true".equals(get(listener, "getEnabled"))
          ? Optional.of(get(listener, "getAddress") + ":" + get(listener, "getPort"))
          : Optional.empty();
    } catch (ReflectiveOperationException | RuntimeException otherVersion) {
      return Optional.empty();
    }
  }

  /** False if the listener is not open yet. */
  private static boolean filterRequests(BooleanSupplier deployed) {
    try {
      return !isTheServer()
          || transport()
              .map(
                  open -> {
                    ListenerFilter.install(open, deployed);
                    ThreadBuffers.shrink(open);
                    return true;
                  })
              .orElse(false);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      LOG.warning("Early and malformed requests will get Payara's own answer: " + e);
      return true;
    }
  }

  /** Payara removes its temporary folder in a shutdown hook, which would wait for this start. */
  private static void removeUnpackedFiles() {
    File unpacked = new File(System.getProperty("fish.payara.micro.tmpdir", ""));
    // A folder with another name is one that the operator chose, and may hold their files.
    if (unpacked.getName().startsWith("payaramicro-rt")) {
      FileUtils.deleteQuietly(unpacked);
    }
  }

  private static void closePort() {
    Pause.of(FOR_ANSWERS_UNDER_WAY);
    try {
      Object service = grizzlyService();
      Method find = findProxy(service);
      service
          .getClass()
          .getMethod("closeNetworkProxy", find.getReturnType())
          .invoke(service, find.invoke(service, LISTENER));
    } catch (ReflectiveOperationException e) {
      System.err.println("The port could not be closed ahead of the stop: " + e);
    }
  }

  private static Optional<Object> transport() throws ReflectiveOperationException {
    Object service = grizzlyService();
    Object proxy = findProxy(service).invoke(service, LISTENER);
    return Optional.ofNullable(get(get(proxy, "getUnderlyingListener"), "getTransport"));
  }

  private static @Nullable Object get(@Nullable Object owner, String getter)
      throws ReflectiveOperationException {
    return owner == null ? null : owner.getClass().getMethod(getter).invoke(owner);
  }

  private static Object grizzlyService() throws ReflectiveOperationException {
    return service("com.sun.enterprise.v3.services.impl.GrizzlyService");
  }

  /** Payara has no public API for its listeners. */
  private static Object service(String type) throws ReflectiveOperationException {
    return Class.forName("org.glassfish.internal.api.Globals")
        .getMethod("get", Class.class)
        .invoke(null, Class.forName(type));
  }

  private static Method findProxy(Object service) throws NoSuchMethodException {
    Method find = service.getClass().getDeclaredMethod("getNetworkProxy", String.class);
    find.setAccessible(true);
    return find;
  }

  private static boolean isTheServer() {
    return ClassLoader.getSystemResource("fish/payara/micro/PayaraMicro.class") != null;
  }
}
