package shortlink.importing.file;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * What a file's dates say about their order. A date that is impossible in one order rules that out
 * for all. The order is open while two remain that make different days of some date.
 */
final class DateClues {
  private final Map<DateOrder, String> ruledOutBy = new EnumMap<>(DateOrder.class);
  private final Map<Set<DateOrder>, String> disagreeOn = new LinkedHashMap<>();

  /** {@code where} quotes the date and names its row. */
  void add(Map<DateOrder, Dates.Day> days, Supplier<String> where) {
    for (DateOrder order : DateOrder.values()) {
      Dates.Day day = days.get(order);
      if (day == null) {
        ruledOutBy.computeIfAbsent(order, key -> where.get());
        continue;
      }
      days.forEach(
          (other, otherDay) -> {
            if (!day.equals(otherDay)) {
              disagreeOn.computeIfAbsent(EnumSet.of(order, other), key -> where.get());
            }
          });
    }
  }

  /** Refuses the file if the order is open. */
  DateOrder settled() {
    List<DateOrder> possible = possible();
    Optional<String> open = doubt(possible);
    if (open.isPresent()) {
      throw ambiguous(
          "The date "
              + open.get()
              + (possible.contains(DateOrder.YEAR_FIRST)
                  ? " could have the year first or last."
                  : " could have the day or the month first."),
          possible);
    }
    return possible.getFirst();
  }

  /** For dates with dots, which by custom have the day first unless the file shows otherwise. */
  DateOrder customary(Collection<String> warnings) {
    List<DateOrder> possible = possible();
    if (!possible.contains(DateOrder.DAY_FIRST)) {
      return settled();
    }
    if (possible.contains(DateOrder.YEAR_FIRST)) {
      doubt(List.of(DateOrder.DAY_FIRST, DateOrder.YEAR_FIRST))
          .ifPresent(
              date ->
                  warnings.add(
                      "The date "
                          + date
                          + " was read with the day first. If it has the year first, set the option dateOrder."));
    }
    return DateOrder.DAY_FIRST;
  }

  private List<DateOrder> possible() {
    var possible = new ArrayList<>(List.of(DateOrder.values()));
    possible.removeAll(ruledOutBy.keySet());
    if (possible.isEmpty()) {
      throw ambiguous(
          "No one order of day, month and year fits "
              + ruledOutBy.values().stream().distinct().collect(Collectors.joining(" and "))
              + ".",
          List.of(DateOrder.values()));
    }
    return possible;
  }

  private Optional<String> doubt(List<DateOrder> orders) {
    return disagreeOn.entrySet().stream()
        .filter(entry -> orders.containsAll(entry.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private static Problem ambiguous(String cause, List<DateOrder> choices) {
    String words = choices.stream().map(Text::word).collect(Collectors.joining(" or "));
    return new Problem(
        400, "ambiguous-file", cause + " Set the option dateOrder to " + words + ".", "dateOrder");
  }
}
