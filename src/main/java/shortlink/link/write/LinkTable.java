package shortlink.link.write;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.link.model.Alias;
import shortlink.link.model.Aliases;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkFields;
import shortlink.link.model.LinkName;
import shortlink.link.store.ExternalIds;
import shortlink.link.store.LinkRows;
import shortlink.link.store.SearchText;
import shortlink.platform.json.Flat;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;

/**
 * The statements that write the table {@code link}. They take a list and send it as one JSON value,
 * so a thousand links cost one round trip.
 */
final class LinkTable {
  /** A row of {@code link}. Its components name the columns. */
  public record Row(long id, @Flat.Inline Editable editable) {
    static Row of(Link link) {
      return new Row(
          link.id(),
          new Editable(
              Addresses.of(link),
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
      @Flat.Inline Addresses addresses,
      @Nullable Long ownerId,
      @Nullable Long teamId,
      @Flat.Inline LinkFields fields,
      long uses,
      String searchText,
      @Flat.Inline Link.Revision revision) {}

  public record Addresses(
      int domainId,
      Slug slug,
      Slug slugFold,
      int addressNumber,
      @Nullable List<Alias.Stored> aliases) {
    static Addresses of(Link link) {
      Slug slug = link.name().slug();
      Aliases aliases = link.aliases();
      return new Addresses(
          link.name().domain().id(),
          slug,
          slug.lowerCase(),
          aliases.nameNumber(),
          aliases.everAny() ? aliases.all().stream().map(Alias::stored).toList() : null);
    }
  }

  private static final String ALL = Rows.columns(Row.class);

  private static final String UPDATED = Rows.columns(Editable.class);

  private static final String GIVEN = "json_populate_recordset(null::link, ?::json)";

  private static final String UPDATE =
      "update link l set (%s) = (%s) from %s g where l.id = g.id and "
          .formatted(UPDATED, UPDATED.replaceAll("\\w+", "g.$0"), GIVEN);

  /** The columns that can hold a user's words, but for the target, which cannot be null. */
  private static final String ERASED =
      LinkField.ALL.stream()
          .filter(field -> field.type().holdsText() && field != LinkField.TARGET_URL)
          .map(LinkField::column)
          .collect(joining(", "));

  private static final String EMPTY =
      """
      with emptied as (
        update link set (%1$s) = (select %1$s from json_populate_record(null::link, ?::json)),
          target_url = '', watch = false, search_text = null, aliases = null, ban_reason = left(ban_reason, 0)
        where id = any(?) returning id),
      unchecked as (delete from link_check where link_id = any(array(select id from emptied)))
      delete from link_total where link_id = any(array(select id from emptied))
      """
          .formatted(ERASED);

  private LinkTable() {}

  /** The unique index on the slug makes this fail rather than overwrite. */
  static void insert(Sql sql, List<Link> links) {
    ExternalIds.guarding(
        () ->
            sql.update(
                "insert into link (" + ALL + ") select " + ALL + " from " + GIVEN, json(links)));
    sql.queue(
        "insert into link_total (link_id, workspace_id, clicks, imported_clicks, bot_clicks)"
            + " select id, owner, n, n, bots from unnest(?, ?, ?, ?) as t(id, owner, n, bots)",
        LinkRows.ids(links),
        workspaces(links),
        links.stream().mapToLong(link -> link.clicks().imported()).toArray(),
        links.stream().mapToLong(link -> link.clicks().bots()).toArray());
    indexTags(sql, links);
  }

  /**
   * Storing the addresses has waited for any removal of these domains that was under way, and holds
   * off the next.
   */
  static void requireDomainsInUse(Sql sql, List<LinkName> addresses) {
    int[] added =
        addresses.stream()
            .map(LinkName::domain)
            .filter(domain -> !domain.isDefault())
            .mapToInt(Domain::id)
            .distinct()
            .toArray();
    if (added.length > 0
        && sql.exists("select from domain where id = any(?) and removed", (Object) added)) {
      throw Problem.conflict("conflict", "domain", "This domain has just been removed.");
    }
  }

  static void update(Sql sql, List<Link> links) {
    Condition changed = Condition.oneOf("l.id", LinkRows.ids(links));
    ExternalIds.guarding(() -> sql.update(UPDATE + changed.sql(), json(links), changed.value()));
    Condition theirs = Condition.oneOf("link_id", LinkRows.ids(links));
    sql.queue(
        "update link_total set workspace_id = owner from unnest(?, ?) as g(id, owner) where link_id = id and workspace_id is distinct from owner and "
            + theirs.sql(),
        LinkRows.ids(links),
        workspaces(links),
        theirs.value());
    sql.queue("delete from link_tag where " + theirs.sql(), theirs.value());
    indexTags(sql, links);
  }

  static void setBan(Sql sql, List<Long> ids, @Nullable String reason) {
    sql.update("update link set ban_reason = ? where id = any(?)", reason, array(ids));
  }

  /** Returns the links whose ban is lifted. */
  static List<Long> liftBanOfEmptied(Sql sql, LinkName name) {
    return sql.list(
        """
        update link set ban_reason = null where id = any(array(
          select id from address where domain_id = ? and slug_fold = ? and slug = ? and target_url = '' and ban_reason is not null))
        returning id
        """,
        row -> row.getLong(1),
        name.domain().id(),
        name.slug().lowerCase().text(),
        name.slug().text());
  }

  static void markErased(Sql sql, long id) {
    sql.update("delete from link_tag where link_id = ?", id);
    sql.update("delete from imported_target where link_id = ?", id);
    sql.update(
        "update link set erased = true, deleted_at = coalesce(deleted_at, now()) where id = ?", id);
  }

  /** A ban stays, without its reason. The statistics go with the row of totals. */
  static void empty(Sql sql, List<Long> ids) {
    var initial = new HashMap<String, @Nullable Object>();
    LinkField.ALL.forEach(field -> initial.put(field.column(), field.initial()));
    sql.update(EMPTY, Json.text(initial), array(ids));
  }

  static void handOverEmptied(Sql sql, List<Long> ids, long fromUserId, long toUserId) {
    sql.update(
        "update link set owner_id = ? where id = any(?) and owner_id = ? and target_url = ''",
        toUserId,
        array(ids),
        fromUserId);
  }

  /**
   * A team's links outlive the member who made them. The slugs of a team that goes stay retired,
   * also for that member.
   */
  static void disown(Sql sql, long workspaceId) {
    sql.update("update link set owner_id = null where owner_id = ?", workspaceId);
    sql.update("update link set team_id = null, owner_id = null where team_id = ?", workspaceId);
  }

  static void writeSearchText(Sql sql, List<Link> links) {
    sql.update(
        "update link l set search_text = g.text from unnest(?, ?) as g(id, text) where l.id = g.id and l.id = any(?)",
        LinkRows.ids(links),
        links.stream().map(SearchText::of).toArray(String[]::new),
        LinkRows.ids(links));
  }

  private static void indexTags(Sql sql, List<Link> links) {
    List<Link> tagged =
        links.stream().filter(l -> !l.isDeleted() && !l.fields().tags().isEmpty()).toList();
    if (!tagged.isEmpty()) {
      Condition theirs = Condition.oneOf("id", LinkRows.ids(tagged));
      sql.queue(
          "insert into link_tag (link_id, tag, workspace_id, created_at) select id, unnest(tags), coalesce(team_id, owner_id), created_at from link where "
              + theirs.sql(),
          theirs.value());
    }
  }

  private static Object workspaces(List<Link> links) {
    return links.stream().map(Link::workspaceId).toArray(Long[]::new);
  }

  private static String json(List<Link> links) {
    return Json.rows(links.stream().map(Row::of));
  }

  private static Object array(List<Long> ids) {
    return ids.toArray(Long[]::new);
  }
}
