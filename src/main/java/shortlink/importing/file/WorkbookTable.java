package shortlink.importing.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;
import shortlink.importing.workbook.Workbook;

/**
 * One sheet of a workbook. It is written over the upload as CSV, so that the passes over it are
 * quick and find its header as in any other sheet.
 *
 * @param seeksTarget whether a column of titles may yet turn out to be the targets
 */
record WorkbookTable(CsvTable cells, Sheet sheet, boolean seeksTarget) implements Table {
  /** Stands between the URL and the text of a hyperlink that shows something else than its URL. */
  private static final char LABEL = '\0';

  private static final int SHEETS_SEARCHED = 30;
  private static final int TOP_ROWS = 50;
  private static final CSVFormat CSV =
      CSVFormat.DEFAULT.builder().setDelimiter('\t').setQuoteMode(QuoteMode.ALL).get();

  /** What is known of a sheet once it is converted. {@code width} is its longest row's. */
  record Sheet(String name, int width, List<String> warnings) {}

  static boolean isWorkbook(Upload file) throws IOException {
    return Arrays.equals(file.from(0).readNBytes(4), new byte[] {'P', 'K', 3, 4});
  }

  static Table.Opener of(Upload file, ImportOptions.Format format) throws IOException {
    Sheet sheet =
        Workbook.read(file.from(0), Upload.MAX_BYTES, book -> convert(book, format.sheet(), file));
    var text = new FileText(file, UTF_8);
    return choices -> {
      CsvTable found = HeaderSearch.table(text, Delimiter.TAB, format.headerRow(), choices);
      // A remark to the right of the table is no sign of a stray delimiter here.
      var names = new ArrayList<String>();
      found.columns().names().forEach(name -> names.add(shown(name, false)));
      names.addAll(Collections.nCopies(Math.max(0, sheet.width() - names.size()), ""));
      Columns columns =
          found.columns().reasonIndex() >= 0
              ? Columns.ofSheet(names, choices)
              : Columns.of(names, choices, UnaryOperator.identity());
      return new WorkbookTable(
          new CsvTable(text, Delimiter.TAB, found.headerRow(), columns, names.size()),
          sheet,
          !choices.areEnough(columns));
    };
  }

  private static Sheet convert(Workbook book, @Nullable String wanted, Upload file)
      throws IOException {
    var filled = new ArrayList<String>();
    var withUrls = new ArrayList<String>();
    List<String> sheets = book.sheets();
    for (String name : sheets.stream().limit(SHEETS_SEARCHED).toList()) {
      try (Stream<Workbook.Line> lines = book.lines(name)) {
        List<Boolean> top = lines.limit(TOP_ROWS).map(WorkbookTable::holdsUrl).toList();
        filled.addAll(top.isEmpty() ? List.of() : List.of(name));
        withUrls.addAll(top.contains(true) ? List.of(name) : List.of());
      }
    }
    sheets.stream().skip(SHEETS_SEARCHED).forEach(filled::add);
    String name = choose(wanted, filled, withUrls.isEmpty() ? filled : withUrls);
    int width;
    try (Stream<Workbook.Line> lines = book.lines(name)) {
      width = write(lines.iterator(), file.overwrite());
    }
    var warnings = new ArrayList<String>();
    filled.remove(name);
    if (!filled.isEmpty()) {
      warnings.add(
          "Only the sheet "
              + Cells.quoted(name)
              + " is read, and not "
              + UndecidedSheet.listed(filled)
              + ". For another, set the option sheet.");
    }
    if (book.lacksValues()) {
      warnings.add(
          "Some formulas were saved without their results, so their cells count as empty. Open the workbook in a spreadsheet program, and save it again.");
    }
    return new Sheet(name, width, warnings);
  }

  private static boolean holdsUrl(Workbook.Line line) {
    return line.cells().stream().map(WorkbookTable::cell).anyMatch(Cells::isWebUrl);
  }

  private static String choose(@Nullable String wanted, List<String> filled, List<String> likely) {
    if (filled.isEmpty()) {
      throw FileText.unreadable("The workbook is empty.");
    }
    List<String> fitting =
        wanted == null
            ? likely
            : filled.stream().filter(name -> name.strip().equalsIgnoreCase(wanted)).toList();
    if (fitting.size() != 1) {
      throw new UndecidedSheet(filled);
    }
    return fitting.getFirst();
  }

  /** Returns the most cells that a row has. */
  private static int write(Iterator<Workbook.Line> lines, OutputStream file) throws IOException {
    var text = new BufferedWriter(new OutputStreamWriter(file, UTF_8));
    long number = 0;
    long characters = 0;
    int width = 0;
    while (lines.hasNext()) {
      Workbook.Line line = lines.next();
      Row row = Row.of(line.number(), line.cells().stream().map(WorkbookTable::cell).toList());
      // One shared text may stand in any number of cells.
      characters += row.length() + row.cells().size();
      Upload.checkSize(characters);
      for (number++; number < row.number(); number++) {
        text.write('\n');
      }
      CSV.printRecord(text, row.cells().toArray());
      width = Math.max(width, row.cells().size());
    }
    text.flush();
    return width;
  }

  /**
   * A URL that a cell shows wins over its hyperlink, which stays behind when the text is edited.
   */
  private static String cell(Workbook.Value value) {
    String text = value.text().replace(LABEL, ' ');
    String url = value.hyperlink();
    return url != null && Cells.isWebUrl(url) && !Cells.trim(text).matches("(?is)https?://.*")
        ? url + LABEL + text
        : text;
  }

  private static String shown(String cell, boolean asUrl) {
    int label = cell.indexOf(LABEL);
    return label < 0 ? cell : asUrl ? cell.substring(0, label) : cell.substring(label + 1);
  }

  @Override
  public FileText text() {
    return cells.text();
  }

  @Override
  public String format() {
    return "the sheet " + Cells.quoted(sheet.name()) + " of a workbook";
  }

  @Override
  public Columns columns() {
    return cells.columns();
  }

  @Override
  public List<String> warnings() {
    return Stream.concat(sheet.warnings().stream(), cells.warnings().stream()).toList();
  }

  /** A hyperlink gives its URL where one is wanted, or may be, and its text elsewhere. */
  @Override
  public void forEachRow(Consumer<Row> action) throws IOException {
    Columns columns = columns();

    List<Boolean> asUrl =
        IntStream.range(0, columns.names().size())
            .mapToObj(columns::fieldAt)
            .map(
                field -> field == null || field.holdsUrl() || (seeksTarget && field == Field.TITLE))
            .toList();
    cells.forEachRow(
        row -> {
          var texts = new ArrayList<String>(row.cells().size());
          row.cells().forEach(cell -> texts.add(shown(cell, asUrl.get(texts.size()))));
          action.accept(new Row(row.number(), texts, row.fault()));
        });
  }
}
