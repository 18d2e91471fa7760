package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import shortlink.api.http.Caller;
import shortlink.export.AuditExport;

/** {@code /audit.csv}: every entry that the filters of {@link AuditResource} find. */
@Path("audit.csv")
@Singleton
public class AuditCsvResource {
  @Inject Caller caller;
  @Inject AuditExport export;

  @GET
  public Response download(@Context UriInfo uri) {
    return ExportResource.csv(export.of(caller.actor(), AuditResource.filter(uri)));
  }
}
