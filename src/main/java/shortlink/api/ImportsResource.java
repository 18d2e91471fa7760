package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import shortlink.importing.ImportJob;
import shortlink.importing.ImportJobs;
import shortlink.importing.Imports;
import shortlink.importing.file.ImportOptions;
import shortlink.importing.file.Upload;
import shortlink.job.StartedJob;

/** {@code /imports}: starting an import or a preview, and reading its progress and its report. */
@Path("imports")
@Singleton
public class ImportsResource extends ApiResource {
  @Inject Imports imports;
  @Inject ImportJobs jobs;

  @POST
  public Response start(@HeaderParam("Content-Length") @Nullable Long length, InputStream file)
      throws IOException {
    boolean wait = flag("wait");
    Upload.checkSize(length == null ? 0 : length);
    StartedJob started =
        imports.start(
            actor(), file, ImportOptions.parse(query()), flag("dryRun"), flag("acceptUnprotected"));
    if (wait) {
      started.await();
    }
    return Response.status(wait ? Response.Status.OK : Response.Status.ACCEPTED)
        .header("Location", settings.baseUrl + "/api/v1/imports/" + started.id())
        .entity(jobs.get(actor(), started.id().toString()).view())
        .build();
  }

  @GET
  @Path("{id}")
  public ImportJob.View get(@PathParam("id") String id) {
    return jobs.get(actor(), id).view();
  }

  @GET
  @Path("{id}/report")
  @Produces(MediaType.WILDCARD)
  public Response report(@PathParam("id") String id) {
    return file(jobs.report(jobs.get(actor(), id)));
  }

  @GET
  @Path("{id}/rejected")
  @Produces(MediaType.WILDCARD)
  public Response rejected(@PathParam("id") String id) {
    return file(jobs.rejected(jobs.get(actor(), id)));
  }
}
