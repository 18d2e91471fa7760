package shortlink.importing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.importing.file.FileText;
import shortlink.importing.file.Row;
import shortlink.importing.file.Table;
import shortlink.platform.problem.Problem;

/**
 * Takes a file's rows through to their outcomes. Batches are written one at a time, in the file's
 * order, and the next is read meanwhile.
 *
 * @param <T> what a row asks for
 * @param <R> what comes of that
 */
final class Importer<T, R> {
  private static final int ROWS_PER_BATCH = 1_000;
  private static final int CHARACTERS_PER_BATCH = 500_000;

  /** A cell is an object of its own, so even a short one takes the memory of several characters. */
  private static final int CHARACTERS_PER_CELL = 10;

  /** Takes what came of one row. */
  interface Counter<T, R> {
    void add(Row row, T request, R result);
  }

  /**
   * What differs between links and visits.
   *
   * @param read throws a {@link Problem} to reject the row
   * @param copies how often a request holds its row's text
   * @param write gives one result for each request, in order
   */
  record Steps<T, R>(
      Function<Row, T> read,
      ToIntFunction<T> copies,
      Function<List<T>, List<R>> write,
      Counter<T, R> count) {}

  private record Entry<T>(Row row, @Nullable T request, @Nullable Problem problem) {}

  private final Steps<T, R> steps;
  private final ImportReport report;
  private final Consumer<ReportPart> store;
  private final Executor writer;
  private final List<Entry<T>> batch = new ArrayList<>();
  private int characters;
  private List<Entry<T>> writing = List.of();
  private CompletableFuture<List<R>> results = CompletableFuture.completedFuture(List.of());

  Importer(Steps<T, R> steps, ImportReport report, Consumer<ReportPart> store, Executor writer) {
    this.steps = steps;
    this.report = report;
    this.store = store;
    this.writer = writer;
  }

  void run(Table table) throws IOException {
    int columns = table.columns().names().size();
    table.forEachRow(row -> add(row, columns));
    flush();
    count(writing, awaitResults());
  }

  /** A rejected row is written with every column, however few cells it has. */
  private void add(Row row, int columns) {
    Entry<T> entry = read(row);
    batch.add(entry);
    T request = entry.request();
    characters +=
        (row.length() + CHARACTERS_PER_CELL * Math.max(columns, row.cells().size()))
            * (request == null ? 1 : steps.copies().applyAsInt(request));
    if (batch.size() == ROWS_PER_BATCH || characters > CHARACTERS_PER_BATCH) {
      flush();
    }
  }

  private Entry<T> read(Row row) {
    if (row.fault() != null) {
      return new Entry<>(row, null, FileText.unreadable(row.fault()));
    }
    try {
      return new Entry<>(row, steps.read().apply(row), null);
    } catch (Problem problem) {
      return new Entry<>(row, null, problem);
    }
  }

  /** Starts writing this batch once the one before is written, and meanwhile counts that one. */
  private void flush() {
    List<Entry<T>> written = writing;
    List<R> done = awaitResults();
    writing = List.copyOf(batch);
    List<T> requests =
        writing.stream().flatMap(entry -> Stream.ofNullable(entry.request())).toList();
    results = CompletableFuture.supplyAsync(() -> steps.write().apply(requests), writer);
    batch.clear();
    characters = 0;
    count(written, done);
  }

  private List<R> awaitResults() {
    try {
      return results.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Problem problem ? problem : e;
    }
  }

  private void count(List<Entry<T>> entries, List<R> done) {
    Iterator<R> result = done.iterator();
    for (Entry<T> entry : entries) {
      if (entry.request() != null) {
        steps.count().add(entry.row(), entry.request(), result.next());
      } else if (entry.problem() != null) {
        report.unreadable(entry.row(), entry.problem());
      }
    }
    if (!entries.isEmpty()) {
      store.accept(report.takePart());
    }
  }
}
