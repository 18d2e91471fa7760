package shortlink.export;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.List;
import shortlink.access.Actor;
import shortlink.audit.Audit;
import shortlink.audit.AuditLog;
import shortlink.platform.Records;
import shortlink.platform.postgres.Database;

/**
 * The audit log as CSV, a page at a time, so that a slow download holds neither memory nor a
 * connection.
 */
@Singleton
public class AuditExport {
  private static final int PAGE = 500;
  private static final List<String> HEADER =
      List.copyOf(Records.types(AuditLog.Entry.class).keySet());

  private final Database database;
  private final AuditLog log;

  @Inject
  AuditExport(Database database, AuditLog log) {
    this.database = database;
    this.log = log;
  }

  /** Reads the first page at once, while a refusal can still be the answer. */
  public Download of(Actor actor, AuditLog.Filter filter) {
    AuditLog.Page first = log.read(actor, filter, null, PAGE);
    database.write(sql -> Audit.record(sql, actor, "export.started", "audit"));
    return new Download("audit.csv", bytes -> write(actor, filter, first, bytes));
  }

  private void write(Actor actor, AuditLog.Filter filter, AuditLog.Page first, OutputStream bytes)
      throws IOException {
    Writer text = Spreadsheet.open(bytes, HEADER);
    AuditLog.Page page = first;
    while (true) {
      for (AuditLog.Entry entry : page.items()) {
        text.write(Spreadsheet.fullyGuardedLine(Records.values(entry).values().toArray()));
      }
      if (page.nextCursor() == null) {
        text.flush();
        return;
      }
      try {
        page = log.read(actor, filter, page.nextCursor(), PAGE);
      } catch (RuntimeException e) {
        // The status has been sent, and a file that merely ended would pass for a whole one.
        text.write(Spreadsheet.line("INCOMPLETE: the export failed here. Download it again."));
        text.flush();
        throw e;
      }
    }
  }
}
