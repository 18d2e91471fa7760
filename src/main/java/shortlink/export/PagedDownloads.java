package shortlink.export;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.platform.http.CursorPage;
import shortlink.platform.postgres.Database;

/**
 * Writes long lists a page at a time, so that a slow download holds neither memory nor a
 * connection.
 */
@Singleton
class PagedDownloads {
  /** Reads the page at a cursor, which is empty for the first. */
  @FunctionalInterface
  interface Pages<T> {
    CursorPage<T> read(Actor actor, String cursor);
  }

  private final Database database;

  @Inject
  PagedDownloads(Database database) {
    this.database = database;
  }

  /** A list whose first page has been read. */
  interface Rows<R> {
    void forEach(IOConsumer<R> writer) throws IOException;
  }

  <T> Download csv(
      Actor actor, String fileName, List<String> header, Pages<T> pages, Function<T, String> line) {
    Rows<String> lines = read(actor, pages, line);
    return Download.csv(
        fileName,
        bytes -> {
          Writer text = Spreadsheet.open(bytes, header);
          try {
            lines.forEach(text::write);
          } catch (RuntimeException e) {
            // The status has been sent, and a file that merely ended would pass for a whole one.
            text.write(Spreadsheet.line("INCOMPLETE: the export failed here. Download it again."));
            text.flush();
            throw e;
          }
          text.flush();
        });
  }

  /**
   * Reads the first page at once, while a refusal can still be the answer. Each later page is read
   * with the rights that the actor has by then.
   */
  <T, R> Rows<R> read(Actor actor, Pages<T> pages, Function<T, R> row) {
    CursorPage<T> first = pages.read(actor, "");
    return writer -> {
      for (CursorPage<T> page = first; page != null; ) {
        // Its rows are made on another core while the next page is read.
        CompletableFuture<List<R>> rows = rowsOf(page, row);
        try {
          page = next(actor, pages, page.nextCursor());
        } finally {
          for (R each : rows.join()) {
            writer.accept(each);
          }
        }
      }
    };
  }

  private static <T, R> CompletableFuture<List<R>> rowsOf(CursorPage<T> page, Function<T, R> row) {
    return CompletableFuture.supplyAsync(() -> page.map(row).items(), Thread::startVirtualThread);
  }

  private <T> @Nullable CursorPage<T> next(Actor actor, Pages<T> pages, @Nullable String cursor) {
    return cursor == null
        ? null
        : pages.read(database.transaction(sql -> Actors.refreshed(sql, actor)), cursor);
  }
}
