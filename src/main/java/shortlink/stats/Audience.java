package shortlink.stats;

/** Who reads statistics. */
public enum Audience {
  /** Someone who may see the links themselves. */
  MEMBER,
  /**
   * Whoever holds a shared address. They get no title, and neither the address nor the target of a
   * link that is protected, banned or switched off.
   */
  GUEST,
  /** A guest who also gets the titles of the links that are listed. */
  GUEST_WITH_TITLES;

  /** A condition on the link {@code l}: any visitor may learn where it leads. */
  static final String OPEN_TO_ALL =
      """
      l.ban_reason is null and l.enabled
      and l.password_hash is null and l.max_clicks is null and coalesce(l.starts_at <= now(), true)
      """;
}
