package shortlink.link.store;

import static java.util.stream.Collectors.joining;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.domain.Domains;
import shortlink.link.model.Alias;
import shortlink.link.model.Aliases;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkFields;
import shortlink.link.model.LinkName;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;

/** Reads and locks links. */
@Singleton
public class LinkRows {
  /** The size of the link {@code l}. PostgreSQL knows the length of a text without fetching it. */
  public static final String BYTES =
      LinkField.ALL.stream()
          .filter(field -> field.type().holdsText())
          .map(field -> " + coalesce(octet_length(l." + field.column() + "::text), 0)")
          .collect(joining("", "octet_length(l.slug) + coalesce(octet_length(l.aliases), 0)", ""));

  /**
   * Continue with joins or {@code where}. A link that can no longer be restored has no clicks row.
   */
  public static final String SELECT =
      """
      select l.id, l.domain_id, l.slug, l.address_number, l.aliases, l.owner_id, l.team_id, l.uses, l.ban_reason, %s, d.host,
        (select name from app_user where id = l.owner_id) as owner_name, (select name from team where id = l.team_id) as team_name,
        c.clicks as people, c.bot_clicks as bots, c.imported_clicks as imported, c.last_click_at as last_at,
        (select to_json(h)::text from link_check h where h.link_id = l.id and h.state is not null) as health
      from link l join link_clicks c on c.link_id = l.id join domain d on d.id = l.domain_id
      """
          .formatted(
              (Rows.columns(LinkFields.class) + ", " + Rows.columns(Link.Revision.class))
                  .replaceAll("\\w+", "l.$0"));

  private final Domains domains;

  @Inject
  public LinkRows(Domains domains) {
    this.domains = domains;
  }

  /**
   * By any of its addresses. Deleted links too. Answers 404 also for a link that the actor may not
   * see.
   */
  public Link find(Sql sql, Actor actor, LinkName name) {
    return lookUp(sql, actor, name).orElseThrow(LinkRows::notFound);
  }

  /** Passes over links of which only the slug is left. */
  public Optional<Link> lookUp(Sql sql, Actor actor, LinkName name) {
    Condition named = named(actor, name);
    return sql.one(SELECT + "where " + named.sql(), this::read, named.parameters());
  }

  /** As {@link #find}, but the link is locked. It may have left the actor's sight meanwhile. */
  public Optional<Link> lock(Sql sql, Actor actor, LinkName name) {
    Condition named = named(actor, name);
    return sql.one(
            "select id from link l where " + named.sql() + " for no key update",
            row -> row.getLong(1),
            named.parameters())
        .flatMap(id -> withIds(sql, List.of(id)).stream().findFirst());
  }

  private static Condition named(Actor actor, LinkName name) {
    Condition named =
        Condition.of(
            "domain_id = ? and slug_fold = ? and slug = ? and target_url <> ''",
            name.domain().id(),
            name.slug().lowerCase().text(),
            name.slug().text());
    if (name.deletedId() != null) {
      named = named.and("id = ?", name.deletedId());
    }

    named = named.and(visibleTo(actor));
    return new Condition(
        "l.id = (select id from address where "
            + named.sql()
            + " order by deleted_at desc nulls first limit 1)",
        named.values());
  }

  /**
   * For links that are found by another key. Adding 0 keeps PostgreSQL off the workspace's index,
   * which may cover a million.
   */
  public static Condition visibleTo(Actor actor) {
    return Condition.among("coalesce(team_id, owner_id) + 0", actor.workspaces(TeamRole.VIEWER));
  }

  public long countVisible(Sql sql, Actor actor, List<LinkName> names) {
    return sql.number(
        "select count(*) from unnest(?, ?, ?) as n(domain, fold, name) where exists (select from address where slug_fold = fold and slug = name and domain_id = domain and "
            + visibleTo(actor).sql()
            + " offset 0)",
        names.stream().mapToInt(name -> name.domain().id()).toArray(),
        names.stream().map(name -> name.slug().lowerCase().text()).toArray(String[]::new),
        names.stream().map(name -> name.slug().text()).toArray(String[]::new));
  }

  /** In the order of their ids, so that two bulk changes cannot deadlock. */
  public List<Link> lock(Sql sql, List<Long> ids) {
    Condition wanted = withId(ids);
    // A statement of its own: a join that waited for the lock would drop a link whose owner
    // changed.
    sql.queue(
        "select from link l where " + wanted.sql() + " order by id for no key update",
        wanted.value());
    return withIds(sql, ids);
  }

  /**
   * Holds off every other creator of these slugs, in any letter case, until the transaction ends.
   */
  public static void lockSlugs(Sql sql, List<LinkName> names) {
    sql.queue(
        "select lock_slugs(?)",
        (Object) names.stream().map(name -> name.slug().lowerCase().text()).toArray(String[]::new));
  }

  /** How many of the first of those links fit one {@link ByteBudget}. That is at least one. */
  public static int countThatFit(Sql sql, List<Long> ids) {
    String sized =
        "select g.n, coalesce(%s, 0) as bytes from unnest(?) with ordinality g(id, n) left join link l on l.id = g.id order by g.n"
            .formatted(BYTES);
    return (int)
        sql.number(
            "select count(*) from (" + ByteBudget.page(sized, "n", ids.size()) + ") page",
            (Object) ids.toArray(Long[]::new));
  }

  /** Does not check permissions. */
  public List<Link> withIds(Sql sql, List<Long> ids) {
    Condition wanted = withId(ids);
    return sql.list(
        SELECT + "where " + wanted.sql() + " order by l.id", this::read, wanted.value());
  }

  private static Condition withId(List<Long> ids) {
    return Condition.oneOf("l.id", ids.stream().mapToLong(Long::longValue).toArray());
  }

  public static List<Long> newIds(Sql sql, int count) {
    // With the count as a parameter of its own, PostgreSQL would plan this each time.
    return sql.list(
        "select nextval('link_id_seq') from generate_series(1, (select ?))",
        row -> row.getLong(1),
        count);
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
        aliases(row.getInt("address_number"), row.getString("aliases")),
        new Link.Ownership(
            ownerName == null ? null : new Link.Owner(row.getLong("owner_id"), ownerName),
            teamName == null ? null : new Team(row.getLong("team_id"), teamName)),
        Rows.read(row, LinkFields.class),
        Rows.read(row, Link.Clicks.class),
        Rows.read(row, Link.Revision.class),
        row.getString("ban_reason"),
        health == null ? null : Json.read(Json.object(health), Link.TargetHealth.class));
  }

  private Aliases aliases(int nameNumber, @Nullable String json) {
    if (json == null) {
      return Aliases.NONE;
    }
    List<Alias> all =
        Json.list(json, Alias.Stored.class).stream()
            .map(
                stored ->
                    new Alias(
                        stored.number(),
                        new LinkName(domains.of(stored.domainId(), stored.host()), stored.slug()),
                        stored.label()))
            .toList();
    return new Aliases(nameNumber, all, true);
  }

  /** Every address that the link has had, by its number. Does not check permissions. */
  public Map<Integer, LinkName> addresses(Sql sql, long linkId) {
    var addresses = new HashMap<Integer, LinkName>();
    sql.forEach(
        "select number, domain_id, host, slug from address a join domain d on d.id = domain_id where a.id = ?",
        row ->
            addresses.put(
                row.getInt(1),
                new LinkName(
                    domains.of(row.getInt(2), row.getString(3)), new Slug(row.getString(4)))),
        linkId);
    return addresses;
  }

  public static Problem notFound() {
    return Problem.notFound(
        "There is no such link. Check the slug, its letter case and the domain.");
  }

  public static long[] ids(List<Link> links) {
    return links.stream().mapToLong(Link::id).toArray();
  }
}
