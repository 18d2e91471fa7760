package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import shortlink.audit.AuditLog;
import shortlink.platform.http.CursorPage;
import shortlink.platform.http.Query;
import shortlink.platform.text.Text;

/** {@code /audit}, for admins. No route can change the log. */
@Path("audit")
@Singleton
public class AuditResource extends ApiResource {
  @Inject AuditLog log;

  @GET
  public CursorPage<AuditLog.Entry> read() {
    return log.read(
        actor(), filter(query()), query().get("cursor"), query().number("limit", 1, 200, 50));
  }

  static AuditLog.Filter filter(Query query) {
    return new AuditLog.Filter(query, Text.zone(query.get("zone")));
  }
}
