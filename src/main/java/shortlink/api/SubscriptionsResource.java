package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.api.http.Items;
import shortlink.event.Deliveries;
import shortlink.event.EventFeed;
import shortlink.event.ReceiverHeaders;
import shortlink.event.Subscription;
import shortlink.event.Subscriptions;
import shortlink.event.WebhookControls;
import shortlink.platform.json.JsonInput;

/** {@code /subscriptions}: event feeds and webhooks. */
@Path("subscriptions")
@Singleton
public class SubscriptionsResource extends ApiResource {
  @Inject Subscriptions subscriptions;
  @Inject WebhookControls webhooks;
  @Inject EventFeed feed;
  @Inject Deliveries deliveries;

  @POST
  public Response create(JsonInput body) {
    body.only(List.of("types", "team", "tag", "url", "headers"));
    var request =
        new Subscription.Request(
            body.strings("types"), body.filter("team"), body.filter("tag"), body.filter("url"));
    return created(
        subscriptions.create(actor(), request, ReceiverHeaders.fromJson(body.object("headers"))));
  }

  @GET
  public Items<Subscription> list() {
    return new Items<>(subscriptions.list(actor()));
  }

  @GET
  @Path("{id}")
  public Subscription get(@PathParam("id") String id) {
    return subscriptions.get(actor(), id);
  }

  @PATCH
  @Path("{id}")
  public Subscription edit(@PathParam("id") String id, JsonInput body) {
    body.only(List.of("url", "headers"));
    return webhooks.changeReceiver(
        actor(),
        id,
        body.has("url") ? body.requiredString("url") : null,
        body.has("headers") ? ReceiverHeaders.fromJson(body.object("headers")) : null);
  }

  @DELETE
  @Path("{id}")
  public void delete(@PathParam("id") String id) {
    subscriptions.delete(actor(), id);
  }

  @GET
  @Path("{id}/events")
  public EventFeed.Page events(
      @PathParam("id") String id, @QueryParam("cursor") @Nullable String cursor) {
    return feed.read(actor(), id, cursor, query().number("limit", 1, 1_000, 1_000));
  }

  @POST
  @Path("{id}/secret")
  public Subscription.Issued rotateSecret(@PathParam("id") String id) {
    return webhooks.rotateSecret(actor(), id);
  }

  @POST
  @Path("{id}/resume")
  public Subscription resume(@PathParam("id") String id) {
    return webhooks.resume(actor(), id);
  }

  @POST
  @Path("{id}/skip")
  public Subscription skip(@PathParam("id") String id) {
    return webhooks.skip(actor(), id, query().get("eventId"));
  }

  @POST
  @Path("{id}/test")
  public Response test(@PathParam("id") String id) {
    return Response.accepted(deliveries.sendTest(actor(), id)).build();
  }

  @GET
  @Path("{id}/deliveries")
  public Items<Deliveries.Delivery> deliveries(@PathParam("id") String id) {
    return new Items<>(
        deliveries.recent(actor(), id).stream().map(Deliveries.Logged::delivery).toList());
  }

  @POST
  @Path("{id}/deliveries/{delivery: \\d{1,18}}/resend")
  public Response resend(@PathParam("id") String id, @PathParam("delivery") long delivery) {
    return Response.accepted(deliveries.resend(actor(), id, delivery)).build();
  }
}
