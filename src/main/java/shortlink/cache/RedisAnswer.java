package shortlink.cache;

/** What Redis says of a key that a node wants. */
sealed interface RedisAnswer {
  record Hit(Copy copy) implements RedisAnswer {}

  /** There is no good copy. */
  enum Miss implements RedisAnswer {
    /** This node has the single-flight lock, and is to fill the entry. */
    LOCKED,
    /** Another node is filling the entry. */
    BUSY,
    /** Redis cannot be used. */
    DOWN
  }
}
