package shortlink.link.model;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.Flat;
import shortlink.url.TargetUrl;

/** The fields of a link that decide what a visit gets. Only these are cached. */
public record RedirectPolicy(
    TargetUrl targetUrl,
    @Flat.Inline Limits limits,
    boolean forwardQuery,
    boolean replaceQuery,
    boolean forwardPath,
    boolean permanent,
    List<Rule> rules,
    List<SplitTarget> split,
    @Nullable TargetUrl goneUrl) {
  /** Whether visitors may be sent to different targets. */
  public boolean branches() {
    return !rules.isEmpty() || !split.isEmpty();
  }

  /** Where a visitor goes at that time, unless a rule singles them out. A split has several. */
  public List<TargetUrl> usualTargetsAt(Instant time) {
    return rules.stream()
        .filter(rule -> rule.takesEveryoneAt(time))
        .findFirst()
        .map(rule -> List.of(rule.targetUrl()))
        .orElseGet(
            () ->
                split.isEmpty()
                    ? List.of(targetUrl)
                    : split.stream().map(SplitTarget::targetUrl).toList());
  }

  /** Where a working link may send visitors. */
  public Stream<TargetUrl> targets() {
    return Stream.concat(
        Stream.of(targetUrl),
        Stream.concat(
            rules.stream().map(Rule::targetUrl), split.stream().map(SplitTarget::targetUrl)));
  }
}
