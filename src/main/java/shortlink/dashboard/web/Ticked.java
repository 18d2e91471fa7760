package shortlink.dashboard.web;

import java.util.Arrays;
import java.util.List;
import shortlink.link.search.LinkFilter;
import shortlink.platform.http.UrlEncoded;

/** The links that are ticked on one page of the list. */
public final class Ticked {
  /** The query parameter that carries them to another page. */
  public static final String PARAMETER = "ids";

  public static final int PER_PAGE = 50;

  private Ticked() {}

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
  public static UrlEncoded listQuery(UrlEncoded query) {
    return query.only(LinkFilter.NAMES).with("sort", query.get("sort"));
  }

  /** As {@link #listQuery}, with the ticked links. */
  public static UrlEncoded linksIn(UrlEncoded query) {
    return listQuery(query).with(PARAMETER, query.get(PARAMETER));
  }
}
