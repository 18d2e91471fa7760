package shortlink.missed;

import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.AdvisoryLock;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.url.ForgivingKey;
import shortlink.url.Slug;
import shortlink.url.VisitedPath;

/** Counts visits to unknown slugs in memory, and adds them to PostgreSQL in the background. */
@Singleton
public class MissedSlugs {
  private static final int DAYS = 30;
  private static final int LISTED = 100;
  private static final int IN_MEMORY = 1_000;
  static final int PER_DAY_AND_DOMAIN = 500;

  /** A slug that has been missed, on the domain of that host. */
  public record Entry(Slug slug, String domain, long visits, Instant lastVisitAt) {}

  /** A row of {@code missed_slug}, without its day. */
  public record Row(int domainId, Slug slug, String key, long visits, Instant lastVisitAt) {}

  private record Asked(int domainId, Slug slug) {}

  private record Count(long visits, Instant last) {}

  /**
   * When it is full, it keeps what has been asked for more often, so a scan pushes out only itself.
   */
  private final ConcurrentMap<Asked, Count> counts =
      Caffeine.newBuilder()
          .maximumSize(IN_MEMORY)
          .executor(Runnable::run)
          .<Asked, Count>build()
          .asMap();

  private final Database database;
  private final Domains domains;
  private final Clock clock;

  @Inject
  MissedSlugs(Database database, Domains domains, Clock clock) {
    this.database = database;
    this.domains = domains;
    this.clock = clock;
  }

  /** A path that could be no slug is not kept. */
  public void count(Domain domain, String rawPath) {
    VisitedPath.candidates(rawPath).stream()
        .filter(candidate -> candidate.rest() == null)
        .findFirst()
        .ifPresent(
            candidate ->
                counts.merge(
                    new Asked(domain.id(), candidate.slug()),
                    new Count(1, clock.instant()),
                    (old, now) -> new Count(old.visits() + 1, now.last())));
  }

  /** Most visited first, without those that have a link by now. {@code domain} is null for all. */
  public List<Entry> list(Actor actor, @Nullable Domain domain) {
    actor.requireAdmin();
    Condition wanted =
        domain == null ? Condition.of("not d.removed") : Condition.of("d.id = ?", domain.id());
    return database.list(
        """
        select m.*, d.host from (
          select domain_id, slug, key, sum(visits)::bigint as visits, max(last_visit_at) as last_visit_at
          from missed_slug group by 1, 2, 3 order by 4 desc, 5 desc) m
        join domain d on d.id = m.domain_id
        where %s and not exists (
          select from forgiving_key k where k.key = m.key and k.domain_id in (d.id, case when d.fallback then 0 end))
        order by visits desc, last_visit_at desc limit %d
        """
            .formatted(wanted.sql(), LISTED),
        row ->
            new Entry(
                new Slug(row.getString("slug")),
                domains.of(row.getInt("domain_id"), row.getString("host")).host(),
                row.getLong("visits"),
                Sql.instant(row, "last_visit_at")),
        wanted.parameters());
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofSeconds(5), "missed-slugs", this::store);
    scheduler.every(Duration.ofMinutes(10), "forget-missed", this::forgetOld);
  }

  /** Counts that cannot be stored are lost. */
  void store() {
    var rows = new ArrayList<Row>();
    for (Asked asked : List.copyOf(counts.keySet())) {
      Count count = counts.remove(asked);
      if (count != null) {
        rows.add(
            new Row(
                asked.domainId(),
                asked.slug(),
                ForgivingKey.of(asked.slug()).text(),
                count.visits(),
                count.last()));
      }
    }
    if (!rows.isEmpty()) {
      database.write(sql -> add(sql, rows));
    }
  }

  private void add(Sql sql, List<Row> rows) {
    AdvisoryLock.MISSED_SLUGS.take(sql);
    sql.update(
        """
        insert into missed_slug as m select ?, domain_id, slug, key, visits, last_visit_at
        from json_populate_recordset(null::missed_slug, ?::json)
        on conflict (day, domain_id, slug) do update
          set visits = m.visits + excluded.visits, last_visit_at = greatest(m.last_visit_at, excluded.last_visit_at)
        """,
        today(),
        Json.rows(rows.stream()));
    sql.update(
        """
        delete from missed_slug where ctid = any(array(
          select ctid from (
            select ctid, row_number() over (partition by domain_id order by visits desc, last_visit_at desc) as place
            from missed_slug where day = ?) ranked
          where place > ?))
        """,
        today(),
        PER_DAY_AND_DOMAIN);
  }

  void forgetOld() {
    database.update("delete from missed_slug where day <= ?", today().minusDays(DAYS));
  }

  private LocalDate today() {
    return LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
  }
}
