package shortlink.link;

import java.util.List;
import java.util.stream.Stream;
import shortlink.platform.Flat;
import shortlink.url.TargetUrl;

/** The fields of a link that decide what a visit gets. Only these are cached. */
public record RedirectPolicy(
    TargetUrl targetUrl,
    @Flat.Inline Limits limits,
    boolean forwardQuery,
    boolean permanent,
    List<Rule> rules,
    List<SplitTarget> split) {
  /** Whether visitors may be sent to different targets. */
  public boolean branches() {
    return !rules.isEmpty() || !split.isEmpty();
  }

  public Stream<TargetUrl> targets() {
    return Stream.concat(
        Stream.of(targetUrl),
        Stream.concat(
            rules.stream().map(Rule::targetUrl), split.stream().map(SplitTarget::targetUrl)));
  }
}
