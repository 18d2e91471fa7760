package shortlink.importing.file;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** A file as named columns and rows, whatever it was written as. */
public sealed interface Table permits CsvTable, JsonTable {
  static Table of(FileText text, ImportOptions options) throws IOException {
    return JsonTable.isJson(text)
        ? JsonTable.of(text, options.format().table(), options.choices())
        : CsvTable.of(
            text, options.format().delimiter(), options.format().headerRow(), options.choices());
  }

  /** For people, such as "CSV with semicolons". */
  String format();

  Columns columns();

  /** What the user should know about the file as a whole. */
  List<String> warnings();

  /** Whether a line that is taken for one URL could also be several cells. */
  default boolean mayHideCells(Row row) {
    return false;
  }

  /**
   * Reads the file from its start. Passes over only the header, a title above it, and empty rows.
   */
  void forEachRow(Consumer<Row> action) throws IOException;
}
