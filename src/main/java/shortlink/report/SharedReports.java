package shortlink.report;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.audit.Audit;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.LinkChange;
import shortlink.link.LinkSearch;
import shortlink.link.Scope;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.platform.CursorPage;
import shortlink.platform.Problem;
import shortlink.platform.Secrets;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.url.Slug;

/** Makes, opens and revokes shared reports. Only a hash of each secret is stored. */
@Singleton
public class SharedReports {
  private static final int PAGE = 200;

  private static final int TOKEN_LENGTH = 40;

  private static final String SELECT =
      """
      select r.*, u.name as maker, k.team_id as key_team_id, t.name as team, o.name as owner, l.slug, d.id as on_domain, d.host
      from shared_report r join app_user u on u.id = r.maker_id left join api_key k on k.id = r.key_id
        left join team t on t.id = r.team_id left join app_user o on o.id = r.owner_id
        left join link l on l.id = r.link_id left join domain d on d.id = coalesce(l.domain_id, r.domain_id)
      """;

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
   * @param maker whose rights to read it with
   * @param link set if it is one link's
   */
  public record Opened(SharedReport report, Actor maker, @Nullable Link link) {}

  private final Database database;
  private final LinkSearch links;
  private final Domains domains;
  private final Clock clock;

  @Inject
  SharedReports(Database database, LinkSearch links, Domains domains, Clock clock) {
    this.database = database;
    this.links = links;
    this.domains = domains;
    this.clock = clock;
  }

  public Issued shareLink(Actor actor, LinkName name, ZoneId zone, @Nullable Instant expiresAt) {
    actor.requireWrite();
    return create(actor, links.get(actor, name).id(), Scope.ALL, zone, expiresAt);
  }

  public Issued share(Actor actor, Scope scope, ZoneId zone, @Nullable Instant expiresAt) {
    actor.requireWrite();
    if (scope.equals(Scope.ALL)) {
      throw Problem.invalid("tag", "Name what to share: a slug, tag, team, owner or domain.");
    }
    return create(actor, null, scope, zone, expiresAt);
  }

  /** A page of the actor's own, or of everyone's for an admin, newest first. */
  public CursorPage<SharedReport> list(Actor actor, @Nullable String cursor) {
    List<SharedReport> found =
        database.list(
            SELECT
                + "where r.id < ? and (? or r.maker_id = ?) and (? or k.team_id = ?::bigint) order by r.id desc limit ?",
            this::read,
            CursorPage.lastId(cursor).orElse(Long.MAX_VALUE),
            actor.admin(),
            actor.userId(),
            actor.keyTeamId() == null,
            actor.keyTeamId(),
            PAGE + 1);
    return CursorPage.of(found, PAGE, SharedReport::id);
  }

  public void revoke(Actor actor, long id) {
    actor.requireWrite();
    database.write(
        sql -> {
          if (sql.one(SELECT + "where r.id = ? for update of r", this::read, id)
              .filter(report -> actor.seesWorkOf(report.maker().id(), report.maker().keyTeamId()))
              .isEmpty()) {
            throw Problem.notFound("There is no such shared report.");
          }
          sql.update("delete from shared_report where id = ?", id);
          Audit.record(sql, actor, "report.revoked", String.valueOf(id));
        });
  }

  /** Every reason for a refusal gets the same answer, so that a guest learns nothing from it. */
  public Opened open(String token) {
    Opened opened = database.read(sql -> find(sql, token)).orElseThrow(SharedReports::gone);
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
    return sql.one(
            SELECT + "where r.token_hash = ? and coalesce(r.expires_at > ?, true)",
            this::read,
            DigestUtils.sha256Hex(token),
            clock.instant())
        .flatMap(
            report ->
                Actors.ofUser(sql, report.maker().id())
                    .map(maker -> maker.limitedTo(report.maker().keyTeamId()))
                    .filter(
                        maker ->
                            teamName(report.scope())
                                .map(team -> Team.find(sql, maker, team).isPresent())
                                .orElse(true))
                    .map(maker -> new Opened(report, maker, null)));
  }

  private Issued create(
      Actor actor, @Nullable Long linkId, Scope scope, ZoneId zone, @Nullable Instant wanted) {
    Instant expiresAt = actor.limitExpiry(wanted, clock.instant());
    boolean own = Team.OWN.equals(scope.team());
    if (own && !actor.sees(actor.userId())) {
      throw Team.unknown();
    }
    String token = Secrets.base62(TOKEN_LENGTH);
    Domain domain = scope.domain();
    SharedReport report =
        database.transaction(
            sql -> {
              long id =
                  sql.number(
                      """
                      insert into shared_report (token_hash, maker_id, key_id, link_id, tag, team_id, own, owner_id, domain_id, zone, expires_at)
                      values (?, ?, ?::bigint, ?::bigint, ?, ?::bigint, ?, ?::bigint, ?::int, ?, ?::timestamptz) returning id
                      """,
                      DigestUtils.sha256Hex(token),
                      actor.userId(),
                      actor.keyId(),
                      linkId,
                      scope.tag(),
                      teamName(scope).map(team -> Team.named(sql, actor, team).id()).orElse(null),
                      own,
                      ownerId(sql, actor, scope),
                      domain == null ? null : domain.id(),
                      zone.getId(),
                      expiresAt);
              SharedReport made = sql.one(SELECT + "where r.id = ?", this::read, id).orElseThrow();
              Audit.record(sql, actor, "report.shared", String.valueOf(id), audited(made));
              return made;
            });
    return new Issued(report, domains.defaultDomain().baseUrl() + "/admin/shared?token=" + token);
  }

  /** Someone who has nothing in the actor's workspaces is as good as unknown. */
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
    Optional.ofNullable(report.expiresAt()).ifPresent(time -> details.put("expiresAt", time));
    return details;
  }

  private static Optional<String> teamName(Scope scope) {
    return Optional.ofNullable(scope.team()).filter(team -> !team.equals(Team.OWN));
  }

  private SharedReport read(ResultSet row) throws SQLException {
    String host = row.getString("host");
    String slug = row.getString("slug");
    Domain domain = host == null ? null : domains.of(row.getInt("on_domain"), host);
    return new SharedReport(
        row.getLong("id"),
        new SharedReport.Maker(
            row.getLong("maker_id"),
            row.getString("maker"),
            row.getObject("key_team_id", Long.class)),
        slug == null
            ? null
            : new SharedReport.OneLink(
                row.getLong("link_id"),
                new LinkName(Objects.requireNonNull(domain), new Slug(slug))),
        new Scope(
            row.getString("tag"),
            row.getBoolean("own") ? Team.OWN : row.getString("team"),
            row.getString("owner"),
            slug == null ? domain : null),
        ZoneId.of(row.getString("zone")),
        Sql.optionalInstant(row, "expires_at"),
        Sql.instant(row, "created_at"));
  }

  private static Problem gone() {
    return Problem.notFound(
        "This address is wrong, has expired or has been revoked. Ask its sender for a new one.");
  }
}
