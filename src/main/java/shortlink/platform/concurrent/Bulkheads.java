package shortlink.platform.concurrent;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;
import shortlink.platform.problem.TooManyRequests;

/**
 * A bulkhead for each {@code Workload}, which limits its request threads. One caller gets at most
 * two thirds of a bulkhead, so that the others still find room, and all {@code Stranger}s together
 * at most five sixths.
 */
@Singleton
public class Bulkheads {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);

  /** A caller who is known only by address, in a bulkhead that is meant for users. */
  public record Stranger(String address) {}

  private final Map<Workload, Bulkhead> all = new EnumMap<>(Workload.class);

  public Bulkheads() {
    for (Workload workload : Workload.values()) {
      all.put(workload, new Bulkhead(workload.threads));
    }
  }

  /**
   * Until the permit is closed, this thread uses that workload's connections. Fails with 503 if the
   * bulkhead is full, and with 429 if the caller's part of it is.
   *
   * @param caller identifies the caller, or null if every request counts as a different one
   */
  public Permit enter(Workload workload, @Nullable Object caller) {
    Permit permit = reserve(workload, caller);
    Workload outer = Workload.current();
    workload.makeCurrent();
    return () -> {
      outer.makeCurrent();
      permit.close();
    };
  }

  /** As {@link #enter}, for a request whose work is done on other threads. */
  public Permit reserve(Workload workload, @Nullable Object caller) {
    Bulkhead bulkhead = of(workload);
    Object who = Objects.requireNonNullElseGet(caller, Object::new);
    bulkhead.enter(who);
    return () -> bulkhead.leave(who);
  }

  /** How many requests that bulkhead has refused since the node started. */
  public long refused(Workload workload) {
    return of(workload).refused.sum();
  }

  private Bulkhead of(Workload workload) {
    return Objects.requireNonNull(all.get(workload));
  }

  /** Held while a request is inside its bulkhead. */
  public interface Permit extends AutoCloseable {
    @Override
    void close();
  }

  private static final class Bulkhead {
    final LongAdder refused = new LongAdder();
    private final Permits held;
    private final Permits working;

    Bulkhead(Workload.Threads threads) {
      held = new Permits(threads.held());
      working = new Permits(threads.working());
    }

    synchronized void enter(Object caller) {
      if (!held.hasRoomFor(caller)) {
        refused.increment();
        throw held.isFullFor(caller)
            ? Problem.busy()
            : new TooManyRequests(
                "rate-limited", "Too many of your requests are under way. Send fewer at once.", 1);
      }
      held.take(caller);
      if (!awaitPermit(caller)) {
        held.release(caller);
        refused.increment();
        throw Problem.busy();
      }
      working.take(caller);
    }

    private synchronized boolean awaitPermit(Object caller) {
      long end = System.nanoTime() + LONGEST_WAIT.toNanos();
      try {
        while (!working.hasRoomFor(caller) && end - System.nanoTime() > 0) {
          TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      return working.hasRoomFor(caller);
    }

    synchronized void leave(Object caller) {
      held.release(caller);
      working.release(caller);
      notifyAll();
    }
  }

  private static final class Permits {
    private final int size;
    private final Map<Object, Integer> byCaller = new HashMap<>();
    private int taken;
    private int takenByStrangers;

    Permits(int size) {
      this.size = size;
    }

    boolean isFullFor(Object caller) {
      return taken == size || (caller instanceof Stranger && takenByStrangers >= size * 5 / 6);
    }

    boolean hasRoomFor(Object caller) {
      return !isFullFor(caller) && byCaller.getOrDefault(caller, 0) < size * 2 / 3;
    }

    void take(Object caller) {
      taken++;
      takenByStrangers += caller instanceof Stranger ? 1 : 0;
      byCaller.merge(caller, 1, Integer::sum);
    }

    void release(Object caller) {
      taken--;
      takenByStrangers -= caller instanceof Stranger ? 1 : 0;
      byCaller.computeIfPresent(caller, (who, count) -> count == 1 ? null : count - 1);
    }
  }
}
