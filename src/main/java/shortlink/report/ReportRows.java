package shortlink.report;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.model.LinkName;
import shortlink.link.search.Scope;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Sql;
import shortlink.url.Slug;

/** Reads shared reports. */
@Singleton
class ReportRows {
  private static final String SELECT =
      """
      select r.*, u.name as maker, k.team_id as key_team_id, t.name as team, o.name as owner, l.slug, d.id as on_domain, d.host,
        array(select to_json(w)::text from workspace w where id = any(r.workspace_ids) order by team desc, folded_name(name)) as workspaces
      from shared_report r join app_user u on u.id = r.maker_id left join api_key k on k.id = r.key_id
        left join team t on t.id = r.team_id left join app_user o on o.id = r.owner_id
        left join link l on l.id = r.link_id left join domain d on d.id = coalesce(l.domain_id, r.domain_id)
      where
      """;

  private final Domains domains;

  @Inject
  ReportRows(Domains domains) {
    this.domains = domains;
  }

  /**
   * The reports that the actor may list and revoke: their own, and those that show links of a team
   * they manage.
   */
  static Condition managedBy(Actor actor) {
    Object teams =
        actor.workspaces(TeamRole.MANAGER).orElse(List.of()).stream()
            .filter(id -> id != actor.userId())
            .toArray(Long[]::new);
    Long keyTeam = actor.keyTeamId();
    return (keyTeam == null
            ? Condition.of("r.maker_id = ?", actor.userId())
            : Condition.of("r.maker_id = ? and k.team_id = ?", actor.userId(), keyTeam))
        .or(Condition.of("? or (r.workspace_ids || l.team_id) && ?", actor.admin(), teams));
  }

  /** {@code ending} follows the condition, in which the report is {@code r}. */
  List<SharedReport> where(Sql sql, Condition condition, String ending) {
    return sql.list(
        SELECT + condition.sql() + " " + ending, this::read, condition.values().toArray());
  }

  Optional<SharedReport> one(Sql sql, Condition condition) {
    return where(sql, condition, "").stream().findFirst();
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
        Sql.strings(row, "workspaces").stream()
            .map(json -> Json.read(Json.object(json), Workspace.class))
            .toList(),
        new SharedReport.Terms(
            row.getString("name"),
            new SharedReport.FixedRange(
                row.getString("range_preset"),
                row.getString("range_from"),
                row.getString("range_to")),
            ZoneId.of(row.getString("zone")),
            row.getBoolean("show_titles"),
            Sql.optionalInstant(row, "expires_at")),
        Sql.instant(row, "created_at"));
  }
}
