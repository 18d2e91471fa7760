package shortlink.export;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import shortlink.access.Actor;
import shortlink.audit.Audit;
import shortlink.audit.AuditLog;
import shortlink.platform.json.Records;
import shortlink.platform.postgres.Database;

/** The audit log as CSV. */
@Singleton
public class AuditExport {
  private static final int PAGE = 500;
  private static final List<String> HEADER =
      List.copyOf(Records.types(AuditLog.Entry.class).keySet());

  private final Database database;
  private final AuditLog log;
  private final PagedDownloads downloads;

  @Inject
  AuditExport(Database database, AuditLog log, PagedDownloads downloads) {
    this.database = database;
    this.log = log;
    this.downloads = downloads;
  }

  public Download of(Actor actor, AuditLog.Filter filter) {
    Download download =
        downloads.csv(
            actor,
            "audit.csv",
            HEADER,
            (reader, cursor) -> log.read(reader, filter, cursor, PAGE),
            AuditExport::line);
    database.write(sql -> Audit.record(sql, actor, "export.started", "audit"));
    return download;
  }

  private static String line(AuditLog.Entry entry) {
    return Spreadsheet.fullyGuardedLine(Records.values(entry).values().toArray());
  }
}
