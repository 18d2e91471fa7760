package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.link.model.Alias;
import shortlink.link.model.Aliases;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.write.Author;
import shortlink.link.write.LinkWriter;
import shortlink.link.write.LinkWrites;
import shortlink.platform.problem.Problem;

/**
 * Gives a link more addresses, or another name. Each change is a version, and is in force on every
 * node when its method returns.
 */
@Singleton
public class AddressEdits {
  private final LinkWrites writes;
  private final LinkVersions versions;

  @Inject
  AddressEdits(LinkWrites writes, LinkVersions versions) {
    this.writes = writes;
    this.versions = versions;
  }

  public Link addAlias(Actor actor, LinkName name, LinkName address, @Nullable String typedLabel) {
    String label = Alias.checkedLabel(typedLabel);
    return change(
        actor,
        name,
        List.of(address),
        (writer, link) ->
            with(
                link,
                link.aliases()
                    .with(new Alias(claim(writer, actor, link, address), address, label))));
  }

  public Link relabel(Actor actor, LinkName name, LinkName address, @Nullable String typedLabel) {
    String label = Alias.checkedLabel(typedLabel);
    return change(
        actor,
        name,
        List.of(),
        (writer, link) ->
            with(
                link,
                link.aliases().with(new Alias(alias(link, address).number(), address, label))));
  }

  /** The address then answers 404, and stays with the link's workspace. */
  public Link retire(Actor actor, LinkName name, LinkName address) {
    return change(
        actor,
        name,
        List.of(),
        (writer, link) -> with(link, link.aliases().without(alias(link, address))));
  }

  /** The new name may be one of the link's aliases. The old one becomes an alias. */
  public Link rename(Actor actor, LinkName name, LinkName address) {
    return change(
        actor,
        name,
        List.of(address),
        (writer, link) -> {
          if (link.name().isSameAddress(address)) {
            return link;
          }
          Alias chosen =
              link.aliases()
                  .find(address)
                  .orElseGet(() -> new Alias(claim(writer, actor, link, address), address, null));
          return link.readdressed(
              address, link.aliases().renamed(link.name(), chosen), versions.now());
        });
  }

  private Link change(
      Actor actor,
      LinkName name,
      List<LinkName> wanted,
      BiFunction<LinkWriter, Link, Link> change) {
    actor.requireWrite();
    return writes.transaction(
        writer -> {
          writer.lockSlugs(wanted, List.of());
          Link old = Links.live(writer.lock(actor, name), null);
          actor.require(TeamRole.EDITOR, old.workspaceId());
          old.requireNotBanned(actor);
          Link next = change.apply(writer, old);
          if (next.version() != old.version()) {
            writer.readdress(old, next, new Author(actor));
          }
          if (next.addresses().size() > old.addresses().size()) {
            versions.chains(writer.sql()).check(next);
          }
          return next;
        });
  }

  private Link with(Link link, Aliases aliases) {
    return aliases.equals(link.aliases())
        ? link
        : link.readdressed(link.name(), aliases, versions.now());
  }

  /** Takes an address that is new to the link, and returns its number. */
  private static int claim(LinkWriter writer, Actor actor, Link link, LinkName address) {
    new Owners(writer.sql(), actor).open(address.domain(), link.ownership());
    var claims = new SlugClaims();
    claims.load(writer.sql(), List.of(address));
    claims.claim(address, link, actor, SlugClaims.Origin.CHOSEN).ifPresent(Creation::orThrow);
    writer.addForgivingKeys(List.of(address));
    return writer.numberFor(link, address);
  }

  private static Alias alias(Link link, LinkName address) {
    return link.aliases()
        .find(address)
        .orElseThrow(() -> Problem.notFound("This link has no such alias."));
  }
}
