package shortlink.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.jspecify.annotations.Nullable;
import shortlink.launcher.Programs;
import shortlink.testing.Fixtures;
import shortlink.testing.Node;
import shortlink.testing.Stores;

/**
 * A server under test. It is frozen between its turns, so that the work it puts off, such as
 * compiling or rolling up clicks, falls into its own turns and not into another's.
 *
 * @param counted the data whose clicks must match the redirects; null for a baseline
 */
record Contender(String name, Node node, String address, @Nullable Dataset counted) {
  private static final int WARM_UP_SECONDS = 6;
  private static final int MOST_WARM_UPS = 20;
  private static final double SETTLED_WITHIN = 1.03;
  private static final Duration TIME_TO_WAKE = Duration.ofSeconds(1);

  static Contender shortLink(Dataset data) {
    return new Contender(data.build.name(), data.node, data.node.address(), data);
  }

  static Contender bare(Stores stores) {
    return baseline("bare", stores, BareFilter.class, NoServlet.class);
  }

  /** Those classes alone in a WAR, on the same Payara options. */
  static Contender baseline(String name, Stores stores, Class<?>... classes) {
    File[] libraries =
        Node.PROJECT
            .resolve("target/shortlink/WEB-INF/lib")
            .toFile()
            .listFiles(
                (folder, jar) -> jar.matches("(jedis|commons-pool2|slf4j|json-|gson|redis-).*"));
    Path war = Fixtures.folder().resolve(name + ".war");
    ShrinkWrap.create(WebArchive.class)
        .addClasses(classes)
        .addAsLibraries(libraries)
        .as(ZipExporter.class)
        .exportTo(war.toFile());
    var node = new Node(stores, "", war);
    node.javaOptions.clear();
    assertThat(node.server.start().child().awaitWhileRunning(() -> Programs.isListening(node.port)))
        .as(node::log)
        .isTrue();
    node.server.freeze();
    return new Contender(name, node, node.address(), null);
  }

  /** Runs until the rate has stopped rising. */
  void warmUp(Wrk load) {
    turn(
        () -> {
          double best = 0;
          int calm = 0;
          for (int i = 0; i < MOST_WARM_UPS && calm < 2; i++) {
            double rate = load.run(address, Wrk.CONNECTIONS, WARM_UP_SECONDS).rate();
            calm = rate < best * SETTLED_WITHIN ? calm + 1 : 0;
            best = Math.max(best, rate);
          }
          return best;
        });
  }

  Wrk.Run measure(Wrk load, int seconds) {
    return checked(() -> load.run(address, Wrk.CONNECTIONS, seconds));
  }

  /** Fails unless every answer was a redirect and PostgreSQL has a click for each. */
  Wrk.Run checked(Supplier<Wrk.Run> load) {
    long before = counted == null ? 0 : counted.clicks();
    Wrk.Run run = turn(load);
    assertThat(run.refused() + run.broken()).as("%s: errors in %s", name, run).isZero();
    if (counted != null) {
      // When its time is up, wrk leaves up to one answer a connection unread.
      assertThat(counted.clicks() - before)
          .as("clicks")
          .isBetween(run.answers(), run.answers() + Wrk.CONNECTIONS);
    }
    return run;
  }

  /** Does the work while the node is awake, and has caught up on what it missed while frozen. */
  <T> T turn(Supplier<T> work) {
    node.server.resume();
    await().pollDelay(TIME_TO_WAKE).until(() -> true);
    T result = work.get();
    if (counted != null) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  node.admin().get("/status").json().getJsonObject("clicks").getInt("unwritten")
                      == 0);
    }
    node.server.freeze();
    return result;
  }
}
