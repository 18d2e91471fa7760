package shortlink.link.write;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.feed.ChangeScope;
import shortlink.link.model.CacheName;
import shortlink.link.model.KeyName;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.store.LinkRows;
import shortlink.platform.postgres.Sql;

/**
 * The only way to write a link, for the length of one transaction. Each method also records what
 * must go with its write: the version, the event, and the names that caches must forget.
 *
 * <p>Once it has locked a link or a chosen slug, its scope waits for every node even if nothing
 * changes. The request may be the retry of a change whose answer was lost.
 */
public final class LinkWriter {
  /** A scan may have tried a shorter slug before it was drawn. */
  private static final int UNGUESSABLE_LENGTH = 8;

  private final Sql sql;
  private final ChangeScope scope;
  private final LinkRows rows;
  private final Consumer<LinkChange> events;
  private final Set<LinkName> generated = new HashSet<>();
  private final List<CacheName> created = new ArrayList<>();
  private final List<CacheName> changed = new ArrayList<>();

  LinkWriter(Sql sql, ChangeScope scope, LinkRows rows, Consumer<LinkChange> events) {
    this.sql = sql;
    this.scope = scope;
    this.rows = rows;
    this.events = events;
  }

  /** For reading, and for writing other tables in the same transaction. */
  public Sql sql() {
    return sql;
  }

  /** A deleted link too. One that the actor may not see is not found. */
  public Link lock(Actor actor, LinkName name) {
    scope.touchCopies();
    return rows.lock(sql, actor, name)
        .filter(link -> actor.sees(link.workspaceId()))
        .orElseThrow(LinkRows::notFound);
  }

  /** Does not check permissions. Passes over links of which only the slug is left. */
  public List<Link> lock(List<Long> ids) {
    scope.touchCopies();
    return rows.lock(sql, ids);
  }

  /**
   * Holds off every other creator of these slugs, in any letter case. Nobody can have visited a
   * generated one, so no cache needs to hear of it.
   */
  public void lockSlugs(List<LinkName> chosen, List<LinkName> generatedNow) {
    if (!chosen.isEmpty()) {
      scope.touchCopies();
    }
    generatedNow.stream()
        .filter(name -> name.text().length() >= UNGUESSABLE_LENGTH)
        .forEach(generated::add);
    LinkRows.lockSlugs(sql, Stream.concat(chosen.stream(), generatedNow.stream()).toList());
  }

  public void insert(List<Link> links, Author author) {
    List<LinkName> addresses = links.stream().flatMap(link -> link.addresses().stream()).toList();
    LinkTable.insert(sql, links);
    AliasTable.add(sql, links);
    LinkTable.requireDomainsInUse(sql, addresses);
    VersionTable.append(sql, links, LinkChange.Action.CREATED, author);
    addresses.stream().filter(name -> !generated.contains(name)).forEach(created::add);
    events.accept(new LinkChange.Saved(links, LinkChange.Action.CREATED, sql));
  }

  /** The number that this address has had on the link, or else the next one. */
  public int numberFor(Link link, LinkName address) {
    Map<Integer, LinkName> known = rows.addresses(sql, link.id());
    return known.entrySet().stream()
        .filter(entry -> entry.getValue().isSameAddress(address))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(Collections.max(known.keySet()) + 1);
  }

  /** Lets visitors reach these addresses with a typing mistake. */
  public void addForgivingKeys(List<LinkName> addresses) {
    KeyTable.insert(sql, addresses);
    addresses.stream()
        .filter(name -> !generated.contains(name))
        .map(KeyName::of)
        .forEach(created::add);
  }

  /** Stores the next version of locked links. */
  public void update(List<Link> links, LinkChange.Action action, Author author) {
    LinkTable.update(sql, links);
    VersionTable.append(sql, links, action, author);
    announce(links, action);
  }

  /** Stores the next version of a locked link, which has other addresses. */
  public void readdress(Link old, Link next, Author author) {
    update(List.of(next), LinkChange.Action.EDITED, author);
    AliasTable.removeOthers(sql, next);
    AliasTable.add(sql, List.of(next));
    LinkTable.requireDomainsInUse(
        sql, next.addresses().stream().filter(name -> !old.addresses().contains(name)).toList());
    old.addresses().stream().filter(name -> !next.addresses().contains(name)).forEach(changed::add);
  }

  /** Stores a locked link as if its current version had always had these fields. */
  public void amend(Link link) {
    LinkTable.update(sql, List.of(link));
    VersionTable.amend(sql, link);
    announce(List.of(link), LinkChange.Action.EDITED);
  }

  /**
   * Bans locked links or, without a reason, lifts their ban. That makes no version, so that their
   * owner cannot go back to one without it.
   */
  public List<Link> setBan(List<Link> links, @Nullable String reason) {
    List<Long> ids = links.stream().map(Link::id).toList();
    LinkTable.setBan(sql, ids, reason);
    List<Link> saved = rows.withIds(sql, ids);
    announce(saved, LinkChange.Action.EDITED);
    return saved;
  }

  /** For links of which only the slug is left. False if none of that name is banned. */
  public boolean liftBanOfEmptied(LinkName name) {
    List<Long> lifted = LinkTable.liftBanOfEmptied(sql, name);
    lifted.forEach(this::outdate);
    return !lifted.isEmpty();
  }

  /** Leaves only the slug of a locked link, which nobody can use again, and whose it was. */
  public void erase(Link link, Actor actor) {
    List<LinkName> addresses = List.copyOf(rows.addresses(sql, link.id()).values());
    events.accept(
        new LinkChange.Erasing(link, addresses, VersionTable.urlsOf(sql, link), actor, sql));
    LinkTable.markErased(sql, link.id());
    empty(List.of(link.id()));
    changed.addAll(link.addresses());
  }

  /**
   * Takes the content, the history and the statistics of locked, deleted links. No visit changes.
   */
  public void empty(List<Long> ids) {
    VersionTable.deleteAll(sql, ids);
    LinkTable.empty(sql, ids);
  }

  /** Only the slug and the owner are left of these links, so they get no version. */
  public void handOverEmptied(List<Long> ids, long fromUserId, long toUserId) {
    LinkTable.handOverEmptied(sql, ids, fromUserId, toUserId);
  }

  /** For links that a migration has left without a search text. No visit changes. */
  public void indexForSearch(List<Long> ids) {
    LinkTable.writeSearchText(sql, rows.lock(sql, ids));
  }

  /** The link's count of uses has reached its limit, or has fallen below it again. */
  public void usesChanged(long linkId) {
    outdate(linkId);
  }

  private void outdate(long linkId) {
    changed.addAll(rows.addresses(sql, linkId).values());
  }

  private void announce(List<Link> links, LinkChange.Action action) {
    links.forEach(link -> changed.addAll(link.addresses()));
    events.accept(new LinkChange.Saved(links, action, sql));
  }

  /** Returns the names that caches must forget. */
  List<CacheName> finish() {
    List<CacheName> outdated = Stream.concat(created.stream(), changed.stream()).toList();
    if (!outdated.isEmpty()) {
      scope.touchCopies();
      events.accept(new LinkChange.Committing(created, changed, sql));
    }
    return outdated;
  }
}
