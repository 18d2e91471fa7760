package shortlink.click;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.ObjLongConsumer;

/** The clicks of the last moment, in memory. This is all that a request thread touches. */
@Singleton
public class Tally {
  private static final int STRIPES = 16;

  /** Reached only if the job that drains the tally stalls. */
  private static final int DETAILED_PER_STRIPE = 5_000;

  private static final class Stripe {
    final ReentrantLock lock = new ReentrantLock();
    Map<ClickKey, long[]> counts = new HashMap<>();
    long clicks;
  }

  private final Stripe[] stripes = new Stripe[STRIPES];
  private volatile boolean closed;

  public Tally() {
    Arrays.setAll(stripes, i -> new Stripe());
  }

  /**
   * False once the node has taken its last clicks; the visitor must then be sent to another node.
   */
  public boolean add(long linkId, Instant time, ClickDetails details) {
    var key = new ClickKey(linkId, Quarters.containing(time), details);
    Stripe stripe = lockAStripe(linkId);
    try {
      if (closed) {
        return false;
      }
      boolean room = stripe.counts.size() < DETAILED_PER_STRIPE;
      stripe
          .counts
          .computeIfAbsent(room ? key : key.with(details.withoutDetail()), c -> new long[1])[0]++;
      stripe.clicks++;
      return true;
    } finally {
      stripe.lock.unlock();
    }
  }

  /**
   * Locks the link's own stripe, or another if that is held. Otherwise a viral link's visitors
   * would queue behind a descheduled thread.
   */
  private Stripe lockAStripe(long linkId) {
    for (int i = 0; i < STRIPES; i++) {
      Stripe stripe = stripes[(int) ((linkId + i) % STRIPES)];
      if (stripe.lock.tryLock()) {
        return stripe;
      }
    }
    Stripe own = stripes[(int) (linkId % STRIPES)];
    own.lock.lock();
    return own;
  }

  public boolean isClosed() {
    return closed;
  }

  void close() {
    closed = true;
  }

  void drainTo(ObjLongConsumer<ClickKey> sink) {
    for (Stripe stripe : stripes) {
      Map<ClickKey, long[]> taken;
      stripe.lock.lock();
      try {
        taken = stripe.counts;
        stripe.counts = HashMap.newHashMap(taken.size());
        stripe.clicks = 0;
      } finally {
        stripe.lock.unlock();
      }
      taken.forEach((key, clicks) -> sink.accept(key, clicks[0]));
    }
  }

  long clicks() {
    long clicks = 0;
    for (Stripe stripe : stripes) {
      stripe.lock.lock();
      try {
        clicks += stripe.clicks;
      } finally {
        stripe.lock.unlock();
      }
    }
    return clicks;
  }
}
