package shortlink.stats;

/** Who reads statistics. */
public enum Audience {
  /** Someone who may see the links themselves. */
  MEMBER,
  /**
   * Whoever holds a shared address. They get no title, and no target that is protected, banned or
   * switched off.
   */
  GUEST
}
