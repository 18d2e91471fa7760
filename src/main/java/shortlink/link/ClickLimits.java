package shortlink.link;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import shortlink.feed.ChangeScope;
import shortlink.link.model.LinkName;
import shortlink.link.write.LinkWrites;
import shortlink.platform.concurrent.Batcher;
import shortlink.platform.concurrent.Bulkheads;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.Problem;

/**
 * The uses of links with {@code maxClicks}. Only PostgreSQL can count them exactly across nodes.
 * The visitors that wait for one link share a transaction, so a viral link holds one connection.
 *
 * <p>A use is never spent on a visitor who gets an error. If a commit fails, the node looks whether
 * it happened after all. If it cannot tell, the visitors get 503 and a job gives their uses back.
 */
@Singleton
public class ClickLimits {
  private static final int FORGOTTEN_PER_STEP = 20_000;

  /** The result of a visitor's attempt to take a use. */
  public enum Use {
    SPENT,
    /** The same page was submitted a moment ago, and that spent the use. */
    REPEATED,
    NONE_LEFT
  }

  private record Visitor(LinkName name, UseRows.Attempt attempt, Runnable countClick) {}

  private record InDoubt(long linkId, List<Visitor> visitors) {}

  private final Database database;
  private final Bulkheads bulkheads;
  private final LinkWrites writes;
  private final UseRows rows = new UseRows();
  private final Batcher<Long, Visitor, Use> batcher;
  private final Queue<InDoubt> inDoubt = new ConcurrentLinkedQueue<>();
  private final Queue<Long> toAnnounce = new ConcurrentLinkedQueue<>();

  @Inject
  ClickLimits(Database database, Bulkheads bulkheads, LinkWrites writes, Scheduler scheduler) {
    this.batcher = new Batcher<>(scheduler.forBatches(), this::spend);
    this.database = database;
    this.bulkheads = bulkheads;
    this.writes = writes;
  }

  /**
   * Takes one use, unless this is a repeat or none is left.
   *
   * @param ticket the same for every submit of one page; null for a visit without a page
   * @param countClick runs once if this try spends a use
   */
  public Use use(LinkName name, long linkId, @Nullable UUID ticket, Runnable countClick) {
    UUID id = UUID.randomUUID();
    var visitor =
        new Visitor(
            name, new UseRows.Attempt(id, Objects.requireNonNullElse(ticket, id)), countClick);
    Bulkheads.Permit permit = enter(linkId);
    try (permit) {
      Use use = Batcher.await(batcher.submit(linkId, visitor));
      if (use == Use.SPENT) {
        countClick.run();
      }
      return use;
    }
  }

  /**
   * A full bulkhead answers 503 and not 429, since a link's visitors are not one caller who could
   * slow down.
   */
  private Bulkheads.Permit enter(long linkId) {
    try {
      return bulkheads.reserve(Workload.LIMITED_LINKS, linkId);
    } catch (Problem full) {
      throw Problem.busy();
    }
  }

  private List<Use> spend(Long linkId, List<Visitor> visitors) {
    var decided = new AtomicReference<UseRows.Spent>();
    UseRows.Spent spent;
    try {
      spent =
          database.transaction(
              Workload.LIMITED_LINKS,
              sql -> decided.updateAndGet(none -> rows.spend(sql, linkId, attempts(visitors))));
    } catch (Problem failure) {
      spent = decided.get();
      if (spent == null) {
        throw failure;
      }
      if (!spent.uses().stream().allMatch(Use.NONE_LEFT::equals)
          && !isCommitted(linkId, visitors)) {
        inDoubt.add(new InDoubt(linkId, visitors));
        throw failure;
      }
    }
    if (spent.tookTheLast()) {
      toAnnounce.add(linkId);
    }
    return spent.uses();
  }

  private boolean isCommitted(long linkId, List<Visitor> visitors) {
    try {
      return database.transaction(
          Workload.LIMITED_LINKS, sql -> rows.exist(sql, linkId, attempts(visitors)));
    } catch (Problem cannotTell) {
      return false;
    }
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofMillis(100), "give-back-uses", this::giveBack);
    scheduler.every(Duration.ofMinutes(1), "forget-uses", this::forget);
  }

  void giveBackAtLast(@Observes @Priority(5) Shutdown shutdown) {
    try {
      giveBack();
    } catch (Problem postgresDown) {
      // The JVM has closed the log handlers by now.
      inDoubt.forEach(
          doubt ->
              System.err.println(
                  doubt.visitors().size()
                      + " uses of "
                      + doubt.visitors().getFirst().name().key()
                      + " may have been spent on visitors who got 503."));
    }
  }

  synchronized void giveBack() {
    writes.inForce(
        scope -> {
          while (!inDoubt.isEmpty()) {
            giveBack(scope, inDoubt.element());
            inDoubt.remove();
          }
          // The cached link says whether it is used up, so that a visit then costs no database
          // call.
          while (!toAnnounce.isEmpty()) {
            writes.transaction(
                scope,
                writer -> {
                  writer.usesChanged(toAnnounce.element());
                  return true;
                });
            toAnnounce.remove();
          }
          return true;
        });
  }

  private void giveBack(ChangeScope scope, InDoubt doubt) {
    List<Visitor> visitors = doubt.visitors();
    List<UUID> kept =
        writes.transaction(
            scope,
            writer -> {
              writer.usesChanged(doubt.linkId());
              return rows.giveBack(writer.sql(), doubt.linkId(), attempts(visitors));
            });
    visitors.stream()
        .filter(visitor -> kept.contains(visitor.attempt().id()))
        .forEach(visitor -> visitor.countClick().run());
  }

  private void forget() {
    int forgotten = FORGOTTEN_PER_STEP;
    while (forgotten == FORGOTTEN_PER_STEP && inDoubt.isEmpty()) {
      forgotten = database.transaction(sql -> rows.forgetSome(sql, FORGOTTEN_PER_STEP));
    }
  }

  private static List<UseRows.Attempt> attempts(List<Visitor> visitors) {
    return visitors.stream().map(Visitor::attempt).toList();
  }
}
