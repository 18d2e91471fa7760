package shortlink.link;

import java.util.List;
import java.util.Optional;
import shortlink.link.model.Link;
import shortlink.link.store.LinkRows;
import shortlink.platform.postgres.AdvisoryLock;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/** Refuses to restore or move stored links where their addresses would collide with others. */
final class SlugConflicts {
  private SlugConflicts() {}

  /**
   * Call this before links are saved as restored or handed over. A creator locks the slugs and then
   * the rows, and a change already holds its rows. Locking the slugs here could therefore deadlock,
   * so another lock serialises these changes.
   */
  static void lockForChange(Sql sql) {
    AdvisoryLock.SLUG_OWNERS.take(sql);
  }

  /** Refuses to restore deleted links if two live links would then have one slug. */
  static void requireFree(Sql sql, List<Link> restored) {
    // An earlier holder of a banned or erased address would otherwise bring it back.
    if (sql.number(
            """
            select count(*) from address l
            where l.id = any(?) and not l.retired_alias and l.ban_reason is null and exists (
              select from address other
              where other.slug_fold = l.slug_fold and other.domain_id = l.domain_id
                and (other.ban_reason is not null or other.erased and other.deleted_at > l.deleted_at)
              offset 0)
            """,
            LinkRows.ids(restored))
        > 0) {
      throw conflict(
          "A link with this slug has been banned or erased since, so this one cannot be restored.");
    }
    sql.one(
            """
            select l.slug from address l
            where l.id = any(?) and not l.retired_alias and exists (
              select from address other
              where other.domain_id = l.domain_id and other.slug_fold = l.slug_fold and other.slug = l.slug
                and other.id <> l.id and (other.deleted_at is null or other.id = any(?) and not other.retired_alias)
              offset 0)
            limit 1
            """,
            row -> row.getString(1),
            LinkRows.ids(restored),
            LinkRows.ids(restored))
        .ifPresent(
            slug -> {
              throw conflict(
                  "Another link has /"
                      + slug
                      + " now. Only one of them can be live, so delete that one first.");
            });
  }

  /**
   * A visit to {@code /PROMO} goes to {@code promo} only while there is no {@code PROMO}, so the
   * owner of one could take the other's visitors. This refuses saved links that differ only in case
   * from another workspace's live links.
   */
  static void requireCaseVariantsInOneWorkspace(Sql sql, List<Link> saved) {
    Optional<String> divided =
        sql.one(
            """
            select min(l.slug) from address l
            where l.id = any(?) and l.deleted_at is null and exists (
              select from address other
              where other.slug_fold = l.slug_fold and other.domain_id = l.domain_id and other.deleted_at is null
                and coalesce(other.team_id, other.owner_id) is distinct from coalesce(l.team_id, l.owner_id)
              offset 0)
            having count(*) > 0
            """,
            row -> row.getString(1),
            LinkRows.ids(saved));
    if (divided.isPresent()) {
      throw conflict(
          "Two workspaces would have /"
              + divided.get()
              + " in different letter case. One of the links must be deleted, or both must be in one workspace.");
    }
  }

  private static Problem conflict(String detail) {
    return new Problem(409, "slug-taken", detail);
  }
}
