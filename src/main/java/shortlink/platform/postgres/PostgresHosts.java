package shortlink.platform.postgres;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import shortlink.platform.postgres.PostgresHost.Found;

/**
 * Chooses among the hosts of the JDBC URL. The driver would take the first that accepts writes,
 * which may be a former primary that has woken up and lacks all that happened since.
 *
 * <p>Each promotion begins a new timeline. So the primary on the latest timeline wins, and one that
 * is behind a timeline that this node has seen is refused.
 */
final class PostgresHosts {
  private static final Logger LOG = Logger.getLogger(PostgresHosts.class.getName());
  private static final Pattern URL = Pattern.compile("(jdbc:postgresql:(?://)?)([^/?]*)(.*)");

  private record Attempt(PostgresHost host, boolean wasSilent, CompletableFuture<Found> result) {}

  private final List<PostgresHost> hosts;
  private final Map<String, Long> latestTimelineOfCluster = new ConcurrentHashMap<>();
  private final Set<String> loggedRefusals = ConcurrentHashMap.newKeySet();
  private volatile PostgresHost chosen;

  PostgresHosts(String jdbcUrl) {
    MatchResult url = URL.matcher(jdbcUrl).results().findFirst().orElseThrow();
    hosts =
        Stream.of(url.group(2).split(","))
            .map(name -> new PostgresHost(name, url.group(1) + name + url.group(3)))
            .toList();
    chosen = hosts.getFirst();
  }

  /** Connects to the host that was chosen last. */
  Found connect(Properties properties) throws SQLException {
    return unlessOutdated(chosen.connect(properties));
  }

  /**
   * Tries all hosts at once, and ends within {@link PostgresHost#CONNECT_TIMEOUT}. Unless {@code
   * waitForAll}, one that was silent last time is waited for only if no other answers.
   */
  Found choose(Properties properties, boolean waitForAll) throws SQLException {
    long end = System.nanoTime() + PostgresHost.CONNECT_TIMEOUT.toNanos();
    List<Attempt> attempts =
        hosts.stream()
            .map(
                host ->
                    new Attempt(host, !waitForAll && host.isSilent(), host.connectSoon(properties)))
            .sorted(Comparator.comparing(Attempt::wasSilent))
            .toList();
    var found = new ArrayList<Found>();
    var failure = new SQLException();
    for (Attempt attempt : attempts) {
      if (found.isEmpty() || !attempt.wasSilent() || attempt.result().isDone()) {
        try {
          found.add(unlessOutdated(attempt.host().await(attempt.result(), end)));
        } catch (SQLException e) {
          failure = together(failure, e);
        }
      }
    }
    Optional<Found> best =
        found.stream()
            .max(Comparator.comparingLong(Found::timeline).thenComparing(Found::writable));
    for (Attempt attempt : attempts) {
      var unused =
          attempt
              .result()
              .thenAccept(
                  other -> {
                    if (!best.equals(Optional.of(other))) {
                      Database.abort(other.connection());
                    }
                  });
    }
    if (best.isEmpty()) {
      throw failure;
    }
    chosen = best.get().host();
    return best.get();
  }

  private Found unlessOutdated(Found found) throws SQLException {
    long latest = latestTimelineOfCluster.merge(found.cluster(), found.timeline(), Math::max);
    if (found.timeline() == latest) {
      return found;
    }
    Database.abort(found.connection());
    String refusal =
        "%s is a former primary, on timeline %s where this node has seen %s"
            .formatted(found.host(), found.timeline(), latest);
    if (loggedRefusals.add(refusal)) {
      LOG.warning("PostgreSQL at " + refusal + ", and is not used. Stop it, or make it a standby.");
    }
    throw new SQLException(refusal, DatabaseProblem.CANNOT_CONNECT);
  }

  /**
   * Keeps the state of a server that has answered, since that says more than a failure to connect.
   */
  private static SQLException together(SQLException earlier, SQLException next) {
    if (earlier.getMessage() == null) {
      return next;
    }
    return new SQLException(
        earlier.getMessage() + "; " + next.getMessage(),
        DatabaseProblem.CANNOT_CONNECT.equals(next.getSQLState())
            ? earlier.getSQLState()
            : next.getSQLState());
  }
}
