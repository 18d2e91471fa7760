package shortlink.export;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.platform.http.CursorPage;
import shortlink.platform.postgres.Database;

/**
 * Writes long lists as CSV a page at a time, so that a slow download holds neither memory nor a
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

  /**
   * Reads the first page at once, while a refusal can still be the answer. Each later page is read
   * with the rights that the actor has by then.
   */
  <T> Download of(
      Actor actor, String fileName, List<String> header, Pages<T> pages, Function<T, String> line) {
    CursorPage<T> first = pages.read(actor, "");
    return new Download(
        fileName,
        bytes -> {
          Writer text = Spreadsheet.open(bytes, header);
          try {
            for (CursorPage<T> page = first; page != null; ) {
              // Its lines are made on another core while the next page is read.
              CompletableFuture<List<String>> lines = linesOf(page, line);
              try {
                page = next(actor, pages, page.nextCursor());
              } finally {
                for (String each : lines.join()) {
                  text.write(each);
                }
              }
            }
          } catch (RuntimeException e) {
            // The status has been sent, and a file that merely ended would pass for a whole one.
            text.write(Spreadsheet.line("INCOMPLETE: the export failed here. Download it again."));
            text.flush();
            throw e;
          }
          text.flush();
        });
  }

  private static <T> CompletableFuture<List<String>> linesOf(
      CursorPage<T> page, Function<T, String> line) {
    return CompletableFuture.supplyAsync(() -> page.map(line).items(), Thread::startVirtualThread);
  }

  private <T> @Nullable CursorPage<T> next(Actor actor, Pages<T> pages, @Nullable String cursor) {
    return cursor == null
        ? null
        : pages.read(database.transaction(sql -> Actors.refreshed(sql, actor)), cursor);
  }
}
