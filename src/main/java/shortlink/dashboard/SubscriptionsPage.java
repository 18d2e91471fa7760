package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.event.EventType;
import shortlink.event.ReceiverHeaders;
import shortlink.event.Subscription;
import shortlink.event.Subscriptions;
import shortlink.platform.outbound.Endpoint;
import shortlink.platform.postgres.Database;
import shortlink.platform.text.Text;

/** The viewer's subscriptions to events, and the form that makes one. */
@Named
@RequestScoped
public class SubscriptionsPage extends Page {
  @Inject Subscriptions subscriptions;
  @Inject Database database;

  private List<Subscription> all = List.of();
  private List<Team> teams = List.of();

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
    String workspace = viewer.query().get("team");
    all =
        subscriptions.list(viewer.actor()).stream()
            .filter(
                found ->
                    workspace.isEmpty()
                        || found.request().team() == null
                        || Text.foldedName(found.request().team())
                            .equals(Text.foldedName(workspace)))
            .toList();
    teams = database.transaction(sql -> Team.of(sql, viewer.actor(), TeamRole.VIEWER));
    if (!form.refused()) {
      form.replace("team", workspace);
    }
    // Unticked checkboxes send nothing. This names them as a field, so that their error is shown
    // beside them.
    form.replace("types", "");
  }

  public List<Subscription> all() {
    return all;
  }

  public List<Team> teams() {
    return teams;
  }

  public List<String> types() {
    return Arrays.stream(EventType.values()).map(EventType::toString).toList();
  }

  public String address(Subscription subscription) {
    return viewer.urlWith("subscription", "id", subscription.id().toString());
  }

  /** Without the path, which may be the receiver's password. */
  public String name(Subscription subscription) {
    return Optional.ofNullable(subscription.url())
        .flatMap(Endpoint::parse)
        .map(receiver -> "Webhook to " + receiver.host().name())
        .orElse("Feed");
  }

  /** Which events of which links, in words. */
  public String coverage(Subscription subscription) {
    String team = subscription.request().team();
    String links =
        team == null
            ? "All links that " + subscription.owner() + " may see"
            : team.equals(Team.OWN)
                ? "The own links of " + subscription.owner()
                : "The team " + team;
    return String.join(", ", subscription.request().types())
        + " · "
        + links
        + (subscription.request().tag() == null ? "" : " · Tagged " + subscription.request().tag());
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
