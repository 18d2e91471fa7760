package shortlink.dashboard.web;

import java.util.Arrays;
import java.util.List;
import shortlink.domain.Domains;
import shortlink.link.search.Criterion;
import shortlink.link.search.LinkFilter;
import shortlink.platform.http.UrlEncoded;

/** The links that a page's query stands for: the list's filters, and the links that were ticked. */
public final class ListQuery {
  /** The query parameter that carries ticked links to another page. */
  public static final String TICKED = "ids";

  public static final int PER_PAGE = 50;

  private ListQuery() {}

  /** Checkboxes send one id each, while a query has all of them in one value. */
  public static List<Long> ids(List<String> values) {
    return Arrays.stream(String.join(",", values).split(","))
        .filter(id -> id.matches("\\d{1,18}"))
        .map(Long::valueOf)
        .distinct()
        .limit(PER_PAGE)
        .toList();
  }

  /** The filters of the list in that query, and nothing else of it. */
  public static UrlEncoded filters(UrlEncoded query) {
    return query.only(LinkFilter.NAMES).with("sort", query.get("sort"));
  }

  /** As {@link #filters}, with the ticked links. */
  public static UrlEncoded withTicked(UrlEncoded query) {
    return filters(query).with(TICKED, query.get(TICKED));
  }

  /** Broken links come most visited first, unless the user asks otherwise. */
  public static String usualSort(UrlEncoded query) {
    return query.get("broken").isEmpty() ? "newest" : "clicks";
  }

  /** Plain days are those of the viewer's zone. */
  public static LinkFilter parse(Viewer viewer, Domains domains) {
    UrlEncoded query = viewer.query();
    String sort = query.get("sort").isEmpty() ? usualSort(query) : query.get("sort");
    LinkFilter filter =
        LinkFilter.parse(query.with("zone", viewer.zone().getId()).with("sort", sort), domains);
    return query.has(TICKED) ? filter.and(TICKED, Criterion.among(ids(query.all(TICKED)))) : filter;
  }
}
