package shortlink.link;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.model.LinkName;
import shortlink.link.model.SlugHolder;
import shortlink.link.store.ExternalIds;
import shortlink.link.store.LinkRows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;

/**
 * Makes new links within one transaction: {@link #claim}, then {@link #decide} for each, then
 * {@link #save}.
 */
public final class LinkCreator {
  /** A request with its fields, or with the reason why no link can have them. */
  public record Checked(NewLink link, @Nullable LinkFields fields, @Nullable Problem refusal) {
    public Optional<TargetUrl> target() {
      return Optional.ofNullable(fields).map(found -> found.policy().targetUrl());
    }
  }

  /**
   * A generated slug was taken. The transaction starts over, so that it takes its locks in order.
   */
  static final class Collision extends RuntimeException {}

  private final Sql sql;
  private final LinkVersions versions;
  private final Chains chains;
  private final ExternalIds externalIds = new ExternalIds();
  private final @Nullable Actor actor;
  private final Instant now;
  private final Supplier<Slug> codes;
  private final Map<Integer, Slug> drawn;
  private final Owners owners;
  private final SlugClaims claims = new SlugClaims();
  private final List<Link> accepted = new ArrayList<>();
  private final List<LinkName> chosen = new ArrayList<>();
  private List<Checked> requests = List.of();
  private List<Long> ids = List.of();
  private boolean collided;
  private boolean saved;

  /**
   * @param actor null for the public
   * @param drawn the generated slugs that have not collided, by place, which outlast a new start
   */
  LinkCreator(
      Sql sql,
      LinkVersions versions,
      @Nullable Actor actor,
      Instant now,
      Supplier<Slug> codes,
      Map<Integer, Slug> drawn) {
    this.sql = sql;
    this.versions = versions;
    this.chains = versions.chains(sql);
    this.actor = actor;
    this.now = now;
    this.codes = codes;
    this.drawn = drawn;
    this.owners = new Owners(sql, actor);
  }

  public Sql sql() {
    return sql;
  }

  /** Locks the requests' slugs. {@code alsoTaken} count as links, though the table lacks them. */
  public void claim(List<Checked> batch, List<SlugHolder> alsoTaken) {
    requests = batch;
    claims.lock(sql, IntStream.range(0, batch.size()).mapToObj(this::nameAt).toList());
    alsoTaken.forEach(claims::add);
    externalIds.lock(
        sql,
        batch.stream()
            .flatMap(
                request ->
                    Optional.ofNullable(request.fields()).map(LinkFields::externalId).stream())
            .toList());
    ids = LinkRows.newIds(sql, batch.size());
  }

  /** What becomes of the request at that place. */
  public Creation decide(int place) {
    Checked checked = requests.get(place);
    NewLink request = checked.link();
    if (checked.fields() == null) {
      return new Creation.Refused(Objects.requireNonNull(checked.refusal()));
    }
    try {
      LinkName name = nameAt(place);
      NewLink.Past past = Objects.requireNonNullElse(request.past(), new NewLink.Past(null, 0, 0));
      var link =
          new Link(
              ids.get(place),
              name,
              owners.ofNew(request.fields(), name.domain()),
              checked.fields(),
              new Link.Clicks(past.clicks(), past.botClicks(), past.clicks(), past.clicks(), null),
              new Link.Revision(
                  claims.firstVersion(name),
                  Objects.requireNonNullElse(past.createdAt(), now),
                  now,
                  null),
              null,
              null);
      // An import knows a link again by its slug, and anyone else by its external id.
      if (request.past() == null) {
        externalIds.requireFree(link);
      }
      Optional<Creation.Taken> taken = claims.claim(link, actor, request);
      if (taken.isPresent()) {
        collided |= drawn.remove(place) != null;
        return taken.get();
      }
      externalIds.requireFree(link);
      chains.checkNew(link);
      claims.add(SlugHolder.of(link));
      externalIds.add(link);
      accepted.add(link);
      if (request.slug() != null) {
        chosen.add(name);
      }
      return new Creation.Created(link);
    } catch (Problem refusal) {
      if (refusal.isUnavailable()) {
        throw refusal;
      }
      return new Creation.Refused(refusal);
    }
  }

  /** Stores the links that were accepted. */
  public void save() {
    saved = !accepted.isEmpty();
    if (saved) {
      versions.insert(sql, accepted, actor);
    }
  }

  /** Returns the names to evict. Nobody can have visited a slug that was drawn just now. */
  List<LinkName> finish() {
    if (collided) {
      throw new Collision();
    }
    return saved ? chosen : List.of();
  }

  private LinkName nameAt(int place) {
    NewLink request = requests.get(place).link();
    Slug slug = request.slug();
    return new LinkName(
        request.domain(), slug != null ? slug : drawn.computeIfAbsent(place, none -> codes.get()));
  }
}
