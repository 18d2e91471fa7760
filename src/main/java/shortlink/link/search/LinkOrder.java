package shortlink.link.search;

/** What the links of an {@link OffsetPage} can be sorted by. */
public enum LinkOrder {
  TARGET("l.target_url"),
  SLUG("l.slug"),
  CREATED("l.created_at"),
  TITLE("l.title"),
  ALL_CLICKS("s.clicks + s.bot_clicks"),
  PEOPLES_CLICKS("s.clicks");

  /** Of the link {@code l} or its totals {@code s}. */
  final String column;

  LinkOrder(String column) {
    this.column = column;
  }

  String join() {
    return switch (this) {
      case TARGET, SLUG, CREATED, TITLE -> "";
      case ALL_CLICKS, PEOPLES_CLICKS -> "join link_total s on s.link_id = l.id";
    };
  }
}
