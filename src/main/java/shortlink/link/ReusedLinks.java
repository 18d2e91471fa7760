package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.store.SameLinks;
import shortlink.link.write.LinkWrites;
import shortlink.url.Slug;

/**
 * Makes a link only if the actor's workspace has none like it, also when two such requests race.
 */
@Singleton
public class ReusedLinks {
  private final Links links;
  private final LinkWrites writes;

  @Inject
  ReusedLinks(Links links, LinkWrites writes) {
    this.links = links;
    this.writes = writes;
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

    return writes
        .inForce(
            scope ->
                links.createMany(
                    scope,
                    actor,
                    creator -> {
                      Optional<Link> found =
                          SameLinks.lockAndFind(
                                  creator.sql(),
                                  workspaceId,
                                  request.domain(),
                                  requiredSlug,
                                  fields)
                              .flatMap(creator::existing);
                      if (found.isPresent()) {
                        return new Creation.Created(found.get());
                      }
                      creator.claim(List.of(checked), List.of());
                      Creation creation = creator.decide(0);
                      creator.save();
                      return creation;
                    }))
        .orThrow();
  }
}
