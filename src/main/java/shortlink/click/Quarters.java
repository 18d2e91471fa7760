package shortlink.click;

import java.time.Instant;

/** Time in quarter hours since 1970. Every time zone's days and hours begin on one. */
public final class Quarters {
  public static final int PER_DAY = 96;
  private static final long MILLIS = 15 * 60 * 1_000;

  private Quarters() {}

  public static int containing(Instant time) {
    return (int) Math.floorDiv(time.toEpochMilli(), MILLIS);
  }

  public static int firstFrom(Instant time) {
    return (int) Math.ceilDiv(time.toEpochMilli(), MILLIS);
  }

  public static Instant start(int quarter) {
    return Instant.ofEpochMilli(quarter * MILLIS);
  }

  /** The first quarter of the UTC day. */
  public static int dayOf(int quarter) {
    return quarter - Math.floorMod(quarter, PER_DAY);
  }
}
