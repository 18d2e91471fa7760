package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.event.Deliveries;
import shortlink.event.ReceiverHeaders;
import shortlink.event.Subscription;
import shortlink.event.Subscriptions;
import shortlink.event.WebhookControls;
import shortlink.link.model.Link;
import shortlink.link.search.LinkSearch;
import shortlink.platform.settings.Settings;

/**
 * One subscription: its feed's address and, for a webhook, its state, its deliveries and its
 * secret.
 */
@Named
@RequestScoped
public class SubscriptionPage extends Page {
  @Inject Subscriptions subscriptions;
  @Inject WebhookControls webhooks;
  @Inject Deliveries deliveries;
  @Inject Settings settings;
  @Inject LinkSearch search;

  private @Nullable Subscription subscription;
  private List<Deliveries.Logged> recent = List.of();
  private List<Link> links = List.of();

  @Override
  protected void submit(String action) {
    Actor actor = viewer.actor();
    switch (action) {
      case "test" -> {
        deliveries.sendTest(actor, id());
        viewer.done("A test event is on its way.");
      }
      case "resend" -> {
        deliveries.resend(actor, id(), form.number("delivery"));
        viewer.done("The event is on its way again.");
      }
      case "resume" -> {
        webhooks.resume(actor, id());
        viewer.done("Delivery goes on from the oldest event that the receiver lacks.");
      }
      case "skip" -> {
        webhooks.skip(actor, id(), form.typed("event"));
        viewer.done("Skipped. Delivery goes on with the next event.");
      }
      case "change-receiver" -> {
        List<String> lines = form.typed("headers").strip().lines().toList();
        boolean keep = lines.isEmpty() && !form.checked("removeHeaders");
        webhooks.changeReceiver(
            actor, id(), form.typed("url"), keep ? null : ReceiverHeaders.fromLines(lines));
        viewer.done("Saved. The waiting events go there too.");
      }
      case "rotate" -> viewer.show(webhooks.rotateSecret(actor, id()).secret());
      case "delete" -> {
        subscriptions.delete(actor, id());
        viewer.redirect(viewer.url("subscriptions"), Notice.of("Subscription deleted."));
      }
      default -> throw unknown();
    }
  }

  @Override
  protected void load() {
    subscription = subscriptions.get(viewer.actor(), id());
    recent = deliveries.recent(viewer.actor(), id());
    links =
        search.withIds(
            viewer.actor(),
            recent.stream()
                .map(Deliveries.Logged::keptLinkId)
                .filter(Objects::nonNull)
                .distinct()
                .toList());
    form.fill("url", subscription.url());
  }

  public @Nullable Subscription subscription() {
    return subscription;
  }

  public List<Deliveries.Logged> recent() {
    return recent;
  }

  /** Null unless the viewer may still see the link that the try was about. */
  public @Nullable Link linkOf(Deliveries.Logged logged) {
    return links.stream()
        .filter(link -> Objects.equals(logged.keptLinkId(), link.id()))
        .findFirst()
        .orElse(null);
  }

  public String feedUrl() {
    return settings.baseUrl + "/api/v1/subscriptions/" + id() + "/events";
  }

  private String id() {
    return viewer.query().get("id");
  }
}
