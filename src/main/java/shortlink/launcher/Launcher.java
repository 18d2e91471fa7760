package shortlink.launcher;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code ./shortlink run}: starts what the settings do not name, then the service, and stops them
 * in reverse.
 */
public final class Launcher {
  private static final Pattern BASE_URL = Pattern.compile("(?i)https?://[^/]+((?:/[\\w.~-]+)*)/?");

  @FunctionalInterface
  private interface Start {
    Child run() throws IOException;
  }

  private final Map<String, String> settings = new HashMap<>();
  private final Deque<Child> children = new ArrayDeque<>();
  private volatile boolean stopping;

  private Launcher() {
    System.getenv()
        .forEach(
            (name, value) -> {
              if (name.startsWith("SHORTLINK_") && !value.isBlank()) {
                settings.put(name, value);
              }
            });
  }

  /** The one argument is the checkout's folder. */
  public static void main(String[] arguments) {
    var launcher = new Launcher();
    Runtime.getRuntime().addShutdownHook(new Thread(launcher::stopAll));
    try (var folder = new DataFolder(launcher.dataFolder())) {
      launcher.run(Path.of(arguments[0]).toAbsolutePath(), folder);
    } catch (Refusal | IOException e) {
      if (!launcher.stopping) {
        System.err.println("shortlink: " + (e instanceof Refusal ? e.getMessage() : e));
        System.exit(1);
      }
    }
  }

  private void run(Path project, DataFolder folder) throws IOException {
    requireOwnHostName();
    readFiles();
    folder.stopLeftovers();
    var payara =
        new LocalPayara(
            project,
            folder.path(),
            port(),
            contextPath(settings.getOrDefault("SHORTLINK_BASE_URL", "")));
    startStores(folder);
    settings.putIfAbsent("SHORTLINK_BASE_URL", payara.address());
    var admin = new AdminCredentials(folder, settings);
    settings.putAll(admin.missingSettings());

    System.out.println("Starting ShortLink, with its data in " + folder.path());
    Path war = project.resolve("target/shortlink.war");
    Child server =
        start(() -> payara.start(war, settings, ProcessBuilder.Redirect.INHERIT, List.of()));
    if (payara.awaitService(server)) {
      admin.serviceIsUp(payara::acceptsKey);
      System.out.print(
          """

          ShortLink is running at %1$s

            Dashboard  %1$s/admin/
            User       admin
            Password   %2$s
            API key    %3$s

          These stay valid until you change them. Try it:

            curl -H "Authorization: Bearer %3$s" -d '{"targetUrl":"https://example.com/"}' %1$s/api/v1/links

          Ctrl-C stops it.

          """
              .formatted(
                  payara.address(),
                  admin.shown(AdminCredentials.PASSWORD),
                  admin.shown(AdminCredentials.KEY)));
      server.process().onExit().join();
    }
    throw new Refusal(
        server.isRunning()
            ? "What answers on "
                + payara.address()
                + " is not ShortLink. Another program may have taken the port, or else the lines above say why."
            : "The service has stopped. The lines above say why.");
  }

  /** The settings that the launcher would otherwise fill in may come from files too. */
  private void readFiles() throws IOException {
    for (String name :
        List.of(
            "SHORTLINK_DB_URL",
            "SHORTLINK_REDIS_URL",
            "SHORTLINK_BASE_URL",
            AdminCredentials.PASSWORD,
            AdminCredentials.KEY)) {
      String file = settings.containsKey(name) ? null : settings.remove(name + "_FILE");
      if (file != null) {
        settings.put(name, Files.readString(Path.of(file.strip())).replaceFirst("\\R+\\z", ""));
      }
    }
  }

  /** Payara looks it up as it starts, and would fail with stack traces. */
  private static void requireOwnHostName() {
    try {
      InetAddress.getLocalHost();
    } catch (UnknownHostException e) {
      throw new Refusal(
          "This machine's name does not resolve. Run: echo \"127.0.1.1 $(hostname)\" | sudo tee -a /etc/hosts");
    }
  }

  private void startStores(DataFolder folder) throws IOException {
    if (!settings.containsKey("SHORTLINK_DB_URL")) {
      if (Files.exists(folder.path().resolve("postgres"))
          && !Files.exists(folder.credentialsFile())) {
        throw new Refusal(
            folder.credentialsFile()
                + " is missing, and the database's password with it. Put it back from a backup.");
      }
      var postgres =
          new LocalPostgres(
              folder.path(), Programs.freePort(), folder.credential("SHORTLINK_DB_PASSWORD", 20));
      start(postgres::start);
      settings.putAll(postgres.settings());
    }
    if (!settings.containsKey("SHORTLINK_REDIS_URL")) {
      var redis =
          new LocalRedis(
              folder.path(), Programs.freePort(), folder.credential("REDIS_PASSWORD", 20));
      start(redis::start);
      settings.putAll(redis.settings());
    }
  }

  /** Empty for a base URL that is not valid, which the service refuses with the reason. */
  private static String contextPath(String baseUrl) {
    Matcher url = BASE_URL.matcher(baseUrl.strip());
    return url.matches() ? url.group(1) : "";
  }

  private int port() {
    String text = settings.getOrDefault("SHORTLINK_PORT", "8080");
    int port = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
    if (port < 1 || port > 65_535) {
      throw new Refusal("SHORTLINK_PORT must be a number from 1 to 65535.");
    }
    if (!Programs.isFree(port)) {
      throw new Refusal(
          "Port "
              + port
              + " is in use, or closed to this user. Free it, or choose another with SHORTLINK_PORT.");
    }
    return port;
  }

  private Path dataFolder() {
    String given = settings.get("SHORTLINK_DATA_DIR");
    if (given != null) {
      return Path.of(given).toAbsolutePath();
    }
    String shared = System.getenv().getOrDefault("XDG_DATA_HOME", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return Path.of(shared.isEmpty() ? home + "/.local/share" : shared, "shortlink")
        .toAbsolutePath();
  }

  /**
   * Synchronized with {@link #stopAll}, so that a signal during a start cannot orphan that server.
   */
  private synchronized Child start(Start start) throws IOException {
    if (stopping) {
      throw new Refusal("Stopped.");
    }
    Child child = start.run();
    children.push(child);
    return child;
  }

  private void stopAll() {
    stopping = true;
    synchronized (this) {
      children.forEach(Child::stop);
    }
  }
}
