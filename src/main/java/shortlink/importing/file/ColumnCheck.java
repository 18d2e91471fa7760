package shortlink.importing.file;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;

/**
 * Refuses a file whose links would silently change because a column that matters is left out. It
 * goes by a column's name and, since that may be in any language, by its first cells.
 */
final class ColumnCheck {
  private static final int MAX_COLUMNS = 200;
  private static final int CELLS_KEPT = 20;
  private static final int ROWS_COUNTED = 100;

  private static final Pattern PROTECTION =
      Pattern.compile(
          "passw|kennwort|secret|protect|private|locked|banned|disab|deactiv|inactiv|gesperrt");
  private static final Pattern END =
      Pattern.compile(
          "expir|until|validto|validthr|deadline|^end(s|sat|date)?$|ablauf|gültig|limit|maxuses");
  private static final Pattern SLUG =
      Pattern.compile("slug|short|alias|keyword|backhalf|kürzel|kurz");

  /** A plain number may be a serial date, but in an unknown column it rarely is. */
  private static final Pattern THREE_PARTS = Pattern.compile("[^-/. ]++[-/. ]++[^-/. ]++[-/. ].+");

  private static final Pattern NO_SLUG =
      Pattern.compile("(?i)[\\d\\p{Punct}]++|true|false|yes|[^/]+[.@][a-z]{2,}|\\d{4}-\\d\\d-.*");

  private final Columns columns;
  private final Instant now;

  /** The first cells that are not empty, by column index. */
  private final List<List<String>> cells;

  private final Map<Integer, String> examples = new HashMap<>();

  /** How many of the first rows have a URL, by column index. */
  private final Map<Integer, Integer> urls = new HashMap<>();

  private int rows;

  ColumnCheck(Columns columns, Instant now) {
    this.columns = columns;
    this.now = now;
    this.cells =
        Stream.<List<String>>generate(ArrayList::new).limit(columns.names().size()).toList();
  }

  void add(Row row) {
    if (row.fault() == null && rows < ROWS_COUNTED) {
      rows++;
      IntStream.range(0, Math.min(MAX_COLUMNS, cells.size()))
          .filter(index -> Cells.isWebUrl(columns.cell(row, index)))
          .forEach(index -> urls.merge(index, 1, Integer::sum));
    }
    for (int index = 0;
        row.fault() == null && index < Math.min(cells.size(), row.cells().size());
        index++) {
      List<String> kept = cells.get(index);
      if (kept.size() < CELLS_KEPT
          && !row.cells().get(index).isEmpty()
          && Cells.isSet(columns.cell(row, index))) {
        if (kept.isEmpty() && index < MAX_COLUMNS) {
          examples.put(index, Cells.excerpt(columns.withoutSecrets(row, index)));
        }
        // Past these columns only a name is judged, which bounds the memory.
        if (kept.isEmpty() || index < MAX_COLUMNS) {
          kept.add(Cells.excerpt(columns.cell(row, index)));
        }
      }
    }
  }

  /** The only column that is full of URLs and has no other use, if there is just one. */
  Optional<Column> likelyTarget() {
    List<Integer> full =
        urls.keySet().stream()
            .filter(index -> isFullOfUrls(index) && !columns.assigned().containsKey(index))
            .filter(
                index -> columns.fieldAt(index) == null || columns.fieldAt(index) == Field.TITLE)
            .toList();
    return full.size() == 1 ? Optional.of(column(full.getFirst())) : Optional.empty();
  }

  private boolean isFullOfUrls(int index) {
    return urls.getOrDefault(index, 0) * 3 >= rows * 2;
  }

  /** Names the columns that hold URLs and are left out without the user's word. */
  List<String> warnings() {
    List<String> names =
        IntStream.range(0, Math.min(MAX_COLUMNS, cells.size()))
            .filter(
                index -> columns.fieldAt(index) == null && !columns.assigned().containsKey(index))
            .filter(
                index ->
                    !columns.isVisitLog() && cells.get(index).stream().anyMatch(Cells::isWebUrl))
            .mapToObj(index -> column(index).quoted())
            .toList();
    return names.isEmpty()
        ? List.of()
        : List.of("The URLs in " + String.join(" and ", names) + " are left out.");
  }

  /** The columns as a preview shows them, or an {@link UndecidedColumns}. */
  List<Column> verify(ColumnChoices choices) {
    for (String reference : choices.fields().keySet()) {
      if (ColumnChoices.index(reference, columns.keys()) < 0) {
        throw stop("The file has no column " + Cells.quoted(reference) + ".", "#1=slug", List.of());
      }
    }
    if (!choices.areEnough(columns)) {
      String update =
          columns.hasSlugs() ? " To change links that exist, set the option update." : "";
      throw stop("No column is known to hold the targets." + update, "#2=targetUrl", List.of());
    }
    if (choices.updates() && !columns.hasSlugs() && !columns.isVisitLog()) {
      throw stop(
          "No column is known to hold the slugs of the links to change.", "#1=slug", List.of());
    }
    var doubts = new TreeMap<Integer, String>();
    for (int index = 0; index < cells.size(); index++) {
      String doubt = columns.fieldAt(index) == null ? doubt(index) : null;
      if (doubt != null && doubts.size() < CELLS_KEPT) {
        doubts.put(index, "The column " + column(index).quoted() + " " + doubt + ".");
      }
    }
    if (!doubts.isEmpty()) {
      String first = column(doubts.firstKey()).reference();
      throw stop(
          String.join(" ", doubts.values()),
          first + "=FIELD or " + first + "=ignore",
          doubts.keySet());
    }
    return shown();
  }

  /** Why a column that would be left out should not be, or null. */
  private @Nullable String doubt(int index) {
    Optional<Field> chosen = columns.assigned().get(index);
    if (chosen != null) {
      return chosen.map(field -> secondColumnFor(field)).orElse(null);
    }
    String key = columns.keys().get(index);
    List<String> sample = cells.get(index);
    if (columns.isVisitLog() || sample.isEmpty()) {
      return null;
    }
    for (Field field : List.of(Field.TARGET, Field.SLUG)) {
      Integer taken = columns.indexes().get(field);
      boolean named =
          field.names().contains(key) && !List.of("source", "address", "long").contains(key);
      if (taken != null
          && !columns.assigned().containsKey(taken)
          && (named || key.equals(columns.keys().get(taken)))) {
        return secondColumnFor(field);
      }
    }
    if (!columns.isUsable() && isFullOfUrls(index)) {
      return "may hold the new targets";
    }
    if (PROTECTION.matcher(key).find()) {
      return "may protect or disable links";
    }
    boolean mayExpire = !columns.indexes().containsKey(Field.EXPIRES) && !key.contains("updated");
    if (END.matcher(key).find() || (mayExpire && hasFutureDate(sample))) {
      return "may say when links end";
    }
    return !columns.hasSlugs() && (SLUG.matcher(key).find() || areSlugs(sample))
        ? "may hold the slugs"
        : null;
  }

  private String secondColumnFor(Field field) {
    return "and "
        + Cells.quoted(columns.nameOf(field))
        + " could both be the "
        + field.label.toLowerCase(Locale.ROOT);
  }

  private boolean hasFutureDate(List<String> sample) {
    return Stream.of(DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)
        .map(order -> new Dates(ZoneOffset.UTC, order, order, now))
        .anyMatch(
            dates ->
                sample.stream()
                    .filter(THREE_PARTS.asMatchPredicate())
                    .anyMatch(cell -> isFuture(dates, cell)));
  }

  private boolean isFuture(Dates dates, String cell) {
    try {
      // A day's grace, since a time of today may be in a zone that is ahead.
      return Objects.requireNonNullElse(dates.read(cell), now)
          .isAfter(now.plus(Duration.ofDays(1)));
    } catch (Problem noDate) {
      return false;
    }
  }

  /** A few cells that are no slugs, or are repeated, must not hide the others. */
  private static boolean areSlugs(List<String> sample) {
    List<String> slugs =
        sample.stream()
            .distinct()
            .filter(cell -> Slug.parse(cell.replaceFirst("(?i)^https?://", "")).isPresent())
            .toList();
    return sample.stream().anyMatch(cell -> cell.startsWith("/"))
        || (slugs.size() * 2 > sample.size()
            && !slugs.stream().allMatch(NO_SLUG.asMatchPredicate()));
  }

  private UndecidedColumns stop(String reason, String example, Collection<Integer> undecided) {
    return new UndecidedColumns(
        reason, example, shown(), undecided.stream().map(this::column).toList());
  }

  private List<Column> shown() {
    return IntStream.range(0, Math.min(MAX_COLUMNS, cells.size()))
        .filter(index -> !columns.nameAt(index).isEmpty() || !cells.get(index).isEmpty())
        .mapToObj(this::column)
        .toList();
  }

  private Column column(int index) {
    String name = columns.nameAt(index);
    String key = columns.keys().get(index);
    boolean byName =
        !key.isEmpty()
            && Columns.key(name).equals(key)
            && !name.matches("#.*|.*[=,].*")
            && Collections.frequency(columns.keys(), key) == 1;
    Field field = columns.fieldAt(index);
    return new Column(
        name,
        field == null ? null : field.apiName,
        byName ? name : "#" + (index + 1),
        columns.assigned().containsKey(index),
        examples.get(index));
  }
}
