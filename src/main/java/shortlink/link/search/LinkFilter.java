package shortlink.link.search;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.BlockedHosts;
import shortlink.domain.Domains;
import shortlink.link.model.LinkState;
import shortlink.link.store.TextSearch;
import shortlink.platform.http.Query;
import shortlink.platform.json.Records;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * Which links to list, and in what order.
 *
 * @param state null for all that are not deleted
 * @param criteria by the name of the parameter that asked for each
 */
public record LinkFilter(
    Scope scope, @Nullable LinkState state, Map<String, Criterion> criteria, boolean byClicks) {
  /** The parameters that take a time. */
  public static final Map<String, Function<Instant, Criterion>> TIMES =
      Map.of(
          "createdAfter", Criterion::createdFrom,
          "createdBefore", Criterion::createdBefore,
          "expiredBefore", Criterion::expiredBefore);

  /** The parameters that take {@code true}. */
  public static final Map<String, Criterion> FLAGS =
      Map.of(
          "blocked", Criterion.selective(TextSearch.ON_A_BLOCKED_HOST),
          "banned", Criterion.selective("l.ban_reason is not null"),
          "public", Criterion.selective("coalesce(l.team_id, l.owner_id) is null"),
          "broken",
              Criterion.selective(
                  "l.id in (select link_id from link_check where state = 'broken')"));

  /**
   * The parameters that narrow the list. {@link #parse} also reads {@code sort} and {@code zone}.
   */
  public static final List<String> NAMES =
      Stream.of(
              List.of("q", "tag", "team", "owner", "domain", "state", "targetHost", "externalId"),
              new TreeSet<>(TIMES.keySet()),
              new TreeSet<>(FLAGS.keySet()))
          .<String>flatMap(Collection::stream)
          .toList();

  /** A plain day means its start in {@code zone}. */
  public static LinkFilter parse(Query query, Domains domains) {
    String order = query.text("sort");
    if (order != null && !order.equals("newest") && !order.equals("clicks")) {
      throw Problem.invalid("sort", "Use newest or clicks.");
    }
    var criteria = new TreeMap<String, Criterion>();
    for (String name : NAMES) {
      String typed = query.text(name);
      Criterion criterion = typed == null ? null : criterion(name, typed, query, domains);
      if (criterion != null) {
        criteria.put(name, criterion);
      }
    }
    return new LinkFilter(
        Scope.parse(query, domains),
        query.parsed("state", LinkState::named),
        criteria,
        "clicks".equals(order));
  }

  /** Null for a blank search, and for the parameters of the scope and the state. */
  private static @Nullable Criterion criterion(
      String name, String typed, Query query, Domains domains) {
    if (TIMES.containsKey(name)) {
      return TIMES.get(name).apply(Text.timeOrDay(name, typed, Text.zone(query.get("zone")), 0));
    }
    if (FLAGS.containsKey(name) && !typed.equals("true")) {
      throw Problem.invalid(name, "Use true, or leave this filter out.");
    }
    return switch (name) {
      case "q" -> Text.looksBlank(typed) ? null : Criterion.words(typed, domains);
      case "targetHost" -> new Criterion(TextSearch.targetHost(host(typed)), true);
      case "externalId" -> Criterion.selective("l.external_id = ?", typed);
      default -> FLAGS.get(name);
    };
  }

  /** Those of its links that also pass that test. */
  public LinkFilter and(String name, Criterion criterion) {
    var more = new TreeMap<>(criteria);
    more.put(name, criterion);
    return new LinkFilter(scope, state, more, byClicks);
  }

  /** The same links, newest first. */
  public LinkFilter newestFirst() {
    return new LinkFilter(scope, state, criteria, false);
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
    values.putAll(criteria);
    values.put("state", state);
    return NAMES.stream().filter(name -> values.get(name) != null).toList();
  }

  private static String host(String typed) {
    return BlockedHosts.parse(Text.line("targetHost", typed, Query.MAX_TEXT_LENGTH))
        .orElseThrow(() -> Problem.invalid("targetHost", "Use a host name such as example.com."));
  }
}
