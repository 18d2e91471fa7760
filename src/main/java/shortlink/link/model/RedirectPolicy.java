package shortlink.link.model;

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

  /** Where a working link may send visitors. */
  public Stream<TargetUrl> targets() {
    return Stream.concat(
        Stream.of(targetUrl),
        Stream.concat(
            rules.stream().map(Rule::targetUrl), split.stream().map(SplitTarget::targetUrl)));
  }
}
