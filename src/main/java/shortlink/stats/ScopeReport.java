package shortlink.stats;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.link.model.LinkName;

/**
 * The clicks of many links together.
 *
 * @param links the most clicked in the range, most first
 * @param catchingUp whether the newest clicks and changes to links may still be missing
 */
public record ScopeReport(Report report, List<LinkClicks> links, boolean catchingUp) {
  /** One link's clicks in the range. */
  public record LinkClicks(long id, LinkName name, @Nullable String title, long clicks) {}

  /** The clicks of all the links that are not listed. */
  public long otherLinkClicks() {
    return report.clicks() - links.stream().mapToLong(LinkClicks::clicks).sum();
  }
}
