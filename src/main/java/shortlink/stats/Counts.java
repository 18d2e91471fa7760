package shortlink.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import shortlink.click.ClickDetails;
import shortlink.click.ClickKey;
import shortlink.click.Dimension;
import shortlink.click.Quarters;

/**
 * The totals of one period within a UTC day, stored as one line for each: a letter and a name, a
 * tab, and a number. {@code p37} and {@code b37} are the people and the bots in the day's quarter
 * hour 37; the capital letters are those of {@link Dimension}.
 */
final class Counts {
  private static final char PEOPLE = 'p';
  private static final char BOTS = 'b';

  private static final Comparator<Report.Item> LARGEST_FIRST =
      Comparator.comparingLong(Report.Item::clicks).reversed().thenComparing(Report.Item::name);

  /** Takes the totals of one quarter hour. */
  @FunctionalInterface
  interface QuarterSink {
    void accept(int quarter, boolean bots, long clicks);
  }

  private final Map<String, Long> totals = new HashMap<>();

  static Counts decode(String text) {
    var counts = new Counts();
    counts.addEncoded(text);
    return counts;
  }

  /** Reads only the totals by time out of the stored counts of that UTC day. */
  static void forEachQuarter(int day, String text, QuarterSink sink) {
    for (int start = 0; start < text.length(); ) {
      int end = text.indexOf('\n', start);
      char letter = text.charAt(start);
      if (isTime(letter)) {
        int tab = text.indexOf('\t', start);
        sink.accept(
            day + Integer.parseInt(text, start + 1, tab, 10),
            letter == BOTS,
            Long.parseLong(text, tab + 1, end, 10));
      }
      start = end + 1;
    }
  }

  static Counts of(ClickKey counter, long clicks) {
    var counts = new Counts();
    int quarter = Math.floorMod(counter.quarter(), Quarters.PER_DAY);
    if (counter.details() instanceof ClickDetails.Person person) {
      counts.add(String.valueOf(PEOPLE) + quarter, clicks);
      for (Dimension dimension : Dimension.values()) {
        counts.add(dimension.letter + person.in(dimension), clicks);
      }
    } else {
      counts.add(String.valueOf(BOTS) + quarter, clicks);
    }
    return counts;
  }

  String encode() {
    return encode(key -> true);
  }

  private String encode(Predicate<String> wanted) {
    var text = new StringBuilder();
    totals.forEach(
        (key, clicks) -> {
          if (wanted.test(key)) {
            text.append(key).append('\t').append((long) clicks).append('\n');
          }
        });
    return text.toString();
  }

  String encodeTimes() {
    return encode(key -> isTime(key.charAt(0)));
  }

  String encodeDetails() {
    return encode(key -> !isTime(key.charAt(0)));
  }

  void addEncoded(String text) {
    for (int start = 0; start < text.length(); ) {
      int tab = text.indexOf('\t', start);
      int end = text.indexOf('\n', tab);
      add(text.substring(start, tab), Long.parseLong(text, tab + 1, end, 10));
      start = end + 1;
    }
  }

  void addAll(Counts other) {
    other.totals.forEach(this::add);
  }

  /** Adds the other's totals that many times: -1 takes them away. */
  void addAll(Counts other, int factor) {
    other.totals.forEach((key, clicks) -> add(key, factor * clicks));
  }

  long people() {
    return sum(PEOPLE);
  }

  /** Most clicks first. */
  List<Report.Item> by(Dimension dimension) {
    List<Report.Item> items = unsorted(dimension);
    items.sort(LARGEST_FIRST);
    return items;
  }

  int size() {
    return totals.size();
  }

  /** Adds clicks to "unknown", so that each breakdown has at least that many people. */
  void fillUpTo(long people) {
    for (Dimension dimension : Dimension.values()) {
      long missing = people - sum(dimension.letter);
      if (missing > 0) {
        add(dimension.letter + ClickDetails.UNKNOWN, missing);
      }
    }
  }

  /**
   * Keeps the largest of that dimension and adds the rest up as "other", so the sum stays. QR scans
   * always keep their name. Returns the change that this made.
   */
  Counts keepLargest(Dimension dimension, int most) {
    var change = new Counts();
    if (totals.size() <= most) {
      return change;
    }
    List<Report.Item> items = unsorted(dimension);
    items.removeIf(
        item -> item.name().equals(ClickDetails.OTHER) || item.name().equals(ClickDetails.QR_SCAN));
    if (items.size() > most) {
      items.sort(LARGEST_FIRST);
      for (Report.Item item : items.subList(most, items.size())) {
        change.moveToOther(dimension.letter + item.name(), item.clicks());
      }
      addAll(change);
    }
    return change;
  }

  /**
   * Moves negative counts to "other". They arise when clicks are subtracted under a name that was
   * merged into it.
   */
  void settleNegatives() {
    var change = new Counts();
    totals.forEach(
        (key, clicks) -> {
          if (clicks < 0 && !isTime(key.charAt(0))) {
            change.moveToOther(key, clicks);
          }
        });
    addAll(change);
  }

  private void moveToOther(String key, long clicks) {
    add(key, -clicks);
    add(key.charAt(0) + ClickDetails.OTHER, clicks);
  }

  private List<Report.Item> unsorted(Dimension dimension) {
    var items = new ArrayList<Report.Item>();
    totals.forEach(
        (key, clicks) -> {
          if (key.charAt(0) == dimension.letter) {
            items.add(new Report.Item(key.substring(1), clicks));
          }
        });
    return items;
  }

  private long sum(char letter) {
    long sum = 0;
    for (Map.Entry<String, Long> total : totals.entrySet()) {
      sum += total.getKey().charAt(0) == letter ? total.getValue() : 0;
    }
    return sum;
  }

  private void add(String key, long clicks) {
    totals.merge(key, clicks, (a, b) -> a + b == 0 ? null : a + b);
  }

  private static boolean isTime(char letter) {
    return letter == PEOPLE || letter == BOTS;
  }
}
