package shortlink.api.shlink;

import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import shortlink.link.search.OffsetPage;
import shortlink.platform.problem.Problem;

/**
 * The page and order that a call asks for.
 *
 * @param number from 1
 * @param size {@link #EVERYTHING} for a single page
 */
record Paging<O>(int number, int size, O order, boolean descending) {
  static final int EVERYTHING = -1;
  private static final int MOST = 999_999_999;

  /**
   * {@code orders} has the fields that {@code orderBy} may name, and {@code usual} is its value if
   * there is none.
   */
  static <O> Paging<O> of(Call call, int usualSize, Map<String, O> orders, String usual) {
    String[] orderBy = Objects.requireNonNullElse(call.text("orderBy"), usual).split("-", 2);
    O order = orders.get(orderBy[0]);
    String direction = orderBy.length == 1 ? "ASC" : orderBy[1];
    if (order == null || !direction.matches("ASC|DESC")) {
      throw Problem.invalid(
          "orderBy",
          "Use one of "
              + String.join(", ", new TreeSet<>(orders.keySet()))
              + ", followed by -ASC or -DESC.");
    }
    int size =
        "-1".equals(call.text("itemsPerPage"))
            ? EVERYTHING
            : call.number("itemsPerPage", 1, MOST, usualSize);
    return new Paging<>(call.number("page", 1, MOST, 1), size, order, direction.equals("DESC"));
  }

  OffsetPage page() {
    long limit = size == EVERYTHING ? Integer.MAX_VALUE : size;
    return new OffsetPage((number - 1) * limit, limit, descending);
  }

  Map<String, Number> pagination(long total, int shown) {
    return Map.of(
        "currentPage", number,
        "pagesCount", Math.max(1, Math.ceilDiv(total, page().limit())),
        "itemsPerPage", size == EVERYTHING ? total : size,
        "itemsInCurrentPage", shown,
        "totalItems", total);
  }
}
