package shortlink.importing.file;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.export.LinkExport;
import shortlink.export.Spreadsheet;
import shortlink.platform.problem.Problem;

/**
 * A header, and which of its columns holds which {@link Field}. {@link ColumnCheck} judges whether
 * that is safe to import.
 *
 * @param keys the names without case, spaces or punctuation
 * @param switches every column of the {@link Field#SWITCHES}, in their order
 * @param assigned the columns that the user has decided
 * @param unguard takes off the apostrophes that the file's writer put before formulas
 */
public record Columns(
    List<String> names,
    List<String> keys,
    Source source,
    Map<Field, Integer> indexes,
    List<Switch> switches,
    Map<Integer, Optional<Field>> assigned,
    UnaryOperator<String> unguard) {
  public record Switch(Field field, int index) {}

  /** The column that a file of rejected rows has besides the original's. */
  public static final String REASON = "rejectionReason";

  private static final Pattern IGNORED = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final Pattern IP_ADDRESS =
      Pattern.compile(
          "(?i)(?:\\d{1,3}\\.){3}\\d{1,3}(?:[,:/ ].*)?|(?=.*::|(?:[^:]*+:){7})[\\da-f:.]{2,45}");

  /** The target in a home-made sheet, and the short link where another column is the target. */
  private static final List<String> EITHER = List.of("url", "urls", "link", "links");

  /** The columns of an import's report, which can be imported in turn. */
  public static final List<String> REPORT_HEADER =
      List.of("row", "result", "shortUrl", "targetUrl", "reason");

  /**
   * Our reports and spreadsheet exports put an apostrophe before a formula that follows a
   * semicolon. It is removed only if the header shows such a file, since in any other it is the
   * user's text.
   */
  static Columns ofSheet(List<String> names, ColumnChoices choices) {
    var present = new HashSet<>(keys(names));
    boolean fullyGuarded =
        present.contains(key(REASON))
            || (Collections.disjoint(present, keys(LinkExport.ONLY_IN_EXACT))
                && Stream.of(LinkExport.RELEASED_HEADER, REPORT_HEADER)
                    .anyMatch(
                        ours ->
                            keys(ours).stream().filter(present::contains).count() * 3
                                > ours.size() * 2L));
    return of(names, choices, fullyGuarded ? Spreadsheet::unguard : Spreadsheet::unguardStart);
  }

  static Columns of(List<String> names, ColumnChoices choices, UnaryOperator<String> unguard) {
    List<String> keys = keys(names);
    var assigned = new TreeMap<Integer, Optional<Field>>();
    choices
        .fields()
        .forEach((reference, field) -> assigned.put(ColumnChoices.index(reference, keys), field));
    assigned.remove(-1);
    Source source = Source.of(keys.stream().filter(key -> !key.isEmpty()).toList());
    var indexes = new EnumMap<Field, Integer>(Field.class);
    var free = new ArrayList<>(keys);
    assigned.forEach(
        (index, field) -> {
          field.ifPresent(chosen -> indexes.putIfAbsent(chosen, index));
          free.set(index, "");
        });
    boolean visits =
        !indexes.containsKey(Field.TARGET)
            && (source.isVisitLog() || indexes.containsKey(Field.VISITED));
    match(free, visits, indexes);
    var switches = new ArrayList<Switch>();
    for (Field field : visits ? List.<Field>of() : Field.SWITCHES) {
      List<String> known = field.names();
      IntStream.range(0, keys.size())
          .filter(
              index ->
                  known.contains(free.get(index)) || Optional.of(field).equals(assigned.get(index)))
          .forEach(index -> switches.add(new Switch(field, index)));
    }
    return new Columns(names, keys, source, indexes, switches, assigned, unguard);
  }

  /** Null for an empty cell. If the reader refuses the cell, the refusal names the field. */
  public <T> @Nullable T value(Row row, Field field, Function<String, @Nullable T> reader) {
    String cell = cell(row, field);
    try {
      return cell.isEmpty() ? null : reader.apply(cell);
    } catch (Problem refusal) {
      throw refusal.at(field.apiName);
    }
  }

  /** Whether each row is a visit, and not a link. */
  public boolean isVisitLog() {
    return indexes.containsKey(Field.VISITED) && !indexes.containsKey(Field.TARGET);
  }

  /** Whether these names include a target or the time of a visit, as a header must. */
  boolean isUsable() {
    return indexes.containsKey(Field.TARGET) || isVisitLog();
  }

  public boolean hasSlugs() {
    return Stream.of(Field.SLUG, Field.SHORT_URL, Field.CUSTOM_URLS).anyMatch(indexes::containsKey);
  }

  /** Where a file of rejected rows has its reasons, or -1. */
  public int reasonIndex() {
    return keys.indexOf(key(REASON));
  }

  /**
   * A cell as it may be stored: without a password, a visitor's address, or what else a log knows
   * about a visitor.
   */
  public String withoutSecrets(Row row, int index) {
    String cell = Cells.trim(raw(row, index));
    // An unquoted delimiter shifts the later cells right, so a password may be up to that many
    // columns past its own.
    int shift = Math.max(0, row.fault() == null ? 0 : row.cells().size() - names.size());
    boolean password =
        switches.stream()
                .anyMatch(
                    column ->
                        column.field() == Field.PASSWORD
                            && index >= column.index()
                            && index <= column.index() + shift)
            || (index < keys.size()
                && fieldAt(index) == null
                && keys.get(index).matches(".*(passw|kennwort|secret).*"));
    if (password) {
      return Cells.isSet(cell) ? "yes" : cell;
    }
    boolean unused = fieldAt(index) == null;
    boolean address = (unused || shift > 0) && IP_ADDRESS.matcher(cell).matches();
    return address || (unused && isVisitLog()) ? "" : unguard.apply(cell);
  }

  /** The cells of a whole row. A delimiter at the header's end adds none. */
  int needed() {
    int count = names.size();
    while (count > 0 && Cells.trim(names.get(count - 1)).isEmpty()) {
      count--;
    }
    return count;
  }

  /** As the file has it. Empty if the file or the row has no such column. */
  public String raw(Row row, Field field) {
    Integer index = indexes.get(field);
    return index == null ? "" : raw(row, index);
  }

  public String cell(Row row, Field field) {
    return unguard.apply(Cells.trim(raw(row, field)));
  }

  public String cell(Row row, int index) {
    return unguard.apply(Cells.trim(raw(row, index)));
  }

  public boolean isDate(int index) {
    return Field.DATES.stream().anyMatch(field -> Objects.equals(indexes.get(field), index));
  }

  public String nameOf(Field field) {
    Integer index = indexes.get(field);
    return index == null || nameAt(index).isEmpty() ? field.apiName : nameAt(index);
  }

  public String nameAt(int index) {
    return Cells.excerpt(Cells.trim(names.get(index)));
  }

  /** Null for a column that is left out. */
  public @Nullable Field fieldAt(int index) {
    for (Map.Entry<Field, Integer> entry : indexes.entrySet()) {
      if (entry.getValue() == index) {
        return entry.getKey();
      }
    }
    return switches.stream()
        .filter(column -> column.index() == index)
        .map(Switch::field)
        .findFirst()
        .orElse(null);
  }

  private static String raw(Row row, int index) {
    return index < row.cells().size() ? row.cells().get(index) : "";
  }

  /** Adds the fields that those keys name to the ones that have a column already. */
  private static void match(List<String> keys, boolean visits, Map<Field, Integer> indexes) {
    var present = new HashSet<>(keys);
    // A sheet's "source" or "address" is rarely a slug. YOURLS's and Kutt's stand beside "target".
    if (!present.contains("target")) {
      present.removeAll(List.of("source", "address"));
    }
    // Without golink's "short" beside it, "long" is more likely a longitude.
    if (!present.contains("short")) {
      present.remove("long");
    }
    for (Field field : Field.of(visits)) {
      field.names().stream()
          .filter(present::contains)
          .findFirst()
          .ifPresent(name -> indexes.putIfAbsent(field, keys.indexOf(name)));
    }
    // In Bitly's and Kutt's exports, the column "link" is the short link and never the target.
    boolean theirs =
        !Collections.disjoint(keys, List.of("customlink", "engagements", "visitcount"));
    for (String name : EITHER) {
      if (present.contains(name)) {
        boolean isShort =
            visits || indexes.containsKey(Field.TARGET) || (theirs && name.equals("link"));
        indexes.putIfAbsent(isShort ? Field.SHORT_URL : Field.TARGET, keys.indexOf(name));
      }
    }
  }

  static String key(String name) {
    return IGNORED
        .matcher(Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT))
        .replaceAll("");
  }

  private static List<String> keys(List<String> names) {
    return names.stream().map(Columns::key).toList();
  }
}
