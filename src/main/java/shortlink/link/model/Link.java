package shortlink.link.model;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.platform.problem.Problem;

/**
 * A short link. Someone makes it and prints it; they may point it elsewhere, pause it or hand it
 * over, and each change is a new version that can be restored. Once deleted it can be brought back
 * for 30 days, and its slug stays with its last owner for good.
 *
 * @param banReason set while an admin has banned the link
 * @param health null until its targets have been checked
 */
public record Link(
    long id,
    LinkName name,
    Aliases aliases,
    Ownership ownership,
    LinkFields fields,
    Clicks clicks,
    Revision revision,
    @Nullable String banReason,
    @Nullable TargetHealth health) {
  public static final Duration RESTORABLE_FOR = Duration.ofDays(30);

  /** The name of a deleted link picks that very link, whichever has its slug now. */
  public Link {
    name = new LinkName(name.domain(), name.slug(), revision.deletedAt() == null ? null : id);
  }

  public record Owner(long id, String name) {}

  /**
   * Whose a link is.
   *
   * @param owner who answers for it; null if the public made it, or a team's member who is gone
   */
  public record Ownership(@Nullable Owner owner, @Nullable Team team) {
    public @Nullable Long teamId() {
      return team == null ? null : team.id();
    }

    public @Nullable Long workspaceId() {
      return team != null ? teamId() : owner == null ? null : Long.valueOf(owner.id());
    }
  }

  /** What the last check of the targets found: {@code ok}, {@code broken} or {@code unknown}. */
  public record TargetHealth(
      String state, @Nullable Integer status, Instant checkedAt, @Nullable String movedTo) {}

  /** Its name, and then its aliases. */
  public List<LinkName> addresses() {
    return Stream.concat(Stream.of(name.asVisited()), aliases.all().stream().map(Alias::name))
        .toList();
  }

  public @Nullable Owner owner() {
    return ownership.owner();
  }

  public @Nullable Team team() {
    return ownership.team();
  }

  public @Nullable Long workspaceId() {
    return ownership.workspaceId();
  }

  /** An admin's change to a banned link leaves the ban in place. */
  public boolean isEditableBy(Actor actor) {
    return actor.mayEditLink(workspaceId(), isBanned());
  }

  /** Refuses an editor for whom the link is not {@link #isEditableBy editable}. */
  public void requireNotBanned(Actor actor) {
    if (isBanned() && !isEditableBy(actor)) {
      throw new Problem(
          403,
          "link-banned",
          "An admin has banned this link, and only an admin can lift that. The reason: "
              + banReason);
    }
  }

  /** Refuses to remove the link by an alias, since whoever asks may mean only that alias. */
  public Link requireNamed(LinkName asked) {
    if (!name.isSameAddress(asked)) {
      throw new Problem(
          409,
          "is-alias",
          "This is an alias of "
              + name.shortUrl()
              + ". Use that link's own slug, or retire the alias.");
    }
    return this;
  }

  /** The link's name, or the alias by which it was found. */
  public LinkName addressAt(LinkName asked) {
    return aliases.find(asked).map(Alias::name).orElse(name);
  }

  public boolean isBanned() {
    return banReason != null;
  }

  /**
   * The totals of all time.
   *
   * @param people includes the {@code imported} ones, which have no time and so are in no chart
   * @param uses what counts towards {@code maxClicks}
   */
  public record Clicks(
      long people, long bots, long imported, long uses, @Nullable Instant lastAt) {}

  /** The link's version number and the times of its creation, last change and deletion. */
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
    Owner owner = owner();
    return owner == null ? null : owner.id();
  }

  public @Nullable String ownerName() {
    Owner owner = owner();
    return owner == null ? null : owner.name();
  }

  public boolean isDeleted() {
    return revision.deletedAt() != null;
  }

  public LinkState stateAt(Instant now) {
    return LinkState.of(this, now);
  }

  public Link edited(LinkFields newFields, Ownership newOwner, Instant now) {
    return next(newFields, newOwner, revision.next(now, revision.deletedAt()));
  }

  public Link restored(LinkFields newFields, Instant now) {
    return next(newFields, ownership, revision.next(now, null));
  }

  public Link readdressed(LinkName newName, Aliases newAliases, Instant now) {
    return new Link(
        id,
        newName,
        newAliases,
        ownership,
        fields,
        clicks,
        revision.next(now, null),
        banReason,
        health);
  }

  public Link deleted(Instant now) {
    return next(fields, ownership, revision.next(now, now));
  }

  /** A limit that is set on a link without one counts the clicks that the link already has. */
  private Link next(LinkFields newFields, Ownership newOwner, Revision next) {
    long uses = limits().maxClicks() == null ? clicks.people() : clicks.uses();
    return new Link(
        id,
        name,
        aliases,
        newOwner,
        newFields,
        new Clicks(clicks.people(), clicks.bots(), clicks.imported(), uses, clicks.lastAt()),
        next,
        banReason,
        newFields.policy().targets().toList().equals(policy().targets().toList()) ? health : null);
  }
}
