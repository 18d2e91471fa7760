package shortlink.stats;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.domain.Domains;
import shortlink.link.model.LinkName;
import shortlink.link.model.TagNames;
import shortlink.link.search.Scope;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.stats.ScopeReport.LinkClicks;
import shortlink.url.Slug;

/**
 * The clicks of all the live links in a scope, read from the totals of their {@link Group}s. A
 * report is read in one snapshot, so its parts add up while clicks keep coming.
 */
@Singleton
public class Reports {
  public static final int MAX_COMPARED = 6;

  private static final int TOP_LINKS = 100;

  private final Database database;
  private final RollUp rollUp;
  private final Domains domains;

  @Inject
  Reports(Database database, RollUp rollUp, Domains domains) {
    this.database = database;
    this.rollUp = rollUp;
    this.domains = domains;
  }

  /** The tags in the parameter {@code compare}, which has commas between them. */
  public static List<String> comparedTags(@Nullable String typed) {
    List<String> tags =
        Arrays.stream((typed == null ? "" : typed).split(",", -1))
            .filter(tag -> !tag.isBlank())
            .map(tag -> TagNames.check("compare", tag))
            .distinct()
            .toList();
    if (tags.size() > MAX_COMPARED) {
      throw Problem.invalid("compare", "Compare at most " + MAX_COMPARED + " tags.");
    }
    return tags;
  }

  public ScopeReport of(Actor actor, Scope scope, Range range, Audience audience) {
    return read(actor, scope, range, audience, null);
  }

  /**
   * Also gives the sink each clicked link that is not in the report's own list, the oldest first.
   * It is called with a connection held, so it must not wait for a client.
   */
  public ScopeReport withEveryLink(
      Actor actor, Scope scope, Range range, Consumer<LinkClicks> others) {
    return read(actor, scope, range, Audience.MEMBER, others);
  }

  /** The series of each of those tags, which takes the place of the scope's own tag. */
  public Map<String, Report> compare(Actor actor, Scope scope, List<String> tags, Range range) {
    var reports = new LinkedHashMap<String, Report>();
    if (tags.isEmpty()) {
      return reports;
    }
    rollUp.catchUp();
    return inOneSnapshot(
        sql -> {
          Selection selection = Selection.of(sql, actor, scope);
          tags.forEach(
              tag -> reports.put(tag, series(sql, selection.withTag(tag), range).report(Map.of())));
          return reports;
        });
  }

  /** The users to offer as owners: the members of the scope's workspaces, a thousand at most. */
  public List<String> owners(Actor actor, Scope scope) {
    return database.transaction(
        sql -> {
          Selection all = Selection.of(sql, actor, Scope.ofTeam(scope.team()));
          return sql.list(
              "select name from app_user where %s or id in (select user_id from team_member where %s) order by folded_name(name) limit 1000"
                  .formatted(all.inTheWorkspaces("id"), all.inTheWorkspaces("team_id")),
              row -> row.getString(1));
        });
  }

  private ScopeReport read(
      Actor actor,
      Scope scope,
      Range range,
      Audience audience,
      @Nullable Consumer<LinkClicks> others) {
    boolean caughtUp = rollUp.catchUp();
    return inOneSnapshot(
        sql -> {
          Selection selection = Selection.of(sql, actor, scope);
          Series series = series(sql, selection, range);
          long people = series.people();
          var ranking = new LinkRanking(sql, selection, series.widest(), people);
          List<LinkClicks> top =
              people == 0 ? List.of() : named(sql, actor, ranking.top(TOP_LINKS), audience);
          List<Long> topIds = top.stream().map(LinkClicks::id).toList();
          Report report =
              series.report(
                  breakdowns(sql, selection, series.widest())
                      .lists(
                          people,
                          checksums -> Destinations.resolve(sql, topIds, checksums, audience),
                          Map.of()));
          var whole = new ScopeReport(report, top, !caughtUp);
          if (others != null && whole.otherLinkClicks() > 0) {
            Set<Long> listed = Set.copyOf(topIds);
            ranking.forEachPage(
                page ->
                    named(sql, actor, page, audience).stream()
                        .filter(link -> !listed.contains(link.id()))
                        .forEach(others));
          }
          return whole;
        });
  }

  private static Series series(Sql sql, Selection selection, Range range) {
    var series = new Series(range);
    selection.forEachGroupDay(
        sql,
        "times",
        series.needed(),
        row -> Counts.forEachQuarter(row.getInt(1), row.getString(2), series));
    return series;
  }

  /** A group has its breakdowns only by whole days, so a part of a day comes from its links. */
  private static Breakdowns breakdowns(Sql sql, Selection selection, Span span) {
    var breakdowns = new Breakdowns();
    selection.forEachGroupDay(
        sql,
        "details",
        new Span(span.firstDay(), span.endDay()),
        row -> breakdowns.add(row.getString(2)));
    for (Span part :
        List.of(new Span(span.first(), span.firstDay()), new Span(span.endDay(), span.last()))) {
      if (part.first() < part.last()) {
        sql.forEach(
            selection.withMembers(
                "select counts from click_period join member using (link_id) where span = 1 and start >= ? and start < ? and "
                    + Span.BY_TIME),
            row -> breakdowns.add(row.getString(1)),
            selection.parameters(part.first(), part.last()));
      }
    }
    return breakdowns;
  }

  /** A link that the actor can no longer see may still count in the groups, but is not named. */
  private List<LinkClicks> named(
      Sql sql, Actor actor, List<LinkRanking.Entry> entries, Audience audience) {
    var links = new ArrayList<LinkClicks>();
    sql.forEach(
        """
        select l.id, l.domain_id, d.host, l.slug, l.title, coalesce(l.team_id, l.owner_id), e.clicks
        from unnest(?, ?) with ordinality as e(id, clicks, place) join link l using (id) join domain d on d.id = l.domain_id
        where l.deleted_at is null and %s order by e.place
        """
            .formatted(audience == Audience.MEMBER ? "true" : Audience.OPEN_TO_ALL),
        row -> {
          if (actor.sees(row.getObject(6, Long.class))) {
            links.add(
                new LinkClicks(
                    row.getLong(1),
                    new LinkName(
                        domains.of(row.getInt(2), row.getString(3)), new Slug(row.getString(4))),
                    audience == Audience.GUEST ? null : row.getString(5),
                    row.getLong(7)));
          }
        },
        entries.stream().mapToLong(LinkRanking.Entry::linkId).toArray(),
        entries.stream().mapToLong(LinkRanking.Entry::clicks).toArray());
    return links;
  }

  private <T> T inOneSnapshot(Function<Sql, T> work) {
    return database.transaction(
        sql -> {
          // The isolation cannot change once the time-outs are set, so the transaction starts over.
          sql.update(
              "commit and chain; set transaction isolation level repeatable read; "
                  + Workload.current().timeouts.asSql()
                  // The best plan depends on how large the scope is, and how long the range.
                  + "; set local plan_cache_mode = force_custom_plan");
          return work.apply(sql);
        });
  }
}
