package shortlink.faults;

import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Everything that happened in one run, on the clock of {@link System#nanoTime}. */
final class Recording {
  /** The status of a request that got no answer. */
  static final int NO_ANSWER = 0;

  /** {@code version} is the number in the target that the visitor was sent to, if any. */
  record Visit(int node, String slug, long began, long ended, int status, int version) {}

  /** An edit that put {@code version} into the link's target. */
  record Edit(int node, String slug, long began, long ended, int status, int version) {}

  record Span(long from, long to) {
    boolean overlaps(long began, long ended) {
      return began <= to && ended >= from;
    }
  }

  /**
   * A node that was told to stop, or {@code killed}, at the span's start and is away until its end.
   */
  record Absence(int node, Span span, boolean killed) {}

  final Queue<Visit> visits = new ConcurrentLinkedQueue<>();
  final Queue<Edit> edits = new ConcurrentLinkedQueue<>();

  /** Where a domain's root led, right after it or a blocked host was changed. Null is nowhere. */
  record Root(int node, long began, @Nullable String expected, @Nullable String location) {}

  /** A node alone was without PostgreSQL, and had found that out by {@code learned}. */
  record Isolation(int node, Span span, long learned) {}

  final Queue<Root> roots = new ConcurrentLinkedQueue<>();
  final Queue<Isolation> isolations = new ConcurrentLinkedQueue<>();

  final Queue<Span> postgresAway = new ConcurrentLinkedQueue<>();

  /** While the test itself held a node still. */
  final Queue<Span> pauses = new ConcurrentLinkedQueue<>();

  final Queue<Absence> absences = new ConcurrentLinkedQueue<>();

  /**
   * The events that a reader got who followed the feed by its cursor throughout, from either node.
   */
  final List<JsonObject> followed = new CopyOnWriteArrayList<>();

  /** The events of the same feed, read from its start at the end. */
  final List<JsonObject> feed = new CopyOnWriteArrayList<>();

  /** The ids that the subscription's webhook was sent, in their order. */
  final List<String> delivered = new CopyOnWriteArrayList<>();

  /** Each link's version at the end. */
  final Map<String, Long> versions = new ConcurrentHashMap<>();

  /** The clicks that PostgreSQL has for each link at the end. */
  final Map<String, Long> clicks = new ConcurrentHashMap<>();
}
