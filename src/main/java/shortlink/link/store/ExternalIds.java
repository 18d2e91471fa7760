package shortlink.link.store;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.link.model.Link;
import shortlink.platform.postgres.AdvisoryLock;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * The callers' own ids of new links, each of which a workspace may have once. It serves one
 * transaction.
 */
public final class ExternalIds {
  /** Few, because PostgreSQL's lock table is small. */
  private static final int LOCKS = 16;

  private record Key(@Nullable Long workspaceId, String id) {}

  private final Map<Key, String> slugs = new HashMap<>();

  /**
   * With the lock, a taken id refuses one link of a batch. The unique index alone would refuse them
   * all.
   */
  public void lock(Sql sql, List<String> ids) {
    if (!ids.isEmpty()) {
      AdvisoryLock.EXTERNAL_IDS.take(
          sql,
          ids.stream()
              .mapToInt(id -> Math.floorMod(id.hashCode(), LOCKS))
              .distinct()
              .sorted()
              .toArray());
      load(sql, ids);
    }
  }

  /**
   * Names the link that has the id. It takes no lock, so the unique index may still refuse the
   * write.
   */
  public static void requireFree(Sql sql, List<Link> changed) {
    var ids = new ExternalIds();
    ids.load(
        sql,
        changed.stream().map(link -> link.fields().externalId()).filter(Objects::nonNull).toList());
    changed.forEach(ids::requireFree);
  }

  private void load(Sql sql, List<String> ids) {
    if (!ids.isEmpty()) {
      sql.forEach(
          "select coalesce(team_id, owner_id), external_id, slug from link where external_id = any(?) and deleted_at is null",
          row ->
              slugs.put(new Key(row.getObject(1, Long.class), row.getString(2)), row.getString(3)),
          (Object) ids.toArray(String[]::new));
    }
  }

  public void requireFree(Link link) {
    String id = link.fields().externalId();
    String slug = id == null ? null : slugs.get(new Key(link.workspaceId(), id));
    if (slug != null) {
      throw taken("The link /" + slug);
    }
  }

  public void add(Link link) {
    String id = link.fields().externalId();
    if (id != null) {
      slugs.put(new Key(link.workspaceId(), id), link.name().slug().text());
    }
  }

  /** Runs a write that the unique index may refuse. */
  public static void guarding(Runnable write) {
    try {
      write.run();
    } catch (IllegalStateException failure) {
      throw String.valueOf(failure.getMessage()).contains("link_external_id")
          ? taken("Another link")
          : failure;
    }
  }

  private static Problem taken(String holder) {
    return Problem.conflict(
        "external-id-taken", "externalId", holder + " in this workspace has this external id.");
  }
}
