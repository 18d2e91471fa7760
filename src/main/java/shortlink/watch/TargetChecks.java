package shortlink.watch;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.audit.Audit;
import shortlink.link.FetchedLinks;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.search.LinkSearch;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.outbound.Outbound;
import shortlink.platform.outbound.Workers;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.problem.TooManyRequests;
import shortlink.url.TargetUrl;

/** Checks the targets of watched links daily, and those of any link on demand. */
@Singleton
public class TargetChecks {
  /** How long a user's request waits for its check. */
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  private final Database database;
  private final FetchedLinks links;
  private final LinkSearch search;
  private final Pages pages;
  private final Workers daily;

  /**
   * A request thread waits for each of these checks, so their number also limits the waiting
   * requests.
   */
  private final Workers onDemand;

  private final Map<String, LongAdder> checks =
      new ConcurrentHashMap<>(
          Map.of("ok", new LongAdder(), "broken", new LongAdder(), "unknown", new LongAdder()));
  private volatile long broken;

  @Inject
  TargetChecks(
      Database database, FetchedLinks links, LinkSearch search, Pages pages, Scheduler scheduler) {
    this.database = database;
    this.links = links;
    this.search = search;
    this.pages = pages;
    this.daily = new Workers(scheduler, "check", 16);
    this.onDemand = new Workers(scheduler, "check-now", 8);
  }

  /**
   * Checks the link's targets, whether it is watched or not, and returns it with its new health.
   */
  public Link checkNow(Actor actor, LinkName name) {
    actor.requireWrite();
    Link link = search.get(actor, name);
    actor.require(TeamRole.EDITOR, link.workspaceId());
    pages.requireAllowed();
    link.requireNotBanned(actor);
    database.write(sql -> Audit.record(sql, actor, "link.checked", link.name().shortUrl()));
    var done = new CompletableFuture<Boolean>();
    if (!onDemand.start(() -> checkAheadOfQueue(link, done))) {
      throw new TooManyRequests(Outbound.DEADLINE.toSeconds());
    }
    if (!done.completeOnTimeout(false, PATIENCE.toSeconds(), TimeUnit.SECONDS).join()) {
      throw new Problem(
          503,
          "check-unfinished",
          "The check has not finished. Look at the link again in a few minutes.");
    }
    return search.get(actor, name);
  }

  /** This node's checks since it started, by the state in which they left the link. */
  public Map<String, Long> checks() {
    return checks.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, count -> count.getValue().sum()));
  }

  /** How many links were broken a few seconds ago. */
  public long broken() {
    return broken;
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler, Hosts hosts) {
    scheduler.every(
        Duration.ofSeconds(10),
        "count-broken-links",
        () -> broken = database.number("select count(*) from link_check where state = 'broken'"));
    if (pages.allowed()) {
      scheduler.every(
          Duration.ofMillis(250),
          "check-targets",
          () -> FetchQueue.CHECK.dispatch(database, daily, task -> check(task, false)));
      scheduler.every(Duration.ofHours(1), "forget-hosts", hosts::forgetIdle);
    }
  }

  /**
   * Waits for a check of the same link that is under way, since that may have begun before the user
   * mended the page.
   */
  private void checkAheadOfQueue(Link link, CompletableFuture<Boolean> done) {
    try {
      while (!done.isDone()) {
        Optional<FetchQueue.Task> task =
            database.transaction(sql -> FetchQueue.CHECK.takeNow(sql, link));
        if (task.isPresent()) {
          check(task.get(), true);
          done.complete(true);
        } else {
          Pause.of(Duration.ofMillis(200));
        }
      }
    } finally {
      done.complete(false);
    }
  }

  private void check(FetchQueue.Task task, boolean asked) {
    Link link = database.transaction(sql -> links.find(sql, task.linkId())).orElse(null);
    if (link == null || !(asked || link.fields().watch())) {
      finish(task, (sql, now) -> Duration.ZERO);
      return;
    }
    if (!asked && !pages.mayFetchUnasked(link)) {
      finish(
          task,
          (sql, now) -> {
            if (pages.hasEnded(now)) {
              // No visitor reaches its target, and no check would ever clear an old verdict.
              Verdicts.forget(sql, now);
            }
            return now.version() == link.version() ? Duration.ofDays(1) : Duration.ZERO;
          });
      return;
    }
    CheckResult result = requestTargets(link, task);
    finish(
        task,
        (sql, now) ->
            Digests.ofTargets(now).equals(Digests.ofTargets(link))
                ? judge(sql, now, result)
                : Duration.ZERO);
  }

  /** {@code retryAfter} is set if a busy host cut the check short. */
  private record CheckResult(List<Finding> findings, @Nullable Duration retryAfter) {}

  private CheckResult requestTargets(Link link, FetchQueue.Task task) {
    var findings = new ArrayList<Finding>();
    Duration retryAfter = null;
    for (TargetUrl target : link.policy().targets().distinct().toList()) {
      if (!database.transaction(sql -> task.lease().renew(sql))) {
        break;
      }
      boolean template = link.policy().forwardPath();
      try {
        pages
            .fetch(link, target, 0)
            .ifPresent(arrival -> findings.add(Finding.of(target, template, arrival)));
      } catch (Hosts.Busy busy) {
        retryAfter = busy.retryAfter;
      }
    }
    return new CheckResult(findings, retryAfter);
  }

  /** Returns the time until the next check. */
  private Duration judge(Sql sql, Link link, CheckResult result) {
    Duration retryAfter = result.retryAfter();
    if (retryAfter != null
        && result.findings().stream().noneMatch(finding -> finding.kind().fails())) {
      // A target that could not be asked is no reason to drop what is known.
      if (link.health() == null) {
        Verdicts.record(sql, link, List.of());
      }
      return retryAfter.plusMinutes(10);
    }
    Verdict verdict = Verdicts.record(sql, link, result.findings());
    checks.computeIfAbsent(verdict.state(), state -> new LongAdder()).increment();
    return verdict.untilNextCheck();
  }

  /**
   * Ends the lease. {@code outcome} runs with the link locked, as it is by then, and gives the time
   * until its next check.
   */
  private void finish(FetchQueue.Task task, BiFunction<Sql, Link, Duration> outcome) {
    database.write(
        sql -> {
          Optional<Link> link = links.lock(sql, task.linkId());
          if (!task.lease().renew(sql)) {
            return;
          }
          Optional<Duration> wait = link.map(now -> outcome.apply(sql, now));
          if (link.filter(now -> now.fields().watch()).isPresent()) {
            FetchQueue.comeBackIn(sql, task, wait.orElseThrow());
          } else {
            task.lease().delete(sql);
          }
        });
  }
}
