package shortlink.stats;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import shortlink.click.ClickDetails;
import shortlink.click.Dimension;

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
   */
  Map<Dimension, List<Report.Item>> lists(
      long people, Function<Set<String>, Map<String, String>> resolve) {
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
    var clicks = new LinkedHashMap<String, Long>();
    checksums.forEach(
        checksum ->
            clicks.merge(
                names.getOrDefault(checksum.name(), ClickDetails.OTHER),
                checksum.clicks(),
                Long::sum));
    lists.put(
        Dimension.DESTINATIONS,
        clicks.entrySet().stream()
            .map(named -> new Report.Item(named.getKey(), named.getValue()))
            .sorted(Comparator.comparingLong(Report.Item::clicks).reversed())
            .toList());
    return lists;
  }
}
