package shortlink.importing.workbook;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.function.IOFunction;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/** An open workbook. A node has one at a time, because its shared texts are all in memory. */
public final class Workbook {
  private static final Semaphore OPEN = new Semaphore(1, true);

  /** What a cell shows, and the URL that a click on it opens. */
  public record Value(String text, @Nullable String hyperlink) {
    static final Value EMPTY = new Value("", null);
  }

  /**
   * One row of a sheet.
   *
   * @param number from 1, as a spreadsheet shows it
   * @param cells up to the last that is not empty
   */
  public record Line(long number, List<Value> cells) {}

  private final ReadableWorkbook book;
  private final Hyperlinks hyperlinks;
  private final CellText texts;
  private boolean lacksValues;

  private Workbook(ReadableWorkbook book, Hyperlinks hyperlinks) {
    this.book = book;
    this.hyperlinks = hyperlinks;
    this.texts = new CellText(book.isDate1904());
  }

  /** The stream has been read to its end when the work begins. {@code maxBytes} is unpacked. */
  public static <T> T read(InputStream bytes, long maxBytes, IOFunction<Workbook, T> work)
      throws IOException {
    Path copy = Files.createTempFile("shortlink-workbook", null);
    OPEN.acquireUninterruptibly();
    try {
      Hyperlinks hyperlinks = CheckedCopy.write(bytes, maxBytes, copy);
      try (ReadableWorkbook book = open(copy)) {
        return work.apply(new Workbook(book, hyperlinks));
      }
    } catch (Problem refusal) {
      throw refusal;
    } catch (RuntimeException | XMLStreamException unfit) {
      // The library throws whatever a missing part or a malformed value leads to.
      throw damaged();
    } finally {
      OPEN.release();
      Files.delete(copy);
    }
  }

  /** The names of those that are not hidden. */
  public List<String> sheets() {
    return book.getSheets()
        .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
        .map(Sheet::getName)
        .toList();
  }

  /** Without empty rows. The stream must be closed. */
  public Stream<Line> lines(String sheetName) throws IOException {
    Sheet sheet = book.findSheet(sheetName).orElseThrow();
    Map<CellAddress, String> links = hyperlinks.ofSheet(sheet.getId());
    return sheet.openStream().map(row -> line(row, links)).filter(line -> !line.cells().isEmpty());
  }

  /** Whether a formula that has been read was saved without its result. */
  public boolean lacksValues() {
    return lacksValues;
  }

  static Problem damaged() {
    return new Problem(
        400,
        "unreadable-file",
        "This is a damaged workbook, or a ZIP file of another kind, such as an .ods. Open it, and save it as .xlsx or CSV.");
  }

  private static ReadableWorkbook open(Path copy) {
    try {
      return new ReadableWorkbook(copy.toFile(), new ReadingOptions(true, false));
    } catch (IOException malformed) {
      throw damaged();
    }
  }

  private Line line(Row row, Map<CellAddress, String> links) {
    var cells = new ArrayList<Value>();
    for (int column = 0; column < row.getCellCount(); column++) {
      Cell cell = row.getCell(column);
      if (cell == null) {
        continue;
      }
      lacksValues |= cell.getFormula() != null && cell.getRawValue() == null;
      String link = links.isEmpty() ? null : links.get(cell.getAddress());
      var value =
          new Value(texts.of(cell), link != null ? link : Hyperlinks.inFormula(cell.getFormula()));
      if (!value.equals(Value.EMPTY)) {
        cells.addAll(Collections.nCopies(column - cells.size(), Value.EMPTY));
        cells.add(value);
      }
    }
    return new Line(row.getRowNum(), cells);
  }
}
