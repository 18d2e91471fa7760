package shortlink.link;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.link.model.Alias;
import shortlink.link.model.Aliases;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.model.LinkName;
import shortlink.link.model.SlugHolder;
import shortlink.link.store.ExternalIds;
import shortlink.link.store.LinkRows;
import shortlink.link.write.Author;
import shortlink.link.write.LinkWriter;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.url.ForgivingKey;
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

  private final LinkWriter writer;
  private final Chains chains;
  private final ExternalIds externalIds = new ExternalIds();
  private final @Nullable Actor actor;
  private final Instant now;
  private final Function<NewLink, Slug> codes;
  private final Map<Integer, Slug> drawn;
  private final Owners owners;
  private final SlugClaims claims = new SlugClaims();
  private final List<Link> accepted = new ArrayList<>();

  private final List<LinkName> toForgive = new ArrayList<>();
  private List<Checked> requests = List.of();
  private Iterator<Long> ids = Collections.emptyIterator();
  private boolean collided;

  /**
   * @param actor null for the public
   * @param drawn generated slugs by request index. A retry keeps them, so only those that collided
   *     are drawn again.
   */
  LinkCreator(
      LinkWriter writer,
      Chains chains,
      @Nullable Actor actor,
      Instant now,
      Function<NewLink, Slug> codes,
      Map<Integer, Slug> drawn) {
    this.writer = writer;
    this.chains = chains;
    this.actor = actor;
    this.now = now;
    this.codes = codes;
    this.drawn = drawn;
    this.owners = new Owners(writer.sql(), actor);
  }

  public Sql sql() {
    return writer.sql();
  }

  /** Locks the requests' slugs. {@code alsoTaken} count as links, though the table lacks them. */
  public void claim(List<Checked> batch, List<SlugHolder> alsoTaken) {
    requests = batch;
    var chosen = new ArrayList<LinkName>();
    var generated = new ArrayList<LinkName>();
    int links = 0;
    for (int index = 0; index < batch.size(); index++) {
      // A lock or an id counts as a write, which a request that is refused already must not make.
      if (batch.get(index).fields() != null) {
        (batch.get(index).link().slug() == null ? generated : chosen).add(nameAt(index));
        batch.get(index).link().aliases().forEach(alias -> chosen.add(alias.name()));
        links++;
      }
    }
    writer.lockSlugs(chosen, generated);
    Sql sql = writer.sql();
    claims.load(sql, Stream.concat(chosen.stream(), generated.stream()).toList());
    alsoTaken.forEach(claims::add);
    externalIds.lock(
        sql,
        batch.stream()
            .flatMap(
                request ->
                    Optional.ofNullable(request.fields()).map(LinkFields::externalId).stream())
            .toList());
    ids = LinkRows.newIds(sql, links).iterator();
  }

  /**
   * A link that answers a request in place of a new one. Another request may have made it just now.
   */
  Optional<Link> existing(long id) {
    return writer.lock(List.of(id)).stream().findFirst();
  }

  /** What becomes of the request at that index. */
  public Creation decide(int index) {
    Checked checked = requests.get(index);
    NewLink request = checked.link();
    if (checked.fields() == null) {
      return new Creation.Refused(Objects.requireNonNull(checked.refusal()));
    }
    try {
      LinkName name = nameAt(index);
      NewLink.Past past = Objects.requireNonNullElse(request.past(), new NewLink.Past(null, 0, 0));
      Aliases aliases = Aliases.NONE;
      for (Alias alias : request.aliases()) {
        aliases = aliases.with(alias);
      }
      var link =
          new Link(
              ids.next(),
              name,
              aliases,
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
      Optional<Creation.Taken> taken = claims.claim(name, link, actor, request.origin());
      if (taken.isPresent()) {
        collided |= drawn.remove(index) != null;
        return taken.get();
      }
      request.aliases().forEach(alias -> claimAlias(link, alias.name()));
      externalIds.requireFree(link);
      chains.checkNew(link);
      externalIds.add(link);
      accepted.add(link);
      for (LinkName address : link.addresses()) {
        claims.add(SlugHolder.of(link, address));
        if (request.past() == null || !ForgivingKey.looksRandom(address.slug())) {
          toForgive.add(address);
        }
      }

      return new Creation.Created(link);
    } catch (Problem refusal) {
      if (refusal.isUnavailable()) {
        throw refusal;
      }
      return new Creation.Refused(refusal);
    }
  }

  private void claimAlias(Link link, LinkName alias) {
    owners.open(alias.domain(), link.ownership());
    claims
        .claim(alias, link, actor, SlugClaims.Origin.IMPORTED)
        .ifPresent(
            taken -> {
              throw Problem.conflict(
                  "slug-taken", "aliases", alias.slug() + ": " + taken.problem().detail());
            });
  }

  /** Stores the links that were accepted. */
  public void save() {
    if (!accepted.isEmpty()) {
      writer.insert(accepted, new Author(actor));
      writer.addForgivingKeys(toForgive);
    }
  }

  void requireNoCollision() {
    if (collided) {
      throw new Collision();
    }
  }

  private LinkName nameAt(int index) {
    NewLink request = requests.get(index).link();
    Slug slug = request.slug();
    return new LinkName(
        request.domain(),
        slug != null ? slug : drawn.computeIfAbsent(index, none -> codes.apply(request)));
  }
}
