package shortlink.platform.postgres;

import java.time.Duration;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * One node's right to work on a row for a limited time, so that the row of a node that has died
 * passes to another. The table has the columns {@code lease} and {@code leased_until}.
 *
 * @param row picks one row of the table
 * @param id tells this holder from any later one
 */
public record Lease(String table, Condition row, Duration length, UUID id) {
  /** True of a row that nobody holds. */
  public static final String FREE = "leased_until <= now()";

  private static final String UNTIL = "leased_until = now() + ? * interval '1 ms'";

  /** A lease that is yet to be taken. */
  public Lease(String table, Condition row, Duration length) {
    this(table, row, length, UUID.randomUUID());
  }

  /** False, at once, if someone else holds the row or has it locked. */
  public boolean take(Sql sql) {
    String free =
        "exists (select from %s where %s and %s for no key update skip locked)"
            .formatted(table, row.sql(), FREE);
    return update(
        sql,
        Condition.of("lease = ?, " + UNTIL, id, length.toMillis()),
        row.and(new Condition(free, row.values())));
  }

  /** Extends the lease and locks the row. False if the lease is lost. */
  public boolean renew(Sql sql) {
    return update(sql, UNTIL, length.toMillis());
  }

  public void release(Sql sql) {
    releaseAfter(sql, Duration.ZERO);
  }

  /** Ends the lease, but keeps others from the row for that long. */
  public void releaseAfter(Sql sql, Duration pause) {
    update(sql, "lease = null, " + UNTIL, pause.toMillis());
  }

  /** Changes the row, unless the lease is lost. */
  public boolean update(Sql sql, String assignments, Object... values) {
    return update(sql, Condition.of(assignments, values), held());
  }

  /** Deletes the row, unless the lease is lost. */
  public void delete(Sql sql) {
    sql.update("delete from " + table + " where " + held().sql(), held().parameters());
  }

  private Condition held() {
    return row.and("lease = ?", id);
  }

  private boolean update(Sql sql, Condition assignments, Condition where) {
    return sql.update(
            "update " + table + " set " + assignments.sql() + " where " + where.sql(),
            Stream.concat(assignments.values().stream(), where.values().stream()).toArray())
        > 0;
  }
}
