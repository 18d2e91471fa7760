package shortlink.platform.concurrent;

import com.google.errorprone.annotations.Immutable;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import shortlink.platform.text.Text;

/**
 * The kinds of work that a node does. Each has its own bulkhead of request threads and its own pool
 * of connections, so that none can starve another. A cached redirect belongs to none of them, and
 * always finds a thread because the bulkheads add up to less than the server's pool.
 */
public enum Workload {
  /** Reading a link that the node's own cache cannot answer. */
  LOOKUPS(new Threads(128, 128), 2, Timeouts.FOR_A_LOOKUP),
  /** Spending a use of a link with a click limit. */
  LIMITED_LINKS(new Threads(192, 192), 3, Timeouts.FOR_A_USE),
  /** A request by nobody signed in, other than a visit or a shared report. Most are POSTs. */
  VISITOR_POSTS(new Threads(96, 48), 1, Timeouts.FOR_A_REQUEST),
  /** A shared report, which is costly and which anyone with its address may reload. */
  GUESTS(new Threads(48, 3), 1, Timeouts.FOR_A_REQUEST),
  API(new Threads(96, 48), 5, Timeouts.FOR_A_REQUEST),
  DASHBOARD(new Threads(48, 18), 3, Timeouts.FOR_A_REQUEST),
  /** The status, the metrics and the System page, which matter most when all else is full. */
  MONITORING(new Threads(16, 16), 1, Timeouts.FOR_A_LOOKUP),
  CLICKS(Threads.NONE, 1, Timeouts.FOR_A_JOB),
  JOBS(Threads.NONE, 4, Timeouts.FOR_A_JOB);

  private static final ThreadLocal<Workload> CURRENT = new ThreadLocal<>();

  /**
   * @param held how many request threads may be working or waiting to work
   * @param working how many of those may work at once, which bounds their memory
   */
  @Immutable
  record Threads(int held, int working) {
    static final Threads NONE = new Threads(0, 0);
  }

  /**
   * How long a transaction may wait for each thing.
   *
   * @param pool the longest wait for a connection
   * @param idle how long a frozen node can keep a transaction's locks
   */
  @Immutable
  public record Timeouts(Duration pool, Duration lock, Duration statement, Duration idle) {
    public static final Timeouts FOR_THE_PROBE = millis(0, 300, 400, 5_000);
    static final Timeouts FOR_A_LOOKUP = millis(400, 700, 800, 5_000);
    static final Timeouts FOR_A_USE = millis(1_000, 900, 1_000, 2_000);
    static final Timeouts FOR_A_REQUEST = millis(4_000, 5_000, 15_000, 20_000);
    static final Timeouts FOR_A_JOB = millis(10_000, 5_000, 50_000, 60_000);

    private static Timeouts millis(long pool, long lock, long statement, long idle) {
      return new Timeouts(
          Duration.ofMillis(pool),
          Duration.ofMillis(lock),
          Duration.ofMillis(statement),
          Duration.ofMillis(idle));
    }

    /**
     * Longer than a statement may take. A client that gave up first would open another connection
     * while PostgreSQL still worked for the old one.
     */
    public Duration socket() {
      return statement.multipliedBy(7).dividedBy(4);
    }

    /**
     * Sets the time-outs for one transaction only, since a pooler may run the next one in another
     * session.
     */
    public String asSql() {
      // JIT compilation would cost more than our queries take. Times in JSON follow the session's
      // zone.
      return "select set_config('lock_timeout', '"
          + lock.toMillis()
          + "', true), set_config('statement_timeout', '"
          + statement.toMillis()
          + "', true), set_config('idle_in_transaction_session_timeout', '"
          + idle.toMillis()
          + "', true), set_config('jit', 'off', true), set_config('TimeZone', 'UTC', true)";
    }
  }

  final Threads threads;
  public final int connections;
  public final Timeouts timeouts;

  Workload(Threads threads, int connections, Timeouts timeouts) {
    this.threads = threads;
    this.connections = connections;
    this.timeouts = timeouts;
  }

  public boolean servesRequests() {
    return threads.held() > 0;
  }

  /** The request threads that all bulkheads can hold together. */
  public static int allThreads() {
    return Arrays.stream(values()).mapToInt(workload -> workload.threads.held()).sum();
  }

  /** What a node opens at most: the pools, and the one connection of the probe. */
  public static int allConnections() {
    return 1 + Arrays.stream(values()).mapToInt(workload -> workload.connections).sum();
  }

  /** What this thread was admitted for. A thread that was admitted for nothing runs a job. */
  public static Workload current() {
    return Objects.requireNonNullElse(CURRENT.get(), JOBS);
  }

  void makeCurrent() {
    if (this == JOBS) {
      CURRENT.remove();
    } else {
      CURRENT.set(this);
    }
  }

  @Override
  public String toString() {
    return Text.word(this);
  }
}
