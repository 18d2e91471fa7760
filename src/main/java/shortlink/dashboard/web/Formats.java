package shortlink.dashboard.web;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.BlockedHosts;
import shortlink.account.User;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.model.RedirectPolicy;
import shortlink.platform.json.Json;
import shortlink.platform.text.Host;
import shortlink.url.TargetUrl;

/** Numbers, times and addresses as people read them. Times are in the viewer's zone. */
@Named("show")
@RequestScoped
public class Formats {
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH);
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH);
  private static final int GLIMPSE = 200;

  @Inject Viewer viewer;
  @Inject Clock clock;
  @Inject BlockedHosts blockedHosts;

  public String number(long number) {
    return grouped(number);
  }

  public String date(Instant time) {
    return DATE.format(time.atZone(viewer.zone()));
  }

  public String time(Instant time) {
    return TIME.format(time.atZone(viewer.zone()));
  }

  /** How long ago, in its largest unit, or the day if that is over a month. */
  public String ago(Instant time) {
    Duration since = Duration.between(time, clock.instant());
    if (since.toDays() > 30) {
      return date(time);
    }
    if (since.toMinutes() < 1) {
      return "just now";
    }
    return (since.toDays() > 0
            ? count(since.toDays(), "day")
            : since.toHours() > 0 ? count(since.toHours(), "hour") : since.toMinutes() + " min")
        + " ago";
  }

  /** What the last check of the link's targets found, or empty. */
  public String health(Link link) {
    Link.TargetHealth health = link.health();
    if (health == null) {
      return "";
    }
    String answer =
        health.status() == null ? "It could not be reached" : "It answered " + health.status();
    return switch (health.state()) {
      case "ok" -> "The target works.";
      case "broken" -> "The target is broken. " + answer + ".";
      default -> "It is not certain whether the target works. " + answer + ".";
    };
  }

  public boolean isBroken(Link link) {
    return link.health() != null && link.health().state().equals("broken");
  }

  /** What a short link begins with, without the scheme. */
  public String domain(Link link) {
    return start(link.name());
  }

  public String start(LinkName address) {
    return bare(address.domain().baseUrl().toString());
  }

  /** Where the link leads now. */
  public String glimpse(Link link) {
    return inOneLine(targetsNow(link));
  }

  public List<TargetUrl> targetsNow(Link link) {
    return link.policy().usualTargetsAt(clock.instant());
  }

  /** As {@link #glimpse}, but for a link that has ended, where its visitors go instead. */
  public String destination(Link link) {
    return instead(link).map(url -> inOneLine(List.of(url))).orElseGet(() -> glimpse(link));
  }

  /**
   * What stands before the {@link #destination}: why no visitor gets it, or else the link's {@link
   * #branches}.
   */
  public String beforeTarget(Link link) {
    if (whyDead(link).isEmpty()) {
      return branches(link);
    }
    return instead(link).isPresent()
        ? "Ended, now to"
        : state(link).equals("scheduled") ? "Later to" : "No longer to";
  }

  /** Where the visitors of a link that has ended go. */
  private Optional<TargetUrl> instead(Link link) {
    if (!List.of("disabled", "expired", "used-up").contains(state(link))) {
      return Optional.empty();
    }
    return Stream.of(link.policy().goneUrl(), link.name().domain().settings().goneUrl())
        .filter(url -> url != null && !isBlocked(url))
        .findFirst();
  }

  public static String inOneLine(List<TargetUrl> urls) {
    String targets = urls.stream().map(url -> bare(url.text())).collect(Collectors.joining(" or "));
    return targets.length() > GLIMPSE ? targets.substring(0, GLIMPSE) + "…" : targets;
  }

  /** How the link sends visitors different ways, or empty. */
  public String branches(Link link) {
    RedirectPolicy policy = link.policy();
    return line(
        Stream.of(
            policy.rules().isEmpty() ? "" : count(policy.rules().size(), "rule"),
            policy.split().isEmpty() ? "" : "Split"));
  }

  /** Why visitors do not get through to the link now, or empty. */
  public String whyDead(Link link) {
    String reason =
        switch (link.stateAt(clock.instant())) {
          case ACTIVE -> blockedHost(link).isEmpty() ? "" : blockedHost(link) + " is blocked";
          case SCHEDULED ->
              "it starts on " + time(Objects.requireNonNull(link.policy().limits().startsAt()));
          case DISABLED -> link.isBanned() ? "it is banned" : "it is disabled";
          case EXPIRED -> "its expiry has passed";
          case USED_UP -> "its click limit is used up";
          case DELETED -> "it is deleted";
        };
    return reason.isEmpty() ? "" : "The link does not work now, because " + reason + ".";
  }

  public boolean isBlocked(@Nullable TargetUrl target) {
    return target != null && target.host().filter(blockedHosts::blocks).isPresent();
  }

  /** A user as a choice of owner. */
  public String user(User user) {
    return user.name() + (user.enabled() ? "" : " (disabled)");
  }

  public String list(List<String> names) {
    return String.join(", ", names);
  }

  public String links(long number) {
    return count(number, "link");
  }

  /** The name that the API gives the link's state now, or {@code banned} or {@code blocked}. */
  public String state(Link link) {
    return link.isBanned()
        ? "banned"
        : blockedHost(link).isEmpty() ? link.stateAt(clock.instant()).toString() : "blocked";
  }

  /** The host that makes the link answer 410, or empty. */
  public String blockedHost(Link link) {
    if (link.isDeleted() || blockedHosts.isEmpty()) {
      return "";
    }
    return link.policy()
        .targets()
        .flatMap(target -> target.host().stream())
        .filter(blockedHosts::blocks)
        .map(Host::name)
        .findFirst()
        .orElse("");
  }

  /** A name such as {@code used-up} as the start of a sentence. */
  public String words(String name) {
    return capitalised(name.replace('-', ' '));
  }

  /** What, beyond its target, decides a visit to the link. */
  public String controls(Link link) {
    RedirectPolicy policy = link.policy();
    Instant startsAt = policy.limits().startsAt();
    Instant expiresAt = policy.limits().expiresAt();
    Long limit = policy.limits().maxClicks();
    return line(
        Stream.of(
            startsAt == null ? "" : "From " + time(startsAt),
            expiresAt == null ? "" : "Until " + time(expiresAt),
            limit == null
                ? ""
                : grouped(link.clicks().uses()) + " of " + count(limit, "click") + " used",
            policy.limits().password() == null ? "" : "Password",
            branches(link),
            link.aliases().all().isEmpty() ? "" : link.addresses().size() + " addresses",
            policy.forwardPath() ? "Forwards the path" : "",
            policy.permanent() ? "Permanent" : ""));
  }

  private static String line(Stream<String> parts) {
    return parts.filter(part -> !part.isEmpty()).collect(Collectors.joining(" · "));
  }

  public static String bare(String url) {
    return url.replaceFirst("^https?://", "");
  }

  public static String capitalised(String text) {
    return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  /** A field's name in the API, such as {@code targetUrl}, as words. */
  public static String inWords(String field) {
    return capitalised(Json.column(field).replace('_', ' ').replace("url", "URL"));
  }

  public static String grouped(long number) {
    return String.format(Locale.ENGLISH, "%,d", number);
  }

  public static String count(long number, String noun) {
    return grouped(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** The zone that a browser named, if Java knows it. */
  public static Optional<ZoneId> zone(String name) {
    return ZoneId.getAvailableZoneIds().contains(name)
        ? Optional.of(ZoneId.of(name))
        : Optional.empty();
  }
}
