package shortlink.link.store;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.model.LinkName;
import shortlink.platform.json.Flat;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;

/**
 * Links as rows. Writes take a list and send it as one JSON value, so a thousand cost what one
 * does.
 */
@Singleton
public class LinkRows {
  /** The size of the link {@code l}. PostgreSQL knows the length of a text without fetching it. */
  public static final String BYTES =
      """
      octet_length(l.slug) + octet_length(l.target_url) + coalesce(octet_length(l.title), 0)
      + octet_length(l.tags::text) + coalesce(octet_length(l.gone_url), 0) + octet_length(l.rules) + octet_length(l.split)
      """;

  /**
   * Continue with joins or {@code where}. A link that can no longer be restored has no clicks row.
   */
  public static final String SELECT =
      """
      select l.id, l.domain_id, l.slug, l.owner_id, l.team_id, l.uses, l.ban_reason, %s, d.host,
        (select name from app_user where id = l.owner_id) as owner_name, (select name from team where id = l.team_id) as team_name,
        c.clicks as people, c.bot_clicks as bots, c.imported_clicks as imported, c.last_click_at as last_at,
        (select to_json(h)::text from link_check h where h.link_id = l.id and h.state is not null) as health
      from link l join link_clicks c on c.link_id = l.id join domain d on d.id = l.domain_id
      """
          .formatted(
              (Rows.columns(LinkFields.class) + ", " + Rows.columns(Link.Revision.class))
                  .replaceAll("\\w+", "l.$0"));

  /** A row of {@code link}. Its components name the columns. */
  public record Row(
      long id, int domainId, Slug slug, Slug slugFold, @Flat.Inline Editable editable) {
    static Row of(Link link) {

      Slug slug = link.name().slug();
      return new Row(
          link.id(),
          link.name().domain().id(),
          slug,
          slug.lowerCase(),
          new Editable(
              link.ownerId(),
              link.ownership().teamId(),
              link.fields(),
              link.clicks().uses(),
              SearchText.of(link),
              link.revision()));
    }
  }

  /** The columns that a new version writes. */
  public record Editable(
      @Nullable Long ownerId,
      @Nullable Long teamId,
      @Flat.Inline LinkFields fields,
      long uses,
      String searchText,
      @Flat.Inline Link.Revision revision) {}

  private static final String ALL = Rows.columns(Row.class);
  private static final String UPDATED = Rows.columns(Editable.class);
  private static final String GIVEN = "json_populate_recordset(null::link, ?::json)";

  private final Domains domains;

  @Inject
  public LinkRows(Domains domains) {
    this.domains = domains;
  }

  /** Deleted links too. A link that the actor may not see is as good as missing. */
  public Link find(Sql sql, Actor actor, LinkName name) {
    return lookUp(sql, actor, name).orElseThrow(LinkRows::notFound);
  }

  /** Passes over links of which only the slug is left. */
  public Optional<Link> lookUp(Sql sql, Actor actor, LinkName name) {
    Condition named =
        Condition.of(
            "domain_id = ? and slug_fold = ? and slug = ? and target_url <> ''",
            name.domain().id(),
            name.slug().lowerCase().text(),
            name.slug().text());
    if (name.deletedId() != null) {
      named = named.and("id = ?", name.deletedId());
    }
    // Adding 0 keeps PostgreSQL from using the workspace's index, which may cover a million links.
    named =
        named.and(
            Condition.among("coalesce(team_id, owner_id) + 0", actor.workspaces(TeamRole.VIEWER)));
    String latest =
        "select id from link where "
            + named.sql()
            + " order by deleted_at desc nulls first limit 1";
    return sql.one(SELECT + "where l.id = (" + latest + ")", this::read, named.values().toArray());
  }

  public long countVisible(Sql sql, Actor actor, List<LinkName> names) {
    return sql.number(
        "select count(*) from unnest(?, ?, ?) as n(domain, fold, name) where exists (select from link where slug_fold = fold and slug = name and domain_id = domain and "
            + Condition.among("coalesce(team_id, owner_id) + 0", actor.workspaces(TeamRole.VIEWER))
                .sql()
            + ")",
        names.stream().mapToInt(name -> name.domain().id()).toArray(),
        names.stream().map(name -> name.slug().lowerCase().text()).toArray(String[]::new),
        names.stream().map(name -> name.slug().text()).toArray(String[]::new));
  }

  public long countEditable(Sql sql, Actor actor, List<Long> ids) {
    return sql.number(
        "select count(*) from link where id = any(?) and "
            + Condition.among("coalesce(team_id, owner_id) + 0", actor.workspaces(TeamRole.EDITOR))
                .sql(),
        (Object) ids.toArray(Long[]::new));
  }

  public Link lock(Sql sql, Actor actor, LinkName name) {
    return lock(sql, actor, List.of(find(sql, actor, name).id())).stream()
        .findFirst()
        .orElseThrow(LinkRows::notFound);
  }

  public List<Link> lock(Sql sql, Actor actor, List<Long> ids) {
    return lock(sql, ids).stream().filter(link -> actor.sees(link.workspaceId())).toList();
  }

  /** In the order of their ids, so that two bulk changes cannot deadlock. */
  public List<Link> lock(Sql sql, List<Long> ids) {
    Object array = ids.toArray(Long[]::new);
    // A statement of its own: a join that waited for the lock would drop a link whose owner
    // changed.
    sql.update("select from link where id = any(?) order by id for no key update", array);
    return withIds(sql, ids);
  }

  /** Whoever may see them. */
  public List<Link> withIds(Sql sql, List<Long> ids) {
    return sql.list(
        SELECT + "where l.id = any(?) order by l.id",
        this::read,
        (Object) ids.toArray(Long[]::new));
  }

  /** Of an erased link only the slug and the owner are left, so it gets no new version. */
  public int handOverErased(Sql sql, List<Long> ids, long fromUserId, long toUserId) {
    return sql.update(
        "update link set owner_id = ? where id = any(?) and owner_id = ? and target_url = ''",
        toUserId,
        ids.toArray(Long[]::new),
        fromUserId);
  }

  public static List<Long> newIds(Sql sql, int count) {
    return sql.list(
        "select nextval('link_id_seq') from generate_series(1, ?)", row -> row.getLong(1), count);
  }

  /** The unique index on the slug makes this fail rather than overwrite. */
  public void insert(Sql sql, List<Link> links) {
    ExternalIds.guarding(
        () ->
            sql.update(
                "insert into link (" + ALL + ") select " + ALL + " from " + GIVEN, json(links)));
    requireDomainsInUse(sql, links);
    sql.update(
        "insert into link_total (link_id, workspace_id, clicks, imported_clicks, bot_clicks)"
            + " select id, owner, n, n, bots from unnest(?, ?, ?, ?) as t(id, owner, n, bots)",
        ids(links),
        workspaces(links),
        links.stream().mapToLong(link -> link.clicks().imported()).toArray(),
        links.stream().mapToLong(link -> link.clicks().bots()).toArray());
    indexTags(sql, links);
  }

  /**
   * The insert has waited for any removal of these domains that was under way, and holds off the
   * next.
   */
  private static void requireDomainsInUse(Sql sql, List<Link> links) {
    int[] added =
        links.stream()
            .map(link -> link.name().domain())
            .filter(domain -> !domain.isDefault())
            .mapToInt(Domain::id)
            .distinct()
            .toArray();
    if (added.length > 0
        && sql.exists("select from domain where id = any(?) and removed", (Object) added)) {
      throw Problem.conflict("conflict", "domain", "This domain has just been removed.");
    }
  }

  public void update(Sql sql, List<Link> links) {
    ExternalIds.guarding(
        () ->
            sql.update(
                "update link l set ("
                    + UPDATED
                    + ") = ("
                    + UPDATED.replaceAll("\\w+", "g.$0")
                    + ") from "
                    + GIVEN
                    + " g where l.id = g.id and l.id = any(?)",
                json(links),
                ids(links)));
    sql.update(
        "update link_total t set workspace_id = owner from unnest(?, ?) as g(id, owner)"
            + " where t.link_id = id and t.workspace_id is distinct from owner",
        ids(links),
        workspaces(links));
    sql.update("delete from link_tag where link_id = any(?)", ids(links));
    indexTags(sql, links);
  }

  private static void indexTags(Sql sql, List<Link> links) {
    List<Link> tagged =
        links.stream().filter(l -> !l.isDeleted() && !l.fields().tags().isEmpty()).toList();
    if (!tagged.isEmpty()) {
      sql.update(
          """
          insert into link_tag (link_id, tag, workspace_id, created_at)
          select id, unnest(tags), coalesce(team_id, owner_id), created_at from link where id = any(?)
          """,
          ids(tagged));
    }
  }

  public Link read(ResultSet row) throws SQLException {
    String ownerName = row.getString("owner_name");
    String teamName = row.getString("team_name");
    String health = row.getString("health");

    return new Link(
        row.getLong("id"),
        new LinkName(
            domains.of(row.getInt("domain_id"), row.getString("host")),
            new Slug(row.getString("slug"))),
        new Link.Ownership(
            ownerName == null ? null : new Link.Owner(row.getLong("owner_id"), ownerName),
            teamName == null ? null : new Team(row.getLong("team_id"), teamName)),
        LinkFields.stored(Rows.values(row)),
        Rows.read(row, Link.Clicks.class),
        Rows.read(row, Link.Revision.class),
        row.getString("ban_reason"),
        health == null ? null : Json.read(Json.object(health), Link.TargetHealth.class));
  }

  public static Problem notFound() {
    return Problem.notFound(
        "There is no such link. Check the slug, its letter case and the domain.");
  }

  public static long[] ids(List<Link> links) {
    return links.stream().mapToLong(Link::id).toArray();
  }

  private static Object workspaces(List<Link> links) {
    return links.stream().map(Link::workspaceId).toArray(Long[]::new);
  }

  private String json(List<Link> links) {
    return Json.rows(links.stream().map(Row::of));
  }
}
