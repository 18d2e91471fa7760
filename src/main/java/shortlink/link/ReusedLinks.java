package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.domain.Domains;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.store.LinkRows;
import shortlink.link.store.SameLinks;
import shortlink.platform.postgres.Sql;
import shortlink.url.Slug;

/**
 * Makes a link only if the actor's workspace has none like it, also when two such requests race.
 */
@Singleton
public class ReusedLinks {
  private final Links links;
  private final LinkRows rows;
  private final Domains domains;

  @Inject
  ReusedLinks(Links links, LinkRows rows, Domains domains) {
    this.links = links;
    this.rows = rows;
    this.domains = domains;
  }

  /**
   * {@link SameLinks} says which links are alike.
   *
   * @param request for the workspace that the actor's links go to unless a team is named
   * @param requiredSlug the slug that a found link must have, or null for any
   */
  public Link findOrCreate(Actor actor, NewLink request, @Nullable Slug requiredSlug) {
    LinkCreator.Checked checked = links.check(request);
    LinkFields fields = checked.fields();
    if (fields == null) {
      throw Objects.requireNonNull(checked.refusal());
    }
    long workspaceId = Objects.requireNonNullElse(actor.keyTeamId(), actor.userId());
    actor.require(TeamRole.EDITOR, workspaceId);
    Supplier<Link> answer =
        links.createMany(
            actor,
            creator -> {
              Sql sql = creator.sql();
              Optional<Link> found =
                  SameLinks.lockAndFind(
                          sql, workspaceId, request.domain(), requiredSlug, fields, domains)
                      .flatMap(id -> rows.withIds(sql, List.of(id)).stream().findFirst());
              if (found.isPresent()) {
                return found::get;
              }
              creator.claim(List.of(checked), List.of());
              Creation creation = creator.decide(0);
              creator.save();
              return creation::orThrow;
            });
    if (request.slug() != null) {
      // Also for a link that was found, since another request may have made it just now.
      links.awaitEveryNode();
    }
    return answer.get();
  }
}
