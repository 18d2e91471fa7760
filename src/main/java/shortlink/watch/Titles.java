package shortlink.watch;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.link.FetchedLinks;
import shortlink.link.model.Link;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.outbound.Exchange;
import shortlink.platform.outbound.Workers;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.Problem;

/**
 * Gives a link without a title its page's, in the background. A page that yields none costs the
 * link nothing.
 */
@Singleton
public class Titles {
  private final Database database;
  private final FetchedLinks links;
  private final Pages pages;

  /** Few, since a parsed page takes many times its size. */
  private final Workers workers;

  @Inject
  Titles(Database database, FetchedLinks links, Pages pages, Scheduler scheduler) {
    this.database = database;
    this.links = links;
    this.pages = pages;
    this.workers = new Workers(scheduler, "title", 4);
  }

  /** Refuses while {@code SHORTLINK_FETCH_TARGETS} is off. Call it before the link is made. */
  public void requireAllowed() {
    pages.requireAllowed();
  }

  /**
   * Queues the fetch, unless fetching is off or the link has a title.
   *
   * @param asked whether the user asked for it. If not, a link with a password or a click limit is
   *     left alone.
   */
  public void request(Actor actor, Link link, boolean asked) {
    actor.requireWrite();
    actor.require(TeamRole.EDITOR, link.workspaceId());
    if (pages.allowed() && wantsTitle(link, asked)) {
      try {
        database.write(sql -> FetchQueue.TITLE.add(sql, List.of(link), asked));
      } catch (Problem notQueued) {
        // The link exists by now, and an error would have its maker make it again.
      }
    }
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    if (pages.allowed()) {
      scheduler.every(
          Duration.ofMillis(250),
          "fetch-titles",
          () -> FetchQueue.TITLE.dispatch(database, workers, this::fetch));
    }
  }

  private void fetch(FetchQueue.Task task) {
    Optional<Link> link =
        database
            .transaction(sql -> links.find(sql, task.linkId()))
            .filter(found -> wantsTitle(found, task.asked()));
    try {
      link.ifPresent(found -> titleOf(found).ifPresent(title -> links.fillTitle(found, title)));
    } catch (Hosts.Busy busy) {
      database.write(sql -> FetchQueue.comeBackIn(sql, task, busy.retryAfter));
      return;
    }
    database.write(sql -> task.lease().delete(sql));
  }

  private Optional<String> titleOf(Link link) {
    return pages
        .fetch(link, link.policy().targetUrl(), PageTitle.MOST_BYTES)
        .flatMap(
            arrival ->
                arrival.exchange() instanceof Exchange.Answer page
                    ? PageTitle.of(page, arrival.redirectedTo())
                    : Optional.empty());
  }

  private boolean wantsTitle(Link link, boolean asked) {
    return link.fields().title() == null
        && !link.isBanned()
        && (asked || pages.mayFetchUnasked(link));
  }
}
