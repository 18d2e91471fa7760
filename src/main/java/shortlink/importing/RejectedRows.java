package shortlink.importing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import shortlink.export.Spreadsheet;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Dates;
import shortlink.importing.file.Field;
import shortlink.importing.file.FileInspection;
import shortlink.importing.file.Row;

/** Writes rejected rows in their file's own columns, so that they can be mended and imported. */
final class RejectedRows {
  private final Columns columns;
  private final Dates dates;
  private final int oldReason;

  RejectedRows(FileInspection file) {
    this.columns = file.table().columns();
    this.dates = file.dates();
    this.oldReason = columns.reasonIndex();
  }

  String header() {
    return line(columns.names().stream().map(columns.unguard()).toList(), Columns.REASON);
  }

  String line(Row row, String reason) {
    return line(
        IntStream.range(
                0, Math.max(columns.names().size(), row.fault() == null ? 0 : row.cells().size()))
            .mapToObj(index -> cell(row, index))
            .toList(),
        reason);
  }

  private String cell(Row row, int index) {
    String cell = columns.withoutSecrets(row, index);
    // The rows that showed the order of day and month may not be among these.
    return columns.isDate(index)
        ? dates.withoutDoubt(cell, columns.fieldAt(index) == Field.CREATED)
        : cell;
  }

  /** Surplus cells stay past the header's end, so that the row is rejected until it is mended. */
  private String line(List<String> own, String reason) {
    var cells = new ArrayList<>(own);
    if (oldReason >= 0) {
      cells.set(oldReason, reason);
    } else {
      cells.add(columns.names().size(), reason);
    }
    // PostgreSQL cannot store the zero character.
    return Spreadsheet.fullyGuardedLine(cells.toArray()).replace('\0', '\ufffd');
  }
}
