package shortlink.importing.file;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * The records of a CSV file. Nothing after a misplaced quote can be trusted, so that refuses it.
 */
final class CsvRecords {
  private final BoundedReader text;
  private final Iterator<CSVRecord> parser;
  private long number;

  CsvRecords(Reader text, Delimiter delimiter) throws IOException {
    this.text = new BoundedReader(text);
    this.parser =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(delimiter.character)
            .setIgnoreEmptyLines(false)
            .setIgnoreSurroundingSpaces(true)
            .get()
            .parse(this.text)
            .iterator();
  }

  /** Null at the end. */
  @Nullable Row next() throws IOException {
    text.beginRow(++number);
    try {
      return parser.hasNext() ? Row.of(number, List.of(parser.next().values())) : null;
    } catch (UncheckedIOException e) {
      if (!(e.getCause() instanceof CSVException)) {
        throw e.getCause();
      }
      throw FileText.unreadable(
          "Row "
              + number
              + " has a quotation mark that is out of place or not closed."
              + " Put the whole cell in quotes, and double each quote inside it.");
    }
  }

  /** Once all is read: whether the last record has no line end. */
  boolean endedMidLine() {
    return text.endedMidLine();
  }
}
