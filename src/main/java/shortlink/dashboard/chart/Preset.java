package shortlink.dashboard.chart;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;

/** A range that moves on with the days. */
public enum Preset {
  HOURS_24("24h", "24h", "The last 24 hours"),
  DAYS_7("7d", "7d", "The last 7 days"),
  DAYS_30("30d", "30d", "The last 30 days"),
  DAYS_90("90d", "90d", "The last 90 days"),
  MONTHS_12("12m", "12m", "The last 12 months"),
  LAST_WEEK("last-week", "Last week", "The last full week"),
  LAST_MONTH("last-month", "Last month", "The last full month");

  static final Preset USUAL = DAYS_30;

  private final String key;
  private final String label;
  private final String words;

  Preset(String key, String label, String words) {
    this.key = key;
    this.label = label;
    this.words = words;
  }

  /** An unknown key gives the usual one. */
  public static Preset of(String key) {
    return Arrays.stream(values())
        .filter(preset -> preset.key.equals(key))
        .findFirst()
        .orElse(USUAL);
  }

  /** Its name in an address and in a shared report's row. */
  public String key() {
    return key;
  }

  public String label() {
    return label;
  }

  public String words() {
    return words;
  }

  Instant start(ZonedDateTime now) {
    LocalDate today = now.toLocalDate();
    return switch (this) {
      case HOURS_24 -> now.truncatedTo(ChronoUnit.HOURS).minusHours(23).toInstant();
      case DAYS_7 -> midnight(today.minusDays(6), now);
      case DAYS_30 -> midnight(today.minusDays(29), now);
      case DAYS_90 -> midnight(today.minusDays(89), now);
      case MONTHS_12 -> midnight(today.withDayOfMonth(1).minusMonths(11), now);
      case LAST_WEEK -> midnight(today.with(DayOfWeek.MONDAY).minusWeeks(1), now);
      case LAST_MONTH -> midnight(today.withDayOfMonth(1).minusMonths(1), now);
    };
  }

  Instant end(ZonedDateTime now) {
    return switch (this) {
      case LAST_WEEK -> midnight(now.toLocalDate().with(DayOfWeek.MONDAY), now);
      case LAST_MONTH -> midnight(now.toLocalDate().withDayOfMonth(1), now);
      default -> now.toInstant().plusMillis(1);
    };
  }

  private static Instant midnight(LocalDate day, ZonedDateTime now) {
    return day.atStartOfDay(now.getZone()).toInstant();
  }
}
