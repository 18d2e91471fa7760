package shortlink.link;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.BlockedHosts;
import shortlink.domain.Domains;
import shortlink.link.model.LinkState;
import shortlink.platform.http.Query;
import shortlink.platform.json.Records;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * Which links to list, and in what order. A null part does not filter. Without a state, deleted
 * links are left out.
 *
 * @param text words sought within the short link, title and targets, in any letter case and order
 * @param targetHost finds the links that blocking this host would stop
 * @param times by the name of the filter, such as {@code createdAfter}
 * @param flags the names of those that are {@code true}, such as {@code banned}
 */
public record LinkFilter(
    Scope scope,
    @Nullable String text,
    @Nullable LinkState state,
    @Nullable String targetHost,
    @Nullable String externalId,
    Map<String, Instant> times,
    Set<String> flags,
    boolean byClicks) {
  public static final List<String> TIMES =
      List.of("createdAfter", "createdBefore", "expiredBefore");
  public static final List<String> FLAGS = List.of("blocked", "banned", "public", "broken");

  /**
   * The parameters that narrow the list. {@link #parse} also reads {@code sort} and {@code zone}.
   */
  public static final List<String> NAMES =
      Stream.of(
              List.of("q", "tag", "team", "owner", "domain", "state", "targetHost", "externalId"),
              TIMES,
              FLAGS)
          .flatMap(List::stream)
          .toList();

  /** A plain day means its start in {@code zone}. */
  public static LinkFilter parse(Query query, Domains domains) {
    String order = query.text("sort");
    if (order != null && !order.equals("newest") && !order.equals("clicks")) {
      throw Problem.invalid("sort", "Use newest or clicks.");
    }
    var times = new TreeMap<String, Instant>();
    for (String name : TIMES) {
      String typed = query.text(name);
      if (typed != null) {
        times.put(name, Text.timeOrDay(name, typed, Text.zone(query.get("zone")), 0));
      }
    }
    String text = query.text("q");
    return new LinkFilter(
        Scope.parse(query, domains),
        text == null || Text.looksBlank(text) ? null : text,
        query.parsed("state", LinkState::named),
        query.parsed("targetHost", LinkFilter::host),
        query.text("externalId"),
        times,
        FLAGS.stream()
            .filter(name -> isSet(name, query))
            .collect(Collectors.toCollection(TreeSet::new)),
        "clicks".equals(order));
  }

  /** The same links, newest first. */
  public LinkFilter newestFirst() {
    return new LinkFilter(scope, text, state, targetHost, externalId, times, flags, false);
  }

  public @Nullable String tag() {
    return scope.tag();
  }

  /**
   * The names of the filters that are set. Their values may be a link's content, so the audit log
   * gets only these.
   */
  public List<String> names() {
    Map<String, @Nullable Object> values = Records.values(scope);
    values.putAll(Records.values(this));
    values.put("q", text);
    return NAMES.stream()
        .filter(name -> values.get(name) != null || times.containsKey(name) || flags.contains(name))
        .toList();
  }

  private static String host(String typed) {
    return BlockedHosts.parse(Text.line("targetHost", typed, Query.MAX_TEXT_LENGTH))
        .orElseThrow(() -> Problem.invalid("targetHost", "Use a host name such as example.com."));
  }

  private static boolean isSet(String name, Query query) {
    String value = query.text(name);
    if (value != null && !value.equals("true")) {
      throw Problem.invalid(name, "Use true, or leave this filter out.");
    }
    return value != null;
  }
}
