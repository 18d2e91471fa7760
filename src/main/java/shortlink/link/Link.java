package shortlink.link;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A short link. Someone makes it and prints it; they may point it elsewhere, pause it or hand it
 * over, and each change is a new version that can be restored. Once deleted it can be brought back
 * for 30 days, and its slug stays with its last owner for good.
 *
 * @param owner null for a link that the public made
 */
public record Link(
    long id,
    LinkName name,
    @Nullable Owner owner,
    LinkFields fields,
    Clicks clicks,
    Revision revision) {
  public static final Duration RESTORABLE_FOR = Duration.ofDays(30);

  /** The name of a deleted link picks that very link, whichever has its slug now. */
  public Link {
    name = new LinkName(name.domain(), name.slug(), revision.deletedAt() == null ? null : id);
  }

  public record Owner(long id, String name) {}

  /**
   * The totals of all time.
   *
   * @param people includes the {@code imported} ones, which have no time and so are in no chart
   * @param uses what counts towards {@code maxClicks}
   */
  public record Clicks(long people, long bots, long imported, long uses) {}

  /** Where the link stands in its history. */
  public record Revision(
      int version, Instant createdAt, Instant updatedAt, @Nullable Instant deletedAt) {
    Revision next(Instant now, @Nullable Instant deleted) {
      return new Revision(version + 1, createdAt, now, deleted);
    }
  }

  public int version() {
    return revision.version();
  }

  public Limits limits() {
    return fields.policy().limits();
  }

  public RedirectPolicy policy() {
    return fields.policy();
  }

  public @Nullable Long ownerId() {
    return owner == null ? null : owner.id();
  }

  public @Nullable String ownerName() {
    return owner == null ? null : owner.name();
  }

  public boolean isDeleted() {
    return revision.deletedAt() != null;
  }

  public LinkState stateAt(Instant now) {
    return isDeleted()
        ? LinkState.DELETED
        : limits().stateAt(now, limits().isUsedUpBy(clicks.uses()));
  }

  Link edited(LinkFields newFields, @Nullable Owner newOwner, Instant now) {
    return next(newFields, newOwner, revision.next(now, revision.deletedAt()));
  }

  Link restored(LinkFields newFields, Instant now) {
    return next(newFields, owner, revision.next(now, null));
  }

  Link deleted(Instant now) {
    return next(fields, owner, revision.next(now, now));
  }

  /** A limit that is set on a link without one counts the clicks that the link already has. */
  private Link next(LinkFields newFields, @Nullable Owner newOwner, Revision next) {
    long uses = limits().maxClicks() == null ? clicks.people() : clicks.uses();
    return new Link(
        id,
        name,
        newOwner,
        newFields,
        new Clicks(clicks.people(), clicks.bots(), clicks.imported(), uses),
        next);
  }
}
