package shortlink.link;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import shortlink.link.model.Link;
import shortlink.link.write.LinkWriter;
import shortlink.link.write.LinkWrites;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;

/** Empties the links that were deleted 30 days ago. Only the slug and whose it was stay. */
@Singleton
class DeletedLinks {
  private static final int LINKS_PER_STEP = 200;

  private final LinkWrites writes;
  private final Clock clock;

  @Inject
  DeletedLinks(LinkWrites writes, Clock clock) {
    this.writes = writes;
    this.clock = clock;
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofMinutes(1), "empty-deleted", this::emptyOld);
  }

  void emptyOld() {
    boolean more = true;
    while (more) {
      more = writes.transaction(this::emptySome);
    }
  }

  private boolean emptySome(LinkWriter writer) {
    List<Long> ids =
        writer
            .sql()
            .list(
                """
            select id from link where deleted_at < ? and target_url <> ''
            order by deleted_at limit ? for no key update skip locked
            """,
                row -> row.getLong(1),
                clock.instant().minus(Link.RESTORABLE_FOR),
                LINKS_PER_STEP);
    if (!ids.isEmpty()) {
      writer.empty(ids);
    }
    return !ids.isEmpty();
  }
}
