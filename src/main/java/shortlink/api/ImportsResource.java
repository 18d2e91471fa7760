package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.api.http.Caller;
import shortlink.api.http.Parameters;
import shortlink.importing.ImportJob;
import shortlink.importing.ImportJobs;
import shortlink.importing.Imports;
import shortlink.importing.file.ImportOptions;
import shortlink.importing.file.Upload;
import shortlink.platform.Problem;
import shortlink.platform.Settings;

/** {@code /imports}: starting an import or a preview, and reading its progress and its report. */
@Path("imports")
@Singleton
public class ImportsResource {
  private static final List<String> PARAMETERS =
      Stream.concat(Stream.of("dryRun", "wait"), ImportOptions.NAMES.stream()).toList();

  @Inject Caller caller;
  @Inject Imports imports;
  @Inject ImportJobs jobs;
  @Inject Settings settings;

  @POST
  @Produces(MediaType.APPLICATION_JSON)
  public Response start(
      @Context UriInfo uri, @HeaderParam("Content-Length") @Nullable Long length, InputStream file)
      throws IOException {
    MultivaluedMap<String, String> query = uri.getQueryParameters();
    for (String name : query.keySet()) {
      // A misspelt dryRun must not start a real import.
      if (!PARAMETERS.contains(name)) {
        throw new Problem(
            400,
            "unknown-field",
            "There is no such option. Use: " + String.join(", ", PARAMETERS) + ".",
            name);
      }
    }
    boolean wait = Parameters.flag(uri, "wait");
    Upload.checkSize(length == null ? 0 : length);
    Actor actor = caller.actor();
    Imports.Started started =
        imports.start(
            actor, file, ImportOptions.parse(query::getFirst), Parameters.flag(uri, "dryRun"));
    if (wait) {
      started.ended().join();
    }
    return Response.status(wait ? Response.Status.OK : Response.Status.ACCEPTED)
        .header("Location", settings.baseUrl + "/api/v1/imports/" + started.id())
        .entity(jobs.get(actor, started.id().toString()).view())
        .build();
  }

  @GET
  @Path("{id}")
  @Produces(MediaType.APPLICATION_JSON)
  public ImportJob.View get(@PathParam("id") String id) {
    return jobs.get(caller.actor(), id).view();
  }

  @GET
  @Path("{id}/report")
  public Response report(@PathParam("id") String id) {
    return ExportResource.csv(jobs.report(jobs.get(caller.actor(), id)));
  }

  @GET
  @Path("{id}/rejected")
  public Response rejected(@PathParam("id") String id) {
    return ExportResource.csv(jobs.rejected(jobs.get(caller.actor(), id)));
  }
}
