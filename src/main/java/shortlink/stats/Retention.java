package shortlink.stats;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import shortlink.click.Quarters;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.settings.Settings;

/**
 * Drops the breakdowns by quarter hour once they are older than the operator wants to keep them.
 */
@Singleton
class Retention {
  private static final Duration BETWEEN_PASSES = Duration.ofHours(12);
  private static final int ROWS_PER_STEP = 20_000;

  private final Database database;
  private final Clock clock;
  private Instant nextPass = Instant.MIN;

  @Inject
  Retention(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  void schedule(@Observes NodeStarted started, Settings settings, Scheduler scheduler) {
    settings.statsDetail.ifPresent(
        keptFor ->
            scheduler.every(Duration.ofSeconds(10), "drop-old-detail", () -> passIfDue(keptFor)));
  }

  private void passIfDue(Duration keptFor) {
    if (clock.instant().isAfter(nextPass)) {
      pass(keptFor);
      nextPass = clock.instant().plus(BETWEEN_PASSES);
    }
  }

  void pass(Duration keptFor) {
    database.deleteInSteps(
        "click_period",
        "span = 1 and start < ? and " + Span.BY_TIME,
        ROWS_PER_STEP,
        Quarters.containing(clock.instant().minus(keptFor)));
  }
}
