package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.api.http.Caller;
import shortlink.api.http.Items;
import shortlink.api.http.Parameters;
import shortlink.event.Deliveries;
import shortlink.event.EventFeed;
import shortlink.event.Subscription;
import shortlink.event.Subscriptions;
import shortlink.platform.JsonInput;

/** {@code /subscriptions}: event feeds and webhooks. */
@Path("subscriptions")
@Produces(MediaType.APPLICATION_JSON)
@Singleton
public class SubscriptionsResource {
  @Inject Caller caller;
  @Inject Subscriptions subscriptions;
  @Inject EventFeed feed;
  @Inject Deliveries deliveries;

  @POST
  public Response create(JsonInput body) {
    body.only(List.of("types", "team", "tag", "url"));
    var request =
        new Subscription.Request(
            body.strings("types"), body.string("team"), body.string("tag"), body.string("url"));
    return Response.status(Response.Status.CREATED)
        .entity(subscriptions.create(caller.actor(), request))
        .build();
  }

  @GET
  public Items<Subscription> list() {
    return new Items<>(subscriptions.list(caller.actor()));
  }

  @GET
  @Path("{id}")
  public Subscription get(@PathParam("id") String id) {
    return subscriptions.get(caller.actor(), id);
  }

  @DELETE
  @Path("{id}")
  public void delete(@PathParam("id") String id) {
    subscriptions.delete(caller.actor(), id);
  }

  @GET
  @Path("{id}/events")
  public EventFeed.Page events(
      @PathParam("id") String id,
      @QueryParam("cursor") @Nullable String cursor,
      @QueryParam("limit") @Nullable String limit) {
    return feed.read(
        caller.actor(), id, cursor, Parameters.number("limit", limit, 1, 1_000, 1_000));
  }

  @POST
  @Path("{id}/secret")
  public Subscription.Issued rotateSecret(@PathParam("id") String id) {
    return subscriptions.rotateSecret(caller.actor(), id);
  }

  @POST
  @Path("{id}/resume")
  public Subscription resume(@PathParam("id") String id) {
    return subscriptions.resume(caller.actor(), id);
  }

  @POST
  @Path("{id}/skip")
  public Subscription skip(@PathParam("id") String id) {
    return subscriptions.skip(caller.actor(), id);
  }

  @POST
  @Path("{id}/test")
  public Response test(@PathParam("id") String id) {
    return Response.accepted(deliveries.sendTest(caller.actor(), id)).build();
  }

  @GET
  @Path("{id}/deliveries")
  public Items<Deliveries.Delivery> deliveries(@PathParam("id") String id) {
    return new Items<>(deliveries.recent(caller.actor(), id));
  }

  @POST
  @Path("{id}/deliveries/{delivery: \\d{1,18}}/resend")
  public Response resend(@PathParam("id") String id, @PathParam("delivery") long delivery) {
    return Response.accepted(deliveries.resend(caller.actor(), id, delivery)).build();
  }
}
