package shortlink.event;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.access.TeamRole;
import shortlink.click.ClickWriter;
import shortlink.click.WrittenClicks;
import shortlink.link.model.Link;
import shortlink.link.write.LinkChange;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.postgres.Sql;

/**
 * The outbox: records events for the subscriptions that cover them.
 *
 * <ol>
 *   <li>An event is written in the transaction that makes it true, so it exists exactly if the
 *       change or the click does. Whether a subscription covers it is decided then, by what its
 *       owner may see.
 *   <li>It has no position yet. A position taken now could commit after a later one, and a reader
 *       who had passed it would never see it. {@link EventSequencer} gives positions to committed
 *       events, on one node at a time.
 *   <li>{@link EventFeed} reads by position, for the API and for {@link Webhooks} alike.
 * </ol>
 */
@Singleton
public class EventLog {
  /** The most events in one row. */
  static final int CHUNK = 500;

  /** The workspace id that means all of them. No user or team has it. */
  private static final long EVERYWHERE = 0;

  /**
   * Each event's link is looked up once and by its key, however many subscriptions there are. The
   * tags of both are read here, in one snapshot, since a rename changes them together.
   */
  private static final String INSERT =
      """
      with happened as materialized (
        select e.*, l.*, d.host
        from unnest(?::bigint[], ?::int[], ?::text[], ?::bigint[]) with ordinality as e(link_id, quarter, profile, clicks, n)
          cross join lateral (select slug, domain_id, external_id, tags, coalesce(team_id, owner_id) as workspace_id
            from link where id = e.link_id and not erased limit 1) l
          join domain d on d.id = l.domain_id)
      insert into event_chunk (subscription_id, type, size, link_ids, slugs, hosts, external_ids, quarters, profiles, clicks)
      select r.subscription_id, ?, count(*), array_agg(link_id), array_agg(slug), array_agg(host), array_agg(external_id),
        array_agg(quarter), array_agg(profile), array_agg(clicks)
      from happened h cross join lateral (values (h.workspace_id), (%1$s)) as w(id)
        join unnest(?::uuid[], ?::bigint[]) as r(subscription_id, workspace_id) on r.workspace_id = w.id
        join subscription s on s.id = r.subscription_id and s.ended_at is null
          and (s.tag is null or s.tag = any(h.tags) or s.former_tag = any(h.tags))
      group by r.subscription_id, (n - 1) / %2$s order by (n - 1) / %2$s
      """
          .formatted(EVERYWHERE, CHUNK);

  /** One workspace that a subscription covers at this moment. */
  private record Coverage(UUID subscriptionId, long workspaceId) {}

  /** Before the jobs start, so that no batch is written unobserved. */
  void observeClicks(@Observes @Priority(0) NodeStarted started, ClickWriter clicks) {
    clicks.observe(written -> record(EventType.CLICKED, written));
  }

  void linksSaved(@Observes LinkChange.Saved saved) {
    EventType type =
        switch (saved.action()) {
          case CREATED -> EventType.CREATED;
          case DELETED -> EventType.DELETED;
          case EDITED, RESTORED -> EventType.UPDATED;
        };
    // A deleted link can be banned or handed over, which must not look like its return.
    record(
        saved.sql(),
        type,
        saved.links().stream()
            .filter(link -> type == EventType.DELETED || !link.isDeleted())
            .toList());
  }

  /** One event for each link, in the caller's transaction. */
  public static void record(Sql sql, EventType type, List<Link> links) {
    record(
        type,
        new WrittenClicks(
            sql, links.stream().map(Link::id).toList(), List.of(), List.of(), List.of()));
  }

  private static void record(EventType type, WrittenClicks events) {
    List<Coverage> coverage = events.linkIds().isEmpty() ? List.of() : coverage(events.sql(), type);
    if (!coverage.isEmpty()) {
      events
          .sql()
          .update(
              INSERT,
              events.linkIds().toArray(Long[]::new),
              events.quarters().toArray(Integer[]::new),
              events.details().toArray(String[]::new),
              events.clicks().toArray(Long[]::new),
              type.toString(),
              coverage.stream().map(Coverage::subscriptionId).toArray(UUID[]::new),
              coverage.stream().mapToLong(Coverage::workspaceId).toArray());
    }
  }

  /** A lapsed user's events are recorded too, and wait until the user is back. */
  private static List<Coverage> coverage(Sql sql, EventType type) {
    return sql
        .list(
            "select s.id, s.key_team_id, case when s.own_only then s.user_id else s.team_id end as workspace_id, "
                + Actors.COLUMNS
                + " from subscription s join app_user u on u.id = s.user_id where ? = any(s.types) and u.enabled and "
                + Subscriptions.UNEXPIRED,
            row -> {
              UUID id = row.getObject("id", UUID.class);
              Actor owner =
                  Actors.read(row, null).limitedTo(row.getObject("key_team_id", Long.class));
              return covered(owner, row.getObject("workspace_id", Long.class)).stream()
                  .map(workspaceId -> new Coverage(id, workspaceId));
            },
            type.toString())
        .stream()
        .flatMap(each -> each)
        .toList();
  }

  private static List<Long> covered(Actor owner, @Nullable Long chosen) {
    if (chosen == null) {
      return owner.workspaces(TeamRole.VIEWER).orElse(List.of(EVERYWHERE));
    }
    return owner.sees(chosen) ? List.of(chosen) : List.of();
  }
}
