package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import shortlink.api.http.Caller;
import shortlink.ops.Status;

/** {@code /status}: how the node that answers is doing, for admins. */
@Path("status")
@Produces(MediaType.APPLICATION_JSON)
@Singleton
public class StatusResource {
  @Inject Caller caller;
  @Inject Status status;

  @GET
  public StatusView get() {
    caller.actor().requireAdmin();
    return StatusView.of(status.snapshot());
  }
}
