package shortlink.link.write;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;

/**
 * Who makes a version.
 *
 * @param actor null for the public
 * @param jobId set if the version is part of a job, whose undo finds it by this
 */
public record Author(@Nullable Actor actor, @Nullable UUID jobId) {
  public Author(@Nullable Actor actor) {
    this(actor, null);
  }
}
