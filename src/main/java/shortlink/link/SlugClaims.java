package shortlink.link;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.domain.Domain;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.model.SlugHolder;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.url.ForgivingKey;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;
import shortlink.url.VisitedPath;

/**
 * Decides, inside one transaction, which slugs are free. The unique index cannot say that a slug
 * which differs only in case from another owner's is taken, so a lock serialises the writers of one
 * lower-case form.
 */
public final class SlugClaims {

  /**
   * A slug is held by its live link, or else by the one deleted last. Of the spellings in other
   * letter case, one for each workspace is enough to decide.
   */
  private static final String HOLDERS =
      """
      select distinct on (domain_id, slug_fold, case when slug = any(?) then slug end, workspace_id, deleted, taken_down, forward_path)
        domain_id, slug, workspace_id, deleted, taken_down, forward_path, target_url, last_version as version
      from (
        select distinct on (domain_id, slug) domain_id, slug_fold, slug, coalesce(team_id, owner_id) as workspace_id,
          deleted_at is not null as deleted, ban_reason is not null or erased as taken_down, forward_path, target_url,
          max(version) over (partition by domain_id, slug) as last_version
        from address where %s order by domain_id, slug, deleted_at is not null, ban_reason is null and not erased, deleted_at desc) latest
      """;

  /** Where a wanted slug comes from. */
  enum Origin {
    GENERATED,
    CHOSEN,
    IMPORTED
  }

  /** By domain and lower case. */
  private final Map<String, List<SlugHolder>> holders = new HashMap<>();

  private final Map<String, List<SlugHolder>> holdersByKey = new HashMap<>();

  /**
   * Reads the links that have those slugs in any letter case or with the same forgiving key, and
   * those that their paths reach now.
   */
  public void load(Sql sql, List<LinkName> names) {
    Condition sameKey =
        Condition.oneOf(
            "key",
            names.stream().map(name -> ForgivingKey.of(name.slug()).text()).toArray(String[]::new));
    List<Slug> lookAlikes =
        sql.list(
            "select slug from forgiving_key where " + sameKey.sql(),
            row -> new Slug(row.getString(1)),
            sameKey.value());
    List<Slug> slugs =
        Stream.concat(
                names.stream()
                    .flatMap(name -> reachedBy(name).stream())
                    .map(VisitedPath.Candidate::slug),
                lookAlikes.stream())
            .distinct()
            .toList();
    Condition alike =
        Condition.oneOf(
            "slug_fold",
            slugs.stream().map(slug -> slug.lowerCase().text()).distinct().toArray(String[]::new));
    sql.list(
            HOLDERS.replace("%s", alike.sql()),
            Rows.as(SlugHolder.class),
            slugs.stream().map(Slug::text).toArray(String[]::new),
            alike.value())
        .forEach(this::add);
  }

  /** From now on that slug counts as taken. */
  public void add(SlugHolder holder) {
    holdersOf(holder.domainId(), holder.slug()).add(holder);
    holdersOfKey(holder.domainId(), holder.slug()).add(holder);
  }

  /** The slugs that may answer that path, or show their preview there, while it is no address. */
  private static List<VisitedPath.Candidate> reachedBy(LinkName name) {
    String path = name.slug().encoded();
    return Stream.concat(Stream.of(path), VisitedPath.previewed(path).stream())
        .flatMap(tried -> VisitedPath.candidates(tried).stream())
        .toList();
  }

  /**
   * A new link continues the version numbers of deleted links with its slug, so that an edit meant
   * for one of those is refused.
   */
  public int firstVersion(LinkName name) {
    return 1
        + holdersOf(name).stream()
            .filter(holder -> holder.slug().equals(name.slug()))
            .mapToInt(SlugHolder::version)
            .max()
            .orElse(0);
  }

  /** Empty if the link may have that address. */
  Optional<Creation.Taken> claim(LinkName name, Link link, @Nullable Actor actor, Origin origin) {
    List<SlugHolder> alike = holdersOf(name);
    for (SlugHolder holder : alike) {
      if (!holder.deleted() && holder.slug().equals(name.slug())) {
        boolean visible = actor != null && actor.sees(holder.workspaceId()) && !holder.takenDown();
        return taken("This slug is taken. Choose another.", visible ? holder.targetUrl() : null);
      }
    }
    for (SlugHolder holder : alike) {
      if (holder.takenDown()) {
        return taken(
            "This slug belonged to a link that was banned or erased. Choose another.", null);
      }
      if (origin == Origin.GENERATED || !mayTakeFrom(holder, link, actor)) {
        return taken(
            holder.deleted()
                ? "This slug belonged to another user's link, which may still be in print. Choose another."
                : "Another user has this slug in other letter case. Choose another.",
            null);
      }
    }
    List<SlugHolder> same = alike.stream().filter(h -> h.slug().equals(name.slug())).toList();
    // Whoever runs a file again does not mean to bring back what they have deleted since.
    if (origin == Origin.IMPORTED && same.stream().anyMatch(SlugHolder::isRestorable)) {
      return taken(
          "It belongs to a deleted link. Restore that link instead, or choose another slug.", null);
    }

    // An export of an earlier release may hold look-alikes, or a slug and its preview's address.
    boolean adminsImport = origin == Origin.IMPORTED && actor != null && actor.admin();
    for (SlugHolder holder : holdersOfKey(name.domain().id(), name.slug())) {
      if (origin == Origin.GENERATED
          || (ForgivingKey.differInScript(holder.slug(), name.slug())
              && (holder.takenDown() || !(adminsImport || mayTakeFrom(holder, link, actor))))) {
        return taken(
            "This looks like someone else's slug in another script. Choose another.", null);
      }
    }
    if (alike.isEmpty() && takesFallbackVisitors(name, link, actor)) {
      return taken(
          "This address leads to someone else's link on the default domain. Choose another slug, or ask an admin.",
          null);
    }
    return (adminsImport
            ? takesVisitors(name, link, actor)
            : takesVisitors(reachedBy(name), name, link, actor))
        ? taken("This path already leads to someone else's link. Choose another slug.", null)
        : Optional.empty();
  }

  /**
   * Whether the link's path reaches another workspace's link without it, as {@code jira/1} reaches
   * {@code jira} if that forwards paths, and {@code menu!} reaches {@code menu}.
   */
  boolean takesVisitors(LinkName name, Link link, @Nullable Actor actor) {
    return takesVisitors(VisitedPath.candidates(name.slug().encoded()), name, link, actor);
  }

  private boolean takesVisitors(
      List<VisitedPath.Candidate> reached, LinkName name, Link link, @Nullable Actor actor) {
    for (VisitedPath.Candidate candidate : reached) {
      List<SlugHolder> holdersOfPrefix =
          holdersOf(name.domain().id(), candidate.slug()).stream()
              .filter(
                  holder ->
                      !holder.slug().lowerCase().equals(name.slug().lowerCase())
                          && (candidate.rest() == null || holder.forwardPath()))
              .toList();
      if (holdersOfPrefix.stream()
          .anyMatch(holder -> holder.takenDown() || !mayTakeFrom(holder, link, actor))) {
        return true;
      }
      if (holdersOfPrefix.stream().anyMatch(holder -> !holder.deleted())) {
        return false;
      }
    }
    return false;
  }

  /** The address may have been printed before its host became a domain. Only an admin can know. */
  private boolean takesFallbackVisitors(LinkName name, Link link, @Nullable Actor actor) {
    return name.domain().settings().fallback()
        && (actor == null || !actor.admin())
        && reachedBy(name).stream()
            .flatMap(
                candidate ->
                    holdersOf(Domain.DEFAULT_ID, candidate.slug()).stream()
                        .filter(holder -> candidate.rest() == null || holder.forwardPath()))
            .anyMatch(holder -> holder.takenDown() || !mayTakeFrom(holder, link, actor));
  }

  private static boolean mayTakeFrom(SlugHolder holder, Link link, @Nullable Actor actor) {
    return Objects.equals(holder.workspaceId(), link.workspaceId())
        || (holder.deleted() && actor != null && actor.admin());
  }

  private List<SlugHolder> holdersOf(LinkName name) {
    return holdersOf(name.domain().id(), name.slug());
  }

  private List<SlugHolder> holdersOf(int domainId, Slug slug) {
    return holders.computeIfAbsent(domainId + "/" + slug.lowerCase(), unused -> new ArrayList<>());
  }

  private List<SlugHolder> holdersOfKey(int domainId, Slug slug) {
    return holdersByKey.computeIfAbsent(
        domainId + "/" + ForgivingKey.of(slug).text(), unused -> new ArrayList<>());
  }

  private static Optional<Creation.Taken> taken(String detail, @Nullable TargetUrl target) {
    return Optional.of(new Creation.Taken(Problem.conflict("slug-taken", "slug", detail), target));
  }
}
