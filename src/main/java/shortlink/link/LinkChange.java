package shortlink.link;

import java.util.List;
import shortlink.access.Actor;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.platform.postgres.Sql;

/** The CDI events of a change to links. */
public sealed interface LinkChange {
  /**
   * Fired inside the transaction: what an observer writes commits with the change.
   *
   * @param created whether the links are all new
   */
  record Committing(List<LinkName> names, boolean created, Sql sql) implements LinkChange {}

  /**
   * Fired inside the transaction for every link that it has made or changed, as the link is now.
   *
   * @param action {@code created}, {@code edited}, {@code deleted} or {@code restored}
   */
  record Saved(List<Link> links, String action, Sql sql) implements LinkChange {}

  /**
   * Fired inside the transaction that erases a link. Whoever keeps a copy of its content removes
   * that.
   *
   * <p>Observers that take a lock which other work needs have the highest {@code @Priority}, so
   * that they hold it briefly and in one order.
   *
   * @param urls the targets of its first version and of its latest ones
   */
  record Erasing(Link link, List<String> urls, Actor actor, Sql sql) implements LinkChange {}

  /** Fired after the commit, with no connection held. */
  record Committed(List<LinkName> names) implements LinkChange {}

  /** Fired once before a change is answered, however many commits it took. */
  record Answering() implements LinkChange {}
}
