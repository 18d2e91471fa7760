package shortlink.link.write;

import java.util.List;
import shortlink.access.Actor;
import shortlink.link.model.CacheName;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.platform.postgres.Sql;
import shortlink.platform.text.Text;

/** The CDI events of a change to links. */
public sealed interface LinkChange {
  /** What a version did to its link. */
  enum Action {
    CREATED,
    EDITED,
    DELETED,
    RESTORED;

    /** As the history has it. */
    @Override
    public String toString() {
      return Text.word(this);
    }
  }

  /**
   * Fired inside the transaction for every link that it has made or changed, as the link is now.
   */
  record Saved(List<Link> links, Action action, Sql sql) implements LinkChange {}

  /**
   * Fired inside the transaction that erases a link. Whoever keeps a copy of its content removes
   * that.
   *
   * <p>Observers that take a lock which other work needs have the highest {@code @Priority}, so
   * that they hold it briefly and in one order.
   *
   * @param addresses all that it has had
   * @param urls the targets of its first version and of its latest ones
   */
  record Erasing(Link link, List<LinkName> addresses, List<String> urls, Actor actor, Sql sql)
      implements LinkChange {}

  /** Fired last in the transaction, with the names that caches may hold an old answer for. */
  record Committing(List<CacheName> created, List<CacheName> changed, Sql sql)
      implements LinkChange {}

  /** Fired with the same names after the commit, with no connection held. */
  record Committed(List<CacheName> names) implements LinkChange {}
}
