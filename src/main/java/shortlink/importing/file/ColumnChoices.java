package shortlink.importing.file;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import shortlink.platform.problem.Problem;

/**
 * The option {@code columns}, such as {@code Ziel=targetUrl,#3=ignore}.
 *
 * @param fields by a column's name, or by {@code #} and its number; empty for one that is left out
 * @param updates whether the file changes links that exist, and so can do without targets
 */
public record ColumnChoices(Map<String, Optional<Field>> fields, boolean updates) {
  public static final String IGNORE = "ignore";
  static final ColumnChoices NONE = new ColumnChoices(Map.of(), false);

  private static final int MAX_LENGTH = 20_000;
  private static final Pattern CHOICE = Pattern.compile("\\G([^=]++)= *+(\\w++) *+(?:,|$)");

  static ColumnChoices parse(String typed) {
    var fields = new LinkedHashMap<String, Optional<Field>>();
    Matcher choice = CHOICE.matcher(typed);
    int end = 0;
    while (typed.length() <= MAX_LENGTH && choice.find()) {
      Optional<Field> field = Field.named(choice.group(2));
      if (field.isEmpty() && !choice.group(2).equals(IGNORE)) {
        throw Problem.invalid(
            "columns",
            Cells.quoted(choice.group(2))
                + " is no field. Use ignore, or one of "
                + Arrays.stream(Field.values())
                    .map(known -> known.apiName)
                    .collect(Collectors.joining(", "))
                + ".");
      }
      fields.put(choice.group(1).strip(), field);
      end = choice.end();
    }
    if (end < typed.length()) {
      throw Problem.invalid(
          "columns", "Write pairs of a column and a field, such as Ziel=targetUrl,Notiz=ignore.");
    }
    return new ColumnChoices(fields, false);
  }

  /** Where the column that a choice names stands among those keys, or -1. */
  static int index(String reference, List<String> keys) {
    if (!reference.matches("#\\d{1,4}")) {
      return keys.indexOf(Columns.key(reference));
    }
    int number = Integer.parseInt(reference.substring(1));
    return number <= keys.size() ? number - 1 : -1;
  }

  /**
   * Leaves out choices by position, such as {@code #3}, which cannot help to find the header row.
   */
  ColumnChoices byName() {
    var named = new LinkedHashMap<>(fields);
    named.keySet().removeIf(reference -> reference.matches("#\\d+"));
    return new ColumnChoices(named, updates);
  }

  ColumnChoices with(String reference, Field field) {
    var more = new LinkedHashMap<>(fields);
    more.put(reference, Optional.of(field));
    return new ColumnChoices(more, updates);
  }

  /** Whether a file can be imported with those columns. */
  boolean areEnough(Columns columns) {
    return columns.isUsable() || (updates && columns.hasSlugs());
  }

  @Override
  public String toString() {
    return fields.entrySet().stream()
        .map(
            choice ->
                choice.getKey()
                    + "="
                    + choice.getValue().map(field -> field.apiName).orElse(IGNORE))
        .collect(Collectors.joining(","));
  }
}
