package shortlink.importing.file;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** A file as named columns and rows, whatever it was written as. */
public sealed interface Table permits CsvTable, JsonTable, RedirectTable, WorkbookTable {
  /** A file whose format is known. */
  interface Opener {
    Table with(ColumnChoices choices) throws IOException;
  }

  static Opener of(Upload file, ImportOptions.Format format) throws IOException {
    if (WorkbookTable.isWorkbook(file)) {
      return WorkbookTable.of(file, format);
    }
    FileText text = FileText.of(file, format.encoding());
    if (format.delimiter() == null && format.headerRow() == null && RedirectTable.isList(text)) {
      return choices -> RedirectTable.of(text, choices);
    }
    return JsonTable.isJson(text)
        ? choices -> JsonTable.of(text, format.table(), choices)
        : choices -> HeaderSearch.table(text, format.delimiter(), format.headerRow(), choices);
  }

  FileText text();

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
