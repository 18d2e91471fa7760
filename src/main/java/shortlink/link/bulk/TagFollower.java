package shortlink.link.bulk;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.platform.postgres.Sql;

/** A shared report or a subscription that picks its links by a tag. */
public interface TagFollower {
  /** Finds one kind of follower. */
  interface Source {
    /** Locks them. They are named as far as the actor may know them. */
    List<TagFollower> of(Sql sql, Actor actor, String tag);

    /** Every link of a rename now has the new name. */
    default void renamed(Sql sql, String from, String to) {}
  }

  /** Such as "a subscription of anna". */
  String name();

  /** Null stands for the public's links. */
  boolean covers(@Nullable Long workspaceId);

  /**
   * Whether the actor's change decides its tag. False if it is meant for far more links than the
   * actor's, even if those are its only ones now.
   */
  boolean isUpToTheActor();

  /** The tag goes from these workspaces, while others that it covers keep it. */
  void lose(List<Long> workspaceIds);

  /** Called just before the links get the new name. */
  void follow(String newName);

  void end();
}
