package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import shortlink.access.Team;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.event.EventType;
import shortlink.event.ReceiverHeaders;
import shortlink.event.Subscription;
import shortlink.event.Subscriptions;
import shortlink.platform.outbound.Endpoint;

/** The viewer's subscriptions to events, and the form that makes one. */
@Named
@RequestScoped
public class SubscriptionsPage extends Page {
  private static final int SHORT_ID = 6;

  @Inject Subscriptions subscriptions;

  private List<Subscription> all = List.of();

  @Override
  protected void submit(String action) {
    if (!action.equals("create")) {
      throw unknown();
    }
    Subscription.Issued issued =
        subscriptions.create(
            viewer.actor(),
            new Subscription.Request(
                form.all("types"), form.typed("team"), form.typed("tag"), form.typed("url")),
            ReceiverHeaders.NONE);
    if (issued.subscription().url() == null) {
      viewer.redirect(
          address(issued.subscription()),
          Notice.of("Subscribed. The feed holds what happens from now on."));
    } else {
      // No redirect, so that the secret is in no cookie and no address.
      viewer.show(issued.secret());
      form.clear();
    }
  }

  @Override
  protected void load() {
    all = subscriptions.list(viewer.actor());
    // Unticked checkboxes send nothing. This names them as a field, so that their error is shown
    // beside them.
    form.replace("types", "");
  }

  public List<Subscription> all() {
    return all;
  }

  public List<String> types() {
    return Arrays.stream(EventType.values()).map(EventType::toString).toList();
  }

  public String address(Subscription subscription) {
    return viewer.urlWith("subscription", "id", subscription.id().toString());
  }

  /** Without the path, which may be the receiver's password. The id tells two of a kind apart. */
  public String name(Subscription subscription) {
    String id = shortId(subscription.id().toString());
    return Optional.ofNullable(subscription.url())
        .flatMap(Endpoint::parse)
        .map(receiver -> "Webhook " + id + " to " + receiver.host().name())
        .orElse("Feed " + id);
  }

  static String shortId(String id) {
    return id.substring(0, Math.min(id.length(), SHORT_ID));
  }

  /** Which events of which links, as a sentence. */
  public String coverage(Subscription subscription) {
    String team = subscription.request().team();
    String tag = subscription.request().tag();
    String whose =
        team == null
            ? "that " + subscription.owner() + " may see"
            : team.equals(Team.OWN) ? "of " + subscription.owner() : "of the team " + team;
    String events =
        subscription.request().types().stream()
            .map(this::happened)
            .collect(Collectors.joining(", "));
    return "It tells when a link %s%s is %s."
        .formatted(
            whose,
            tag == null ? "" : ", tagged “" + tag + "”,",
            events.replaceFirst(", (?=[^,]*$)", " or "));
  }

  /** What an event of that type says has happened to a link, such as "created". */
  public String happened(String type) {
    return type.substring(type.indexOf('.') + 1);
  }

  /** The class of the badge for a subscription's or a delivery's state. */
  public String tone(String state) {
    return switch (state) {
      case "active", "delivered" -> "good";
      case "failing", "ended" -> "warn";
      case "paused", "failed" -> "bad";
      default -> "";
    };
  }
}
