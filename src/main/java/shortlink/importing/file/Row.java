package shortlink.importing.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/**
 * One record of a file.
 *
 * @param number as a spreadsheet would show it, or the position in a JSON array, from 1
 * @param fault why its cells cannot be trusted
 */
public record Row(long number, List<String> cells, @Nullable String fault) {
  public static final int MAX_BYTES = 64 * 1024;
  public static final int MAX_PER_FILE = 5_000_000;

  /** Refuses the file if the row is past a limit. */
  static Row of(long number, List<String> cells) {
    checkNumber(number);
    var row = new Row(number, cells, null);
    // A character takes at most three bytes, so nearly every row is spared the encoding.
    if (3L * row.length() + cells.size() > MAX_BYTES
        && String.join(",", cells).getBytes(UTF_8).length > MAX_BYTES) {
      throw tooLarge(number);
    }
    return row;
  }

  boolean isBlank() {
    return fault == null && cells.stream().allMatch(cell -> Cells.trim(cell).isEmpty());
  }

  public int length() {
    return cells.stream().mapToInt(String::length).sum();
  }

  /** Every row costs work and room in the report, however short it is. A header is not counted. */
  static void checkNumber(long number) {
    if (number - 1 > MAX_PER_FILE) {
      throw Problem.tooLarge(
          "A file may have at most 5,000,000 rows, empty ones included. Split it and import each part.");
    }
  }

  static Problem tooLarge(long number) {
    return Problem.tooLarge(
        "Row "
            + number
            + " is longer than 64 KB, the most for one record. Shorten or remove it, or close its quotation mark.");
  }
}
