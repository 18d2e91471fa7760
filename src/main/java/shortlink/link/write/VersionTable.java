package shortlink.link.write;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Sql;
import shortlink.url.TargetUrl;

/** The statements that write the history of links. */
final class VersionTable {
  /** Erasure holds these versions' targets in memory, and a history can be of any length. */
  private static final int VERSIONS_SOUGHT = 100;

  /** The columns of {@code link_version} that differ between the links of one change. */
  public record Row(
      long linkId,
      int version,
      Instant changedAt,
      Map<String, @Nullable Object> fields,
      @Nullable String passwordHash) {
    static Row of(Link link) {
      Map<String, @Nullable Object> fields = link.fields().shown();
      fields.put("owner", link.ownerName());
      fields.put("team", link.team());
      if (link.aliases().everAny()) {
        fields.put("slug", link.name().slug());
        fields.put("domain", link.name().domain().host());
        fields.put("aliases", link.aliases().views());
      }
      return new Row(
          link.id(),
          link.version(),
          link.revision().updatedAt(),
          fields,
          link.limits().passwordHash());
    }
  }

  private VersionTable() {}

  static void append(Sql sql, List<Link> links, LinkChange.Action action, Author author) {
    Actor actor = author.actor();
    sql.queue(
        """
        insert into link_version (link_id, version, changed_at, fields, password_hash, action, changed_by, job_id)
        select link_id, version, changed_at, fields, password_hash, ?, ?, ?::uuid
        from json_populate_recordset(null::link_version, ?::json)
        """,
        action.toString(),
        actor == null ? null : actor.name(),
        author.jobId(),
        Json.rows(links.stream().map(Row::of)));
  }

  static void amend(Sql sql, Link link) {
    sql.update(
        "update link_version set fields = ? where link_id = ? and version = ?",
        Json.text(Row.of(link).fields()),
        link.id(),
        link.version());
  }

  static void deleteAll(Sql sql, List<Long> linkIds) {
    sql.update(
        "delete from link_version where link_id = any(?)", (Object) linkIds.toArray(Long[]::new));
  }

  /** The targets of the link's first version and of its latest ones. */
  static List<String> urlsOf(Sql sql, Link link) {
    return sql
        .list(
            "select fields from link_version where link_id = ? and (action = ? or version > ?)",
            row -> LinkFields.stored(row.getString(1)).urls(),
            link.id(),
            LinkChange.Action.CREATED.toString(),
            link.version() - VERSIONS_SOUGHT)
        .stream()
        .flatMap(List::stream)
        .map(TargetUrl::text)
        .distinct()
        .toList();
  }
}
