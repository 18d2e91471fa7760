package shortlink.stats;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import shortlink.click.ClickDetails;
import shortlink.click.Dimension;
import shortlink.link.model.LinkName;

/** Adds up the breakdowns of a range's periods, in bounded memory. */
final class Breakdowns {
  private static final int REFERRERS_SHOWN = 100;
  private static final int DESTINATIONS_SHOWN = 200;

  /** Past this many names in a range, the smaller referrers and destinations become "other". */
  private static final int NAMES_IN_MEMORY = 30_000;

  private final Counts all = new Counts();

  void add(String encoded) {
    all.addEncoded(encoded);
    if (all.size() > NAMES_IN_MEMORY) {
      all.keepLargest(Dimension.REFERRERS, NAMES_IN_MEMORY / 6);
      all.keepLargest(Dimension.DESTINATIONS, NAMES_IN_MEMORY / 6);
    }
  }

  /**
   * Each list adds up to that many people.
   *
   * @param resolve finds the targets behind checksums; a destination that it leaves out is "other"
   * @param addresses those of the one link, by their numbers; empty to leave that list out
   */
  Map<Dimension, List<Report.Item>> lists(
      long people,
      Function<Set<String>, Map<String, String>> resolve,
      Map<Integer, LinkName> addresses) {
    // The quarter hours at either end are gone if they are older than SHORTLINK_STATS_DETAIL_DAYS.
    all.fillUpTo(people);
    all.keepLargest(Dimension.REFERRERS, REFERRERS_SHOWN);
    all.keepLargest(Dimension.DESTINATIONS, DESTINATIONS_SHOWN);
    var lists = new EnumMap<Dimension, List<Report.Item>>(Dimension.class);
    for (Dimension dimension : Dimension.values()) {
      lists.put(dimension, all.by(dimension));
    }
    List<Report.Item> checksums = all.by(Dimension.DESTINATIONS);
    var names =
        new HashMap<>(resolve.apply(checksums.stream().map(Report.Item::name).collect(toSet())));
    names.put(ClickDetails.UNKNOWN, ClickDetails.UNKNOWN);
    lists.put(
        Dimension.DESTINATIONS,
        renamed(checksums, checksum -> names.getOrDefault(checksum, ClickDetails.OTHER)));
    lists.computeIfPresent(
        Dimension.ADDRESSES,
        (same, numbers) ->
            addresses.isEmpty()
                ? null
                : renamed(
                    numbers,
                    number ->
                        Optional.ofNullable(addresses.get(ClickDetails.addressNumber(number)))
                            .map(LinkName::shortUrl)
                            .orElse(ClickDetails.OTHER)));
    return lists;
  }

  /** Items that get one name are added up. */
  private static List<Report.Item> renamed(List<Report.Item> items, UnaryOperator<String> names) {
    var clicks = new LinkedHashMap<String, Long>();
    items.forEach(item -> clicks.merge(names.apply(item.name()), item.clicks(), Long::sum));
    return clicks.entrySet().stream()
        .map(named -> new Report.Item(named.getKey(), named.getValue()))
        .sorted(Comparator.comparingLong(Report.Item::clicks).reversed())
        .toList();
  }
}
