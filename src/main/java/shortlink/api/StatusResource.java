package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import shortlink.ops.Status;

/** {@code /status}: how the node that answers is doing, for admins. */
@Path("status")
@Singleton
public class StatusResource extends ApiResource {
  @Inject Status status;

  @GET
  public StatusView get() {
    actor().requireAdmin();
    return StatusView.of(status.snapshot());
  }
}
