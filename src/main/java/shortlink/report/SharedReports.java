package shortlink.report;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.audit.Audit;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.search.LinkSearch;
import shortlink.link.search.Scope;
import shortlink.link.write.LinkChange;
import shortlink.platform.http.CursorPage;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Secrets;
import shortlink.platform.text.Text;
import shortlink.stats.Range;

/** Makes, opens and revokes shared reports. Only a hash of each secret is stored. */
@Singleton
public class SharedReports {
  private static final int PAGE = 200;

  private static final int TOKEN_LENGTH = 40;

  private static final int MAX_NAME_LENGTH = 100;

  /** A new report with its address, which cannot be looked up later. */
  public record Issued(SharedReport report, String url) {
    @Override
    public String toString() {
      return "Issued[hidden]";
    }
  }

  /**
   * A report that may be shown now.
   *
   * @param maker whose rights to read it with, narrowed to the report's workspaces
   * @param link set if it is one link's
   */
  public record Opened(SharedReport report, Actor maker, @Nullable Link link) {}

  private final Database database;
  private final ReportRows rows;
  private final LinkSearch links;
  private final Domains domains;
  private final Clock clock;

  @Inject
  SharedReports(
      Database database, ReportRows rows, LinkSearch links, Domains domains, Clock clock) {
    this.database = database;
    this.rows = rows;
    this.links = links;
    this.domains = domains;
    this.clock = clock;
  }

  public Issued shareLink(Actor actor, LinkName name, SharedReport.Terms terms) {
    actor.requireWrite();
    return create(actor, links.get(actor, name).id(), Scope.ALL, List.of(), terms);
  }

  /** The workspaces that a report on this scope can cover. */
  public List<Workspace> workspacesOf(Actor actor, Scope scope) {
    return database.transaction(sql -> Workspace.of(sql, actor, scope));
  }

  /** It covers those of {@link #workspacesOf} that are chosen, and never another. */
  public Issued share(
      Actor actor, Scope scope, Predicate<Workspace> chosen, SharedReport.Terms terms) {
    actor.requireWrite();
    return create(
        actor, null, scope, workspacesOf(actor, scope).stream().filter(chosen).toList(), terms);
  }

  /** A page of those that the actor may revoke, newest first. */
  public CursorPage<SharedReport> list(Actor actor, @Nullable String cursor) {
    Condition older =
        ReportRows.managedBy(actor)
            .and("r.id < ?", CursorPage.lastId(cursor).orElse(Long.MAX_VALUE));
    return CursorPage.of(
        database.transaction(
            sql -> rows.where(sql, older, "order by r.id desc limit " + (PAGE + 1))),
        PAGE,
        SharedReport::id);
  }

  public void revoke(Actor actor, long id) {
    actor.requireWrite();
    database.write(
        sql -> {
          if (rows.where(sql, ReportRows.managedBy(actor).and("r.id = ?", id), "for update of r")
              .isEmpty()) {
            throw Problem.notFound("There is no such shared report.");
          }
          delete(sql, actor, id);
        });
  }

  static void delete(Sql sql, Actor actor, long id) {
    sql.update("delete from shared_report where id = ?", id);
    Audit.record(sql, actor, "report.revoked", String.valueOf(id));
  }

  /** Every reason for a refusal gets the same answer, so that a guest learns nothing from it. */
  public Opened open(String token) {
    Opened opened = database.transaction(sql -> find(sql, token)).orElseThrow(SharedReports::gone);
    SharedReport.OneLink one = opened.report().link();
    return one == null
        ? opened
        : links.withIds(opened.maker(), List.of(one.id())).stream()
            .filter(link -> !link.isDeleted())
            .findFirst()
            .map(link -> new Opened(opened.report(), opened.maker(), link))
            .orElseThrow(SharedReports::gone);
  }

  void erase(@Observes LinkChange.Erasing erasing) {
    erasing.sql().update("delete from shared_report where link_id = ?", erasing.link().id());
  }

  private Optional<Opened> find(Sql sql, String token) {
    return rows.one(
            sql,
            Condition.of(
                "r.token_hash = ? and coalesce(r.expires_at > ?, true)",
                DigestUtils.sha256Hex(token),
                clock.instant()))
        .flatMap(
            report ->
                Actors.ofUser(sql, report.maker().id())
                    .map(maker -> maker.limitedTo(report.maker().keyTeamId()))
                    .filter(
                        maker ->
                            teamName(report.scope())
                                .map(team -> Team.find(sql, maker, team).isPresent())
                                .orElse(true))
                    .map(maker -> new Opened(report, narrowed(maker, report), null)));
  }

  private static Actor narrowed(Actor maker, SharedReport report) {
    return report.link() != null
        ? maker
        : new Actor(
            maker.userId(),
            maker.name(),
            false,
            report.workspacesSeenBy(maker).stream()
                .collect(Collectors.toMap(Workspace::id, any -> TeamRole.VIEWER)),
            null);
  }

  private Issued create(
      Actor actor,
      @Nullable Long linkId,
      Scope scope,
      List<Workspace> workspaces,
      SharedReport.Terms terms) {
    Instant expiresAt = actor.limitExpiry(terms.expiresAt(), clock.instant());
    String name = Text.line("name", Objects.toString(terms.name(), ""), MAX_NAME_LENGTH);
    SharedReport.FixedRange range = terms.range();
    Range.parse(range.asQuery().with("zone", terms.zone().getId()), clock.instant())
        .requireAtMostTenYears();
    boolean own = Team.OWN.equals(scope.team());
    if (own && !actor.sees(actor.userId())) {
      throw Team.unknown();
    }
    String token = Secrets.base62(TOKEN_LENGTH);
    Domain domain = scope.domain();
    SharedReport report =
        database.transaction(
            sql -> {
              Long teamId =
                  teamName(scope).map(team -> Team.named(sql, actor, team).id()).orElse(null);
              Long ownerId = ownerId(sql, actor, scope);
              if (linkId == null && workspaces.isEmpty()) {
                throw Problem.invalid("workspace", "Tick at least one workspace.");
              }
              long id =
                  sql.number(
                      """
                      insert into shared_report (token_hash, maker_id, key_id, link_id, tag, team_id, own, owner_id, domain_id,
                        workspace_ids, name, range_preset, range_from, range_to, zone, show_titles, expires_at)
                      values (?, ?, ?::bigint, ?::bigint, ?, ?::bigint, ?, ?::bigint, ?::int, ?, nullif(?, ''), ?, ?, ?, ?, ?, ?::timestamptz)
                      returning id
                      """,
                      DigestUtils.sha256Hex(token),
                      actor.userId(),
                      actor.keyId(),
                      linkId,
                      scope.tag(),
                      teamId,
                      own,
                      ownerId,
                      domain == null ? null : domain.id(),
                      workspaces.stream().mapToLong(Workspace::id).toArray(),
                      name,
                      range.range(),
                      range.from(),
                      range.to(),
                      terms.zone().getId(),
                      terms.showTitles(),
                      expiresAt);
              SharedReport made = rows.one(sql, Condition.of("r.id = ?", id)).orElseThrow();
              Audit.record(sql, actor, "report.shared", String.valueOf(id), audited(made));
              return made;
            });
    return new Issued(report, domains.defaultDomain().baseUrl() + "/admin/shared?token=" + token);
  }

  /** A user who has no link in the actor's workspaces is treated as unknown. */
  private static @Nullable Long ownerId(Sql sql, Actor actor, Scope scope) {
    if (scope.owner() == null) {
      return null;
    }
    Scope.Resolved resolved = scope.resolve(sql, actor, TeamRole.VIEWER);
    if (Objects.equals(resolved.ownerId(), 0L) || resolved.workspaces().orElseThrow().isEmpty()) {
      throw Problem.invalid("owner", "You see no links of a user with this name.");
    }
    return resolved.ownerId();
  }

  /** A tag is a link's content, so the log says only that there is one. */
  private static Map<String, Object> audited(SharedReport report) {
    var details = new LinkedHashMap<String, Object>();
    Scope scope = report.scope();
    Optional.ofNullable(report.link()).ifPresent(one -> details.put("link", one.name().shortUrl()));
    Optional.ofNullable(scope.tag()).ifPresent(tag -> details.put("byTag", true));
    Optional.ofNullable(scope.team()).ifPresent(team -> details.put("team", team));
    Optional.ofNullable(scope.owner()).ifPresent(owner -> details.put("owner", owner));
    Optional.ofNullable(scope.domain()).ifPresent(domain -> details.put("domain", domain.host()));
    Optional.ofNullable(report.terms().expiresAt())
        .ifPresent(time -> details.put("expiresAt", time));
    return details;
  }

  private static Optional<String> teamName(Scope scope) {
    return Optional.ofNullable(scope.team()).filter(team -> !team.equals(Team.OWN));
  }

  private static Problem gone() {
    return Problem.notFound(
        "This address is wrong, has expired or has been revoked. Ask its sender for a new one.");
  }
}
