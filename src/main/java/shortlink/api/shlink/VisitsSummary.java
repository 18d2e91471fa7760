package shortlink.api.shlink;

import shortlink.link.search.ClickSums;

/** Clicks of all time, as Shlink shows them. */
public record VisitsSummary(long total, long nonBots, long bots) {
  static VisitsSummary of(ClickSums.Sum clicks) {
    return new VisitsSummary(clicks.people() + clicks.bots(), clicks.people(), clicks.bots());
  }
}
