package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import shortlink.abuse.BlockedHosts;
import shortlink.api.http.Items;
import shortlink.platform.json.JsonInput;

/** {@code /blocked-hosts}: the hosts that no link may lead to, for admins. */
@Path("blocked-hosts")
@Singleton
public class BlockedHostsResource extends ApiResource {
  @Inject BlockedHosts hosts;

  @GET
  public Items<BlockedHosts.Entry> list() {
    return new Items<>(hosts.list(actor()));
  }

  @POST
  public Response block(JsonInput body) {
    actor().requireAdmin();
    BlockedHosts.Entry entry =
        hosts.add(actor(), body.only(List.of("host")).requiredString("host"));
    return created(entry);
  }

  @DELETE
  @Path("{host}")
  public void unblock(@PathParam("host") String host) {
    hosts.remove(actor(), host);
  }
}
