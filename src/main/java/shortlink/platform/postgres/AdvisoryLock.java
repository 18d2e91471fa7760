package shortlink.platform.postgres;

/**
 * PostgreSQL's advisory locks that serialise work across nodes, each held until its transaction
 * ends.
 */
public enum AdvisoryLock {
  ROLL_UP(2),
  SLUG_OWNERS(3),
  USERS(4),
  IMPORTS_OF_A_USER(5),

  EXTERNAL_IDS(7),
  EVENTS(8),
  TEAMS(9),
  MISSED_SLUGS(10);

  private final int number;

  AdvisoryLock(int number) {
    this.number = number;
  }

  public void take(Sql sql) {
    take(sql, 0);
  }

  /** Takes those parts of the lock, in their order. */
  public void take(Sql sql, int... parts) {
    sql.update("select pg_advisory_xact_lock(?, n) from unnest(?) as n", number, parts);
  }

  /** False, at once, if another transaction holds it. */
  public boolean tryTake(Sql sql) {
    return sql.number("select pg_try_advisory_xact_lock(?, 0)::int", number) == 1;
  }
}
