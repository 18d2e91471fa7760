package shortlink.link;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.BlockedHosts;
import shortlink.domain.Domains;
import shortlink.link.model.LinkState;
import shortlink.platform.Problem;
import shortlink.platform.Records;
import shortlink.platform.Text;
import shortlink.url.TargetUrl;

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

  /**
   * From query parameters, where an empty one counts as absent. A plain day means its start in
   * {@code zone}.
   */
  public static LinkFilter parse(Function<String, @Nullable String> query, Domains domains) {
    String order = given("sort", query);
    if (order != null && !order.equals("newest") && !order.equals("clicks")) {
      throw Problem.invalid("sort", "Use newest or clicks.");
    }
    var times = new TreeMap<String, Instant>();
    for (String name : TIMES) {
      Optional.ofNullable(given(name, query))
          .ifPresent(
              typed ->
                  times.put(name, Text.timeOrDay(name, typed, Text.zone(query.apply("zone")), 0)));
    }
    String text = given("q", query);
    String state = given("state", query);
    String host = given("targetHost", query);
    return new LinkFilter(
        Scope.parse(query, domains),
        text == null || Text.looksBlank(text) ? null : text,
        state == null ? null : LinkState.named(state),
        host == null
            ? null
            : BlockedHosts.parse(host)
                .orElseThrow(
                    () -> Problem.invalid("targetHost", "Use a host name such as example.com.")),
        given("externalId", query),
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

  static @Nullable String given(String name, Function<String, @Nullable String> query) {
    String value = query.apply(name);
    return value == null || value.isBlank() ? null : Text.line(name, value, TargetUrl.MAX_BYTES);
  }

  private static boolean isSet(String name, Function<String, @Nullable String> query) {
    String value = given(name, query);
    if (value != null && !value.equals("true")) {
      throw Problem.invalid(name, "Use true, or leave this filter out.");
    }
    return value != null;
  }
}
