package shortlink.link.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.url.TargetUrl;

/**
 * A stretch of time, and where a link then leads a visitor whom no rule singles out.
 *
 * @param from null for the first phase
 * @param targets several if they are a split's
 */
public record Phase(@Nullable Instant from, List<TargetUrl> targets) {
  /** In order. Each lasts until the next begins. */
  public static List<Phase> of(RedirectPolicy policy) {
    var phases = new ArrayList<>(List.of(new Phase(null, policy.usualTargetsAt(Instant.MIN))));
    for (Instant from : policy.rules().stream().flatMap(Rule::times).sorted().toList()) {
      List<TargetUrl> targets = policy.usualTargetsAt(from);
      if (!targets.equals(phases.getLast().targets())) {
        phases.add(new Phase(from, targets));
      }
    }
    return phases;
  }
}
