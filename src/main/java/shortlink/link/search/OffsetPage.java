package shortlink.link.search;

import shortlink.platform.problem.Problem;

/** A part of a sorted list, for clients that page by number. */
public record OffsetPage(long offset, long limit, boolean descending) {
  /** Refuses the page if it would hold more than that many of a list of {@code total} items. */
  void requireAtMost(int most, long total) {
    if (Math.min(limit, total - offset) > most) {
      throw Problem.invalid(
          "itemsPerPage",
          "One page may hold at most "
              + most
              + " items, and there are "
              + total
              + ". Ask for smaller pages.");
    }
  }

  /** What follows {@code order by}, given columns that leave no two rows equal. */
  public String sql(String... columns) {
    String direction = descending ? " desc" : "";
    return String.join(direction + ", ", columns)
        + direction
        + " limit "
        + limit
        + " offset "
        + offset;
  }
}
