package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.UriInfo;
import shortlink.api.http.Caller;
import shortlink.api.http.Parameters;
import shortlink.audit.AuditLog;
import shortlink.platform.CursorPage;
import shortlink.platform.Text;

/** {@code /audit}, for admins. No route can change the log. */
@Path("audit")
@Singleton
public class AuditResource {
  @Inject Caller caller;
  @Inject AuditLog log;

  @GET
  @Produces(MediaType.APPLICATION_JSON)
  public CursorPage<AuditLog.Entry> read(@Context UriInfo uri) {
    MultivaluedMap<String, String> query = uri.getQueryParameters();
    return log.read(
        caller.actor(),
        filter(uri),
        query.getFirst("cursor"),
        Parameters.number("limit", query.getFirst("limit"), 1, 200, 50));
  }

  static AuditLog.Filter filter(UriInfo uri) {
    MultivaluedMap<String, String> query = uri.getQueryParameters();
    return new AuditLog.Filter(query::getFirst, Text.zone(query.getFirst("zone")));
  }
}
