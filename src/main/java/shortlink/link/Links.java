package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.audit.Audit;
import shortlink.domain.Domain;
import shortlink.feed.ChangeScope;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.write.Author;
import shortlink.link.write.LinkChange;
import shortlink.link.write.LinkWrites;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.url.Slug;

/**
 * Makes links and changes single ones, for the API and the dashboard alike, so that neither can
 * forget validation, permission or history. When a method returns, no visitor to any node gets the
 * old answer any more. {@code BulkChanges} does the same for many links.
 */
@Singleton
public class Links {
  private static final int MAX_DRAWS = 10;

  /** What {@link #put} has made or replaced. */
  public record Put(Link link, boolean created) {}

  private final LinkWrites writes;
  private final LinkVersions versions;
  private final TargetPolicy targetPolicy;
  private final Function<NewLink, Slug> codes;

  @Inject
  Links(LinkWrites writes, LinkVersions versions, TargetPolicy targetPolicy, Settings settings) {
    this(
        writes,
        versions,
        targetPolicy,
        request ->
            Slug.random(Objects.requireNonNullElse(request.slugLength(), settings.slugLength)));
  }

  Links(
      LinkWrites writes,
      LinkVersions versions,
      TargetPolicy targetPolicy,
      Function<NewLink, Slug> codes) {
    this.writes = writes;
    this.versions = versions;
    this.targetPolicy = targetPolicy;
    this.codes = codes;
  }

  public Link create(Actor actor, NewLink link) {
    actor.requireWrite();
    return createAll(actor, List.of(link), sql -> {}).getFirst().orThrow();
  }

  /** For someone who is not signed in: a generated slug, a target and no owner. */
  public Link createForPublic(Domain domain, String targetUrl) {
    return createAll(
            null,
            List.of(new NewLink(domain, null, new LinkEdit().targetUrl(targetUrl))),
            sql -> {})
        .getFirst()
        .orThrow();
  }

  /**
   * One result for each request, in order, from one transaction. A refused request stops no other.
   */
  public List<Creation> createAll(Actor actor, List<NewLink> links) {
    actor.requireWrite();
    return createAll(
        actor,
        links,
        sql -> Audit.record(sql, actor, "bulk.create", "links", Map.of("items", links.size())));
  }

  /** Checks what can be checked without the database, so that no transaction has to wait for it. */
  public LinkCreator.Checked check(NewLink link) {
    try {
      return new LinkCreator.Checked(link, link.fields().applyTo(null, targetPolicy), null);
    } catch (Problem refusal) {
      return new LinkCreator.Checked(link, null, refusal);
    }
  }

  /** Runs one of the scope's transactions, which may make links. */
  public <T> T createMany(ChangeScope scope, Actor actor, Function<LinkCreator, T> work) {
    actor.requireWrite();
    return creating(scope, actor, work);
  }

  /** With {@code expectedVersion}, fails unless the link is still at that version. */
  public Link update(Actor actor, LinkName name, LinkEdit edit, @Nullable Integer expectedVersion) {
    return change(
        actor,
        name,
        LinkChange.Action.EDITED,
        (sql, link) -> {
          link.requireNotBanned(actor);
          return versions.edited(live(link, expectedVersion), edit, new Owners(sql, actor));
        });
  }

  /**
   * Applies the edit to the link of that name or, if there is none, makes one with it. With {@code
   * expectedVersion} the link must exist.
   */
  public Put put(Actor actor, LinkName name, LinkEdit edit, @Nullable Integer expectedVersion) {
    Optional<Put> replaced = replace(actor, name, edit, expectedVersion);
    if (replaced.isPresent()) {
      return replaced.get();
    }
    if (expectedVersion != null) {
      throw new Problem(412, "version-conflict", "This link does not exist, or no longer.");
    }
    Creation made =
        createAll(actor, List.of(new NewLink(name.domain(), name.slug(), edit)), sql -> {})
            .getFirst();
    // Another request may have made it in between.
    return made instanceof Creation.Created(Link link)
        ? new Put(link, true)
        : replace(actor, name, edit, null).orElseGet(() -> new Put(made.orThrow(), true));
  }

  public void delete(Actor actor, LinkName name, @Nullable Integer expectedVersion) {
    change(
        actor,
        name,
        LinkChange.Action.DELETED,
        (sql, link) -> live(link.requireNamed(name), expectedVersion).deleted(versions.now()));
  }

  /** Brings a deleted link back as it was. */
  public Link undelete(Actor actor, LinkName name) {
    return change(
        actor, name, LinkChange.Action.RESTORED, (sql, link) -> versions.undeleted(link, actor));
  }

  /** Makes a new version with the fields of an old one. This also brings back a deleted link. */
  public Link restore(Actor actor, LinkName name, int version, @Nullable Integer expectedVersion) {
    return change(
        actor,
        name,
        LinkChange.Action.RESTORED,
        (sql, link) -> {
          link.requireNotBanned(actor);
          expect(link, expectedVersion);
          return link.restored(
              History.editBackTo(sql, link, version).applyTo(link.fields(), targetPolicy),
              versions.now());
        });
  }

  /** Empty if the actor sees no live link there. */
  private Optional<Put> replace(
      Actor actor, LinkName name, LinkEdit edit, @Nullable Integer expectedVersion) {
    try {
      Link next =
          change(
              actor,
              name,
              LinkChange.Action.EDITED,
              (sql, link) -> {
                live(link, expectedVersion).requireNamed(name).requireNotBanned(actor);
                return versions.edited(link, edit, new Owners(sql, actor));
              });
      return Optional.of(new Put(next, false));
    } catch (Problem refusal) {
      if (refusal.status() != 404) {
        throw refusal;
      }
      return Optional.empty();
    }
  }

  private List<Creation> createAll(
      @Nullable Actor actor, List<NewLink> links, Consumer<Sql> audit) {
    List<LinkCreator.Checked> checked = links.stream().map(this::check).toList();
    return writes.inForce(
        scope ->
            creating(
                scope,
                actor,
                creator -> {
                  creator.claim(checked, List.of());
                  List<Creation> decided =
                      IntStream.range(0, checked.size()).mapToObj(creator::decide).toList();
                  creator.save();
                  audit.accept(creator.sql());
                  return decided;
                }));
  }

  private <T> T creating(ChangeScope scope, @Nullable Actor actor, Function<LinkCreator, T> work) {
    var drawn = new HashMap<Integer, Slug>();
    for (int draw = 0; draw < MAX_DRAWS; draw++) {
      try {
        return writes.transaction(
            scope,
            writer -> {
              var creator =
                  new LinkCreator(
                      writer, versions.chains(writer.sql()), actor, versions.now(), codes, drawn);
              T result = work.apply(creator);
              creator.requireNoCollision();
              return result;
            });
      } catch (LinkCreator.Collision collision) {
        // The next round draws those slugs again.
      }
    }
    throw Problem.conflict(
        "slug-taken",
        "slugLength",
        "Too many slugs of this length are taken. Use a greater length.");
  }

  private Link change(
      Actor actor, LinkName name, LinkChange.Action action, BiFunction<Sql, Link, Link> change) {
    actor.requireWrite();
    return writes.transaction(
        writer -> {
          Link old = writer.lock(actor, name);
          actor.require(TeamRole.EDITOR, old.workspaceId());
          Link next = change.apply(writer.sql(), old);
          versions.save(
              writer, List.of(new LinkVersions.Step(old, next)), action, new Author(actor));
          return next;
        });
  }

  static Link live(Link link, @Nullable Integer expectedVersion) {
    if (link.isDeleted()) {
      throw new Problem(
          404, "not-found", "This link is deleted. Restore it from its history first.");
    }
    expect(link, expectedVersion);
    return link;
  }

  private static void expect(Link link, @Nullable Integer version) {
    if (version != null && version != link.version()) {
      throw new Problem(
          412,
          "version-conflict",
          "The link has changed since you read it and is now at version "
              + link.version()
              + ". Read it again.");
    }
  }
}
