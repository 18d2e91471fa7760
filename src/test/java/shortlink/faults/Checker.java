package shortlink.faults;

import static java.util.stream.Collectors.groupingBy;

import jakarta.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import shortlink.faults.Recording.Edit;
import shortlink.faults.Recording.Visit;
import shortlink.testing.WildFly;

/**
 * Holds a recording against the promises Fresh, Up and Counted once, which covers events too. It
 * knows nothing of how they are kept.
 */
final class Checker {

  private static final long LOST_BY_A_KILL = Duration.ofMillis(500).toNanos();

  private static final long TO_BE_CACHED_AGAIN = Duration.ofSeconds(1).toNanos();

  /** What the manual promises a visitor, even as a store freezes. */
  static final Duration LONGEST_VISIT = Duration.ofSeconds(2);

  private final Recording recording;
  private final Map<String, List<Edit>> editsBySlug;

  Checker(Recording recording) {
    this.recording = recording;
    this.editsBySlug = recording.edits.stream().collect(groupingBy(Edit::slug));
  }

  /** Each begins with the promise broken. */
  List<String> violations() {
    var found = new ArrayList<String>();
    for (Visit visit : recording.visits) {
      if (visit.status() == 302 ? isStale(visit) : !mayFail(visit)) {
        found.add(
            visit.status() == 302 ? "Fresh: " + visit + " after " + missed(visit) : "Up: " + visit);
      } else if (visit.ended() - visit.began() > LONGEST_VISIT.toNanos() + paused(visit)
          && !(WildFly.CHOSEN && isAway(visit.node(), visit.began(), visit.ended()))) {
        found.add("Up: slow " + visit);
      }
    }
    recording.roots.stream()
        .filter(
            root ->
                !Objects.equals(root.expected(), root.location())
                    && !mayBeStale(root.node(), root.began())
                    && !isRefusedByWildFly(root))
        .forEach(root -> found.add("Fresh: " + root));
    recording.edits.stream()
        .filter(edit -> edit.status() != 200 && !mayFail(edit))
        .forEach(edit -> found.add("Up: " + edit));
    recording.visits.stream()
        .collect(groupingBy(Visit::slug))
        .forEach((slug, visits) -> checkClicks(slug, visits, found));
    checkEvents(found);
    return found;
  }

  /** Visits that got an old version from a node that did not yet know that it was cut off. */
  long excusedLags() {
    return recording.visits.stream()
        .filter(visit -> visit.status() == 302 && !missed(visit).isEmpty() && !isStale(visit))
        .count();
  }

  private long paused(Visit visit) {
    return recording.pauses.stream()
        .filter(pause -> pause.overlaps(visit.began(), visit.ended()))
        .mapToLong(pause -> pause.to() - pause.from())
        .sum();
  }

  private List<Edit> missed(Visit visit) {
    return edits(visit.slug()).stream()
        .filter(
            edit ->
                edit.status() == 200
                    && edit.ended() < visit.began()
                    && edit.version() > visit.version())
        .toList();
  }

  private boolean isStale(Visit visit) {
    return !missed(visit).isEmpty() && !mayBeStale(visit.node(), visit.began());
  }

  /** The one exception to Fresh. Nothing that Redis does is one. */
  private boolean mayBeStale(int node, long began) {
    return recording.isolations.stream()
        .anyMatch(
            alone ->
                alone.node() == node && began >= alone.span().from() && began <= alone.learned());
  }

  private boolean isIsolated(int node, long began, long ended) {
    return recording.isolations.stream()
        .anyMatch(alone -> alone.node() == node && alone.span().overlaps(began, ended));
  }

  /** Without PostgreSQL, a link may fail only if an edit may have taken it out of the cache. */
  private boolean mayFail(Visit visit) {
    if (isRefusedByTheServer(visit.status())
        && isAway(visit.node(), visit.began(), visit.ended())) {
      return true;
    }
    if (visit.status() == 503 && isIsolated(visit.node(), visit.began(), visit.ended())) {
      return true;
    }
    return visit.status() == 503
        && recording.postgresAway.stream()
            .filter(away -> away.overlaps(visit.began(), visit.ended()))
            .anyMatch(away -> mayBeEvicted(visit, away));
  }

  /** An edit that got 503 counts too, since it may commit as PostgreSQL returns. */
  private boolean mayBeEvicted(Visit visit, Recording.Span outage) {
    return edits(visit.slug()).stream()
        .anyMatch(
            edit ->
                edit.began() <= visit.ended()
                    && edit.ended() >= outage.from() - TO_BE_CACHED_AGAIN);
  }

  private boolean mayFail(Edit edit) {
    // A transaction that was cut off half-way keeps its row locked against the other node too.
    if (edit.status() == 503
        && recording.isolations.stream()
            .anyMatch(alone -> alone.span().overlaps(edit.began(), edit.ended()))) {
      return true;
    }
    if (isRefusedByTheServer(edit.status()) && isAway(edit.node(), edit.began(), edit.ended())) {
      return true;
    }
    return edit.status() == 503
        && recording.postgresAway.stream()
            .anyMatch(away -> away.overlaps(edit.began(), edit.ended()));
  }

  /**
   * While it starts or stops, Payara Micro has its port shut. WildFly holds requests or gives
   * errors of its own, so the manual has it taken out of nginx first.
   */
  private static boolean isRefusedByTheServer(int status) {
    return status == Recording.NO_ANSWER || WildFly.CHOSEN;
  }

  private boolean isRefusedByWildFly(Recording.Root root) {
    return WildFly.CHOSEN
        && root.location() == null
        && isAway(root.node(), root.began(), root.began());
  }

  private boolean isAway(int node, long began, long ended) {
    return recording.absences.stream()
        .anyMatch(away -> away.node() == node && away.span().overlaps(began, ended));
  }

  /**
   * Exact, but for a killed node: its last half second may be lost, and its unanswered visits
   * counted.
   */
  private void checkClicks(String slug, List<Visit> visits, List<String> found) {
    long served = visits.stream().filter(visit -> visit.status() == 302).count();
    long least =
        served
            - visits.stream()
                .filter(visit -> visit.status() == 302 && isNearAKill(visit, LOST_BY_A_KILL))
                .count();
    long most =
        served
            + visits.stream()
                .filter(visit -> visit.status() == Recording.NO_ANSWER && isNearAKill(visit, 0))
                .count();
    long counted = recording.clicks.getOrDefault(slug, 0L);
    if (counted < least || counted > most) {
      found.add(
          "Counted once: " + slug + " has " + counted + " clicks for " + served + " redirects");
    }
  }

  /** An event has a short URL, and each of these nodes has its own port in its base URL. */
  private static List<String> withoutPorts(List<JsonObject> events) {
    return events.stream()
        .map(event -> event.toString().replaceAll("(?<=//127\\.0\\.0\\.1):\\d+", ""))
        .toList();
  }

  /** No fault excuses anything here: the feed must agree with whatever PostgreSQL has. */
  private void checkEvents(List<String> found) {
    List<String> ids = recording.feed.stream().map(event -> event.getString("id")).toList();
    if (!withoutPorts(recording.followed).equals(withoutPorts(recording.feed))
        || Set.copyOf(ids).size() != ids.size()) {
      found.add(
          "Events: a reader got "
              + recording.followed.size()
              + " that are not exactly the feed's "
              + ids.size());
    }
    if (!recording.delivered.stream().distinct().toList().equals(ids)) {
      found.add(
          "Events: the webhook's "
              + recording.delivered.size()
              + " deliveries are not the feed's "
              + ids.size()
              + " in order");
    }
    var clicks = new HashMap<String, Long>();
    var changes = new HashMap<String, Long>();
    for (JsonObject event : recording.feed) {
      JsonObject data = event.getJsonObject("data");
      (data.containsKey("clicks") ? clicks : changes)
          .merge(data.getString("slug"), (long) data.getInt("clicks", 1), Long::sum);
    }
    recording.clicks.forEach(
        (slug, counted) -> {
          if (!counted.equals(clicks.getOrDefault(slug, 0L))) {
            found.add(
                "Events: "
                    + slug
                    + " has "
                    + counted
                    + " clicks, and events for "
                    + clicks.get(slug));
          }
          if (!Objects.equals(recording.versions.get(slug), changes.get(slug))) {
            found.add(
                "Events: "
                    + slug
                    + " has "
                    + recording.versions.get(slug)
                    + " versions, and events for "
                    + changes.get(slug));
          }
        });
  }

  private boolean isNearAKill(Visit visit, long before) {
    return recording.absences.stream()
        .filter(away -> away.killed() && away.node() == visit.node())
        .anyMatch(
            away ->
                visit.ended() >= away.span().from() - before
                    && visit.began() <= away.span().from() + LOST_BY_A_KILL);
  }

  private List<Edit> edits(String slug) {
    return editsBySlug.getOrDefault(slug, List.of());
  }
}
