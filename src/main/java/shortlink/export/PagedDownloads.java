package shortlink.export;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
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
  interface Lines {
    CursorPage<String> read(Actor actor, String cursor);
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
  Download of(Actor actor, String fileName, List<String> header, Lines lines) {
    CursorPage<String> first = lines.read(actor, "");
    return new Download(
        fileName,
        bytes -> {
          Writer text = Spreadsheet.open(bytes, header);
          try {
            String cursor = write(first, text);
            while (cursor != null) {
              Actor now = database.transaction(sql -> Actors.refreshed(sql, actor));
              cursor = write(lines.read(now, cursor), text);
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

  private static @Nullable String write(CursorPage<String> page, Writer text) throws IOException {
    for (String line : page.items()) {
      text.write(line);
    }
    return page.nextCursor();
  }
}
