package shortlink.export;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.model.RedirectPolicy;
import shortlink.link.model.SplitTarget;
import shortlink.url.PathForwarding;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;

/** What a static site keeps of one link, and the notes that say what it loses. */
record StaticLink(List<StaticRoute> routes, List<Note> notes) {
  /** A row of {@code notes.csv}. {@code file} is empty if it holds for all of them. */
  record Note(String shortUrl, String outcome, String file, String reason) {
    static Note leftOut(String shortUrl, String file, String reason) {
      return new Note(shortUrl, "left out", file, reason);
    }

    static Note simplified(String shortUrl, String file, String reason) {
      return new Note(shortUrl, "simplified", file, reason);
    }
  }

  /**
   * A live or deleted address of any link, whose slug differs from an exported one at most in case.
   */
  record CaseVariant(LinkName address, boolean forwardPath) {}

  /**
   * @param blocked whether one of its targets is on a blocked host
   */
  static StaticLink of(
      Link link,
      boolean blocked,
      Function<Slug, List<CaseVariant>> caseVariants,
      Domains domains,
      Instant now) {
    String omission = omission(link, blocked, now);
    RedirectPolicy policy = link.policy();
    var kept = new StaticLink(new ArrayList<>(), new ArrayList<>());
    for (LinkName address : link.addresses()) {
      List<CaseVariant> others = caseVariants.apply(address.slug().lowerCase());
      boolean exactCase =
          others.stream().anyMatch(other -> !other.address().slug().equals(address.slug()));
      if (omission != null) {
        kept.notes.add(Note.leftOut(address.shortUrl(), "", omission));
      } else {
        simplifications(policy, exactCase)
            .forEach(reason -> kept.notes.add(Note.simplified(address.shortUrl(), "", reason)));
      }
      // A live link may have a deleted one's address by now.
      if (link.isDeleted()) {
        continue;
      }
      for (boolean below : belowOrNot(policy.forwardPath())) {
        kept.routes.add(
            new StaticRoute(
                address,
                below,
                exactCase,
                false,
                omission == null ? redirect(policy, below, now) : null));
      }
      // A domain must not fall back for a slug of its own, even if that link is not exported.
      for (CaseVariant other : others) {
        if (fallsBackTo(address.domain(), other.address().domain(), domains)
            && link.addresses().stream().noneMatch(other.address()::isSameAddress)) {
          for (boolean below : belowOrNot(other.forwardPath())) {
            kept.routes.add(new StaticRoute(other.address(), below, exactCase, true, null));
          }
        }
      }
    }
    return kept;
  }

  private static List<Boolean> belowOrNot(boolean forwardPath) {
    return forwardPath ? List.of(false, true) : List.of(false);
  }

  private static boolean fallsBackTo(Domain later, Domain first, Domains domains) {
    return domains.searchOrder(first.host()).stream()
        .skip(1)
        .anyMatch(next -> next.id() == later.id());
  }

  /** Why its target must not be handed out, if it must not. */
  private static @Nullable String omission(Link link, boolean blocked, Instant now) {
    if (link.isBanned()) {
      return "It is banned.";
    }
    if (blocked) {
      return "It leads to a blocked host.";
    }
    if (link.limits().passwordHash() != null) {
      return "It has a password.";
    }
    return switch (link.stateAt(now)) {
      case DELETED -> "It is deleted.";
      case DISABLED -> "It is disabled.";
      case SCHEDULED -> "It has not begun.";
      case EXPIRED -> "It has expired.";
      case ACTIVE, USED_UP -> link.limits().maxClicks() == null ? null : "It has a click limit.";
    };
  }

  private static List<String> simplifications(RedirectPolicy policy, boolean exactCase) {
    var reasons = new ArrayList<String>();
    if (!policy.rules().isEmpty()) {
      reasons.add("Its rules are dropped. Everyone goes where most visitors go now.");
    }
    if (!policy.split().isEmpty()) {
      reasons.add("Its split is dropped in favour of the greatest weight.");
    }
    if (policy.limits().expiresAt() != null) {
      reasons.add("It will not expire at " + policy.limits().expiresAt() + ".");
    }
    if (policy.forwardQuery() && policy.replaceQuery()) {
      reasons.add("A visitor's parameters are added to the target's, and replace none.");
    }
    if (exactCase) {
      reasons.add("It works only in exactly this case, because the slug is also used in another.");
    }
    return reasons;
  }

  private static StaticRoute.@Nullable Redirect redirect(
      RedirectPolicy policy, boolean below, Instant now) {
    List<TargetUrl> usual = policy.usualTargetsAt(now);
    TargetUrl target =
        usual.size() == 1
            ? usual.getFirst()
            : Collections.max(policy.split(), Comparator.comparingInt(SplitTarget::weight))
                .targetUrl();
    Optional<TargetUrl> location =
        policy.forwardPath()
            ? PathForwarding.apply(target, below ? StaticRoute.REST : "")
            : Optional.of(target);
    return location
        .map(
            to ->
                new StaticRoute.Redirect(policy.permanent() ? 301 : 302, to, policy.forwardQuery()))
        .orElse(null);
  }
}
