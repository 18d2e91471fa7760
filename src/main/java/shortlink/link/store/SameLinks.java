package shortlink.link.store;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkFields;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Sql;
import shortlink.url.Slug;

/** Looks for a live link that a request would only repeat. */
public final class SameLinks {
  private static final String SAME_ACCESS =
      LinkField.with(LinkField.Trait.RESTRICTS_ACCESS).stream()
          .map(field -> "l.%1$s is not distinct from g.%1$s".formatted(field.column()))
          .collect(joining(" and "));

  private SameLinks() {}

  /** The link {@code l} is live, and its main target is exactly that. The hash is for the index. */
  public static Condition leadingTo(String target) {
    return Condition.of(
        "hashtextextended(l.target_url, 0) = hashtextextended(?, 0) and l.target_url = ? and l.deleted_at is null",
        target,
        target);
  }

  /**
   * The id of the oldest link in the workspace with that target and those limits, which is not
   * banned. The slug and the tags count only if there are any. Others who look for the same target
   * wait until this transaction ends.
   */
  public static Optional<Long> lockAndFind(
      Sql sql, long workspaceId, Domain domain, @Nullable Slug slug, LinkFields fields) {
    String target = fields.policy().targetUrl().text();
    // A lock on one number never meets those of AdvisoryLock, which are pairs.
    sql.update("select pg_advisory_xact_lock(hashtextextended(?, ?))", target, workspaceId);
    Condition same =
        leadingTo(target)
            .and(
                "l.domain_id = ? and coalesce(l.team_id, l.owner_id) = ?", domain.id(), workspaceId)
            .and("l.ban_reason is null")
            .and(SAME_ACCESS)
            .and("(g.tags = '{}' or (l.tags @> g.tags and l.tags <@ g.tags))");
    if (slug != null) {
      same = same.and("l.slug = ?", slug.text());
    }
    Condition query =
        Condition.of(
                "select l.id from link l, json_populate_recordset(null::link, ?::json) g where true",
                Json.rows(Stream.of(fields)))
            .and(same);
    sql.update("set local plan_cache_mode = force_custom_plan");
    return sql.one(
        query.sql() + " order by l.id + 0 limit 1", row -> row.getLong(1), query.parameters());
  }
}
