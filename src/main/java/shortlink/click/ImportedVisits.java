package shortlink.click;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import shortlink.link.model.Link;
import shortlink.platform.postgres.Sql;

/**
 * Adds another service's logged visits to the statistics, each once.
 *
 * <p>A link's imported total already includes those visits, without their times. So each visit that
 * enters the charts leaves that total, and the link's clicks rise only once it is used up. A bot
 * leaves the imported bots first, and then that total, since YOURLS and others count bots as
 * clicks.
 */
public final class ImportedVisits {
  /**
   * One row of a log.
   *
   * @param fingerprint the same in every log that has this visit. Several visits may share one.
   */
  public record Visit(long linkId, Instant at, long fingerprint, ClickDetails details) {}

  private record Key(long linkId, long fingerprint) {}

  /** How many visits with one key are in the statistics, and how many this job has met. */
  private static final class Progress {
    int counted;
    int met;
  }

  private ImportedVisits() {}

  /** Notes the bots that new links bring along, so that a log does not count them again. */
  public static void noteBots(Sql sql, Collection<Link> created) {
    long[] ids =
        created.stream().filter(link -> link.clicks().bots() > 0).mapToLong(Link::id).toArray();
    if (ids.length > 0) {
      sql.update(
          "update link_total set imported_bots = bot_clicks where link_id = any(?)", (Object) ids);
    }
  }

  /** Says for each visit whether it is new. A dry run writes nothing. */
  public static List<Boolean> add(Sql sql, UUID jobId, List<Visit> visits, boolean dryRun) {
    // Every statement below is index probes, however small the tables were when the job began.
    sql.update(
        "set local enable_seqscan = off; set local enable_hashjoin = off; set local enable_mergejoin = off");
    if (!dryRun) {
      // This lock serialises two jobs that have the same visits.
      sql.update(
          "select from link_total where link_id = any(?) order by link_id for no key update",
          (Object) visits.stream().mapToLong(Visit::linkId).distinct().toArray());
    }
    var progress = new LinkedHashMap<Key, Progress>();
    visits.forEach(
        visit ->
            progress.putIfAbsent(new Key(visit.linkId(), visit.fingerprint()), new Progress()));
    long[] linkIds = progress.keySet().stream().mapToLong(Key::linkId).toArray();
    long[] fingerprints = progress.keySet().stream().mapToLong(Key::fingerprint).toArray();
    sql.forEach(
        """
        select link_id, fingerprint, counted, case when job_id = ? then met else 0 end
        from unnest(?, ?) as k(link_id, fingerprint) join imported_visit using (link_id, fingerprint)
        """,
        row -> {
          Progress known =
              Objects.requireNonNull(progress.get(new Key(row.getLong(1), row.getLong(2))));
          known.counted = row.getInt(3);
          known.met = row.getInt(4);
        },
        jobId,
        linkIds,
        fingerprints);
    var fresh = new ArrayList<Boolean>();
    var clicks = new HashMap<ClickKey, Long>();
    for (Visit visit : visits) {
      Progress known =
          Objects.requireNonNull(progress.get(new Key(visit.linkId(), visit.fingerprint())));
      known.met++;
      fresh.add(known.met > known.counted);
      if (fresh.getLast()) {
        known.counted = known.met;
        clicks.merge(
            new ClickKey(visit.linkId(), Quarters.containing(visit.at()), visit.details()),
            1L,
            Long::sum);
      }
    }
    if (!dryRun) {
      sql.update(
          """
          insert into imported_visit (job_id, link_id, fingerprint, counted, met) select ?, * from unnest(?, ?, ?, ?)
          on conflict (link_id, fingerprint) do update set counted = excluded.counted, job_id = excluded.job_id, met = excluded.met
          """,
          jobId,
          linkIds,
          fingerprints,
          progress.values().stream().mapToInt(known -> known.counted).toArray(),
          progress.values().stream().mapToInt(known -> known.met).toArray());
      count(sql, clicks);
    }
    return fresh;
  }

  private static void count(Sql sql, Map<ClickKey, Long> clicks) {
    sql.update(
        """
        with added as (
          insert into click_inbox (link_id, quarter, profile, clicks) select * from unnest(?, ?, ?, ?) order by 1
          returning link_id, profile, clicks),
        sums as (
          select link_id, coalesce(sum(clicks) filter (where profile <> 'bot'), 0) as people,
            coalesce(sum(clicks) filter (where profile = 'bot'), 0) as bots
          from added group by 1),
        moved as (
          select link_id, least(imported_bots, bots) as from_bots,
            least(imported_clicks, people + bots - least(imported_bots, bots)) as from_clicks
          from sums join link_total using (link_id))
        update link_total t
        set clicks = clicks - from_clicks, imported_clicks = imported_clicks - from_clicks,
          bot_clicks = bot_clicks - from_bots, imported_bots = imported_bots - from_bots
        from moved where t.link_id = moved.link_id and from_clicks + from_bots > 0
        """,
        clicks.keySet().stream().mapToLong(ClickKey::linkId).toArray(),
        clicks.keySet().stream().mapToInt(ClickKey::quarter).toArray(),
        clicks.keySet().stream().map(key -> key.details().encode()).toArray(String[]::new),
        clicks.values().stream().mapToLong(Long::longValue).toArray());
  }
}
