package shortlink.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import shortlink.export.Spreadsheet;
import shortlink.importing.file.Columns;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Percent;
import shortlink.url.TargetUrl;

/**
 * What one batch adds to a job's report, and to its file of rejected rows.
 *
 * <p>A row's subjects are the URLs by which an erasure finds it. A row that became a link has that
 * link's short URL. A rejected or previewed row may become a link later and under another address,
 * so it has its target too.
 *
 * @param lines CSV under {@link Columns#REPORT_HEADER}
 * @param rejected CSV with one record for each rejected row of {@code lines}, in their order
 * @param visited the short URLs of a log's visits, which have a line only if rejected
 */
record ReportPart(String lines, String rejected, Set<String> visited, boolean dryRun) {
  private record Line(long row, String result, String shortUrl, String target) {
    static Line of(CSVRecord cells) {
      return new Line(Long.parseLong(cells.get(0)), cells.get(1), cells.get(2), cells.get(3));
    }

    boolean isRejected() {
      return result.equals("rejected");
    }
  }

  static long[] hashes(Collection<String> urls) {
    return urls.stream().mapToLong(url -> MurmurHash3.hash128x64(url.getBytes(UTF_8))[0]).toArray();
  }

  Set<String> subjects() {
    var subjects = new HashSet<>(visited);
    subjectsByRow().values().forEach(subjects::addAll);
    return subjects;
  }

  Set<Long> rowsAbout(Set<String> urls) {
    Map<Long, Set<String>> rows = subjectsByRow();
    rows.values().removeIf(subjects -> Collections.disjoint(subjects, urls));
    return rows.keySet();
  }

  /** Each of those rows keeps a line without content, so that the report still has every row. */
  ReportPart erasing(Set<Long> rows) {
    var kept = new StringBuilder();
    for (CSVRecord cells : records(lines)) {
      long row = Line.of(cells).row();
      kept.append(
          rows.contains(row)
              ? Spreadsheet.line(row, "erased", null, null, "Its link has been erased.")
              : text(cells));
    }
    Map<Long, CSVRecord> keptRejected = rejectedByRow();
    keptRejected.keySet().removeAll(rows);
    return new ReportPart(
        kept.toString(),
        keptRejected.values().stream().map(ReportPart::text).collect(Collectors.joining()),
        visited,
        dryRun);
  }

  private Map<Long, Set<String>> subjectsByRow() {
    var rows = new HashMap<Long, Set<String>>();
    // A stray delimiter may have moved a rejected row's target to any column.
    rejectedByRow()
        .forEach(
            (row, cells) ->
                rows.put(
                    row,
                    cells.stream()
                        .filter(cell -> cell.contains("."))
                        .map(ReportPart::asStored)
                        .collect(Collectors.toCollection(HashSet::new))));
    for (CSVRecord cells : records(lines)) {
      Line line = Line.of(cells);
      Set<String> subjects = rows.computeIfAbsent(line.row(), row -> new HashSet<>());
      subjects.add(Spreadsheet.unguard(line.shortUrl()));
      if (dryRun || line.isRejected()) {
        subjects.add(asStored(line.target()));
      }
      subjects.remove("");
    }
    return rows;
  }

  /** Empty for a job of the first release, which kept no rejected rows. */
  private Map<Long, CSVRecord> rejectedByRow() {
    var rows = new LinkedHashMap<Long, CSVRecord>();
    Iterator<CSVRecord> next = records(rejected).iterator();
    if (next.hasNext()) {
      records(lines).stream()
          .map(Line::of)
          .filter(Line::isRejected)
          .forEach(line -> rows.computeIfAbsent(line.row(), row -> next.next()));
    }
    return rows;
  }

  /** A file may have a target without its scheme, or with letters that the link has encoded. */
  private static String asStored(String cell) {
    String target = Spreadsheet.unguard(cell);
    try {
      return TargetUrl.parse(target, Set.of()).text();
    } catch (Problem notForTheWeb) {
      return Percent.encode(target);
    }
  }

  private static List<CSVRecord> records(String csv) {
    try {
      return CSVParser.parse(csv, CSVFormat.RFC4180).getRecords();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String text(CSVRecord cells) {
    return CSVFormat.RFC4180.format((Object[]) cells.values()) + "\r\n";
  }
}
