package shortlink.dashboard.web;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.BlockedHosts;
import shortlink.link.model.Link;
import shortlink.link.model.RedirectPolicy;
import shortlink.platform.text.Host;
import shortlink.url.TargetUrl;

/** What a link does for a visitor now, in words. */
@Named
@RequestScoped
public class LinkStatus {
  private static final int MAX_SUMMARY = 200;

  @Inject Formats show;
  @Inject Clock clock;
  @Inject BlockedHosts blockedHosts;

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

  /** Where the link leads now. */
  public String targetSummary(Link link) {
    return inOneLine(targetsNow(link));
  }

  public List<TargetUrl> targetsNow(Link link) {
    return link.policy().usualTargetsAt(clock.instant());
  }

  /** As {@link #targetSummary}, but for a link that has ended, where its visitors go instead. */
  public String destination(Link link) {
    return instead(link).map(url -> inOneLine(List.of(url))).orElseGet(() -> targetSummary(link));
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
    String targets =
        urls.stream()
            .map(url -> Formats.withoutScheme(url.text()))
            .collect(Collectors.joining(" or "));
    return targets.length() > MAX_SUMMARY ? targets.substring(0, MAX_SUMMARY) + "…" : targets;
  }

  /** How the link sends visitors different ways, or empty. */
  public String branches(Link link) {
    RedirectPolicy policy = link.policy();
    return line(
        Stream.of(
            policy.rules().isEmpty() ? "" : Formats.count(policy.rules().size(), "rule"),
            policy.split().isEmpty() ? "" : "Split"));
  }

  /** Why visitors do not get through to the link now, or empty. */
  public String whyDead(Link link) {
    String reason =
        switch (link.stateAt(clock.instant())) {
          case ACTIVE -> blockedHost(link).isEmpty() ? "" : blockedHost(link) + " is blocked";
          case SCHEDULED ->
              "it starts on "
                  + show.time(Objects.requireNonNull(link.policy().limits().startsAt()));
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

  /** What, beyond its target, decides a visit to the link. */
  public String controls(Link link) {
    RedirectPolicy policy = link.policy();
    Instant startsAt = policy.limits().startsAt();
    Instant expiresAt = policy.limits().expiresAt();
    Long limit = policy.limits().maxClicks();
    return line(
        Stream.of(
            startsAt == null ? "" : "From " + show.time(startsAt),
            expiresAt == null ? "" : "Until " + show.time(expiresAt),
            limit == null
                ? ""
                : Formats.grouped(link.clicks().uses())
                    + " of "
                    + Formats.count(limit, "click")
                    + " used",
            policy.limits().password() == null ? "" : "Password",
            branches(link),
            link.aliases().all().isEmpty() ? "" : link.addresses().size() + " addresses",
            policy.forwardPath() ? "Forwards the path" : "",
            policy.permanent() ? "Permanent" : ""));
  }

  private static String line(Stream<String> parts) {
    return parts.filter(part -> !part.isEmpty()).collect(Collectors.joining(" · "));
  }
}
