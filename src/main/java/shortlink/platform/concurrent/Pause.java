package shortlink.platform.concurrent;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A wait that an interrupt does not shorten, since promises rest on its length. */
public final class Pause {
  private Pause() {}

  public static void of(Duration length) {
    long end = System.nanoTime() + length.toNanos();
    boolean interrupted = false;
    for (long left = length.toNanos(); left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
      interrupted |= Thread.interrupted();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
