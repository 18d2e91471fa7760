package shortlink.link;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.platform.problem.Problem;
import shortlink.url.TargetUrl;

/** The result of a {@code NewLink}. */
public sealed interface Creation {
  record Created(Link link) implements Creation {}

  /**
   * The slug belongs to another link.
   *
   * @param target that link's, if it has exactly this slug, is not deleted and the actor may see it
   */
  record Taken(Problem problem, @Nullable TargetUrl target) implements Creation {}

  /** An import has found that the link is there already. */
  record Unchanged(LinkName name) implements Creation {}

  /** An import has changed the link that was there. */
  record Updated(LinkName name, List<FieldChange> changes) implements Creation {}

  record Refused(Problem problem) implements Creation {}

  default Link orThrow() {
    return switch (this) {
      case Created created -> created.link();
      case Taken taken -> throw taken.problem();
      case Refused refused -> throw refused.problem();
      default ->
          throw new IllegalStateException("Only an import finds a link unchanged or updates it.");
    };
  }
}
