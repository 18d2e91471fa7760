package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import shortlink.api.http.Items;
import shortlink.missed.MissedSlugs;

/** {@code /missed}: the unknown slugs that people asked for, for admins. */
@Path("missed")
@Singleton
public class MissedResource extends ApiResource {
  @Inject MissedSlugs missed;

  @GET
  public Items<MissedSlugs.Entry> list() {
    return new Items<>(missed.list(actor(), query().parsed("domain", domains::named)));
  }
}
