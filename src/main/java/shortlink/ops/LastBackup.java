package shortlink.ops;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/**
 * When the latest good backup was taken. It is kept in memory, so that it can be shown while
 * PostgreSQL is down.
 */
@Singleton
public class LastBackup {
  /** A day, and time for a slow backup. {@code deploy/prometheus/alerts.yml} has the same limit. */
  private static final Duration OVERDUE_AFTER = Duration.ofHours(30);

  private final Database database;
  private final Clock clock;
  private volatile Optional<Instant> takenAt = Optional.empty();

  @Inject
  LastBackup(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  public Optional<Instant> takenAt() {
    return takenAt;
  }

  public boolean isOverdue() {
    return takenAt.filter(time -> time.plus(OVERDUE_AFTER).isAfter(clock.instant())).isEmpty();
  }

  void watch(@Observes NodeStarted started, Scheduler scheduler) {
    read();
    scheduler.every(Duration.ofSeconds(5), "last-backup", this::read);
  }

  private void read() {
    takenAt = database.one("select taken_at from last_backup", row -> Sql.instant(row, "taken_at"));
  }
}
