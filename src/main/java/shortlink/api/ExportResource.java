package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.core.UriInfo;
import shortlink.api.http.Caller;
import shortlink.api.http.Parameters;
import shortlink.domain.Domains;
import shortlink.export.Download;
import shortlink.export.LinkExport;

/** {@code /export}: the links that a filter finds, as CSV. */
@Path("export")
@Singleton
public class ExportResource {
  @Inject Caller caller;
  @Inject LinkExport export;
  @Inject Domains domains;

  @GET
  public Response export(@Context UriInfo uri) {
    return csv(
        export.of(
            caller.actor(), Parameters.filter(uri, domains), Parameters.flag(uri, "spreadsheet")));
  }

  static Response csv(Download download) {
    StreamingOutput body = download.body()::writeTo;
    return Response.ok(body, Download.CONTENT_TYPE)
        .header("Content-Disposition", download.disposition())
        .build();
  }
}
