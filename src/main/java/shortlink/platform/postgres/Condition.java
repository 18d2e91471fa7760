package shortlink.platform.postgres;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A part of a {@code where} clause, with the values of its parameters. */
public record Condition(String sql, List<Object> values) {
  public static final Condition ALWAYS = of("true");

  public static Condition of(String sql, Object... values) {
    return new Condition(sql, List.of(values));
  }

  /**
   * The column is one of those ids, or anything if there is no list. The ids are written out, so
   * that one can give an index's order.
   */
  public static Condition among(String column, Optional<List<Long>> ids) {
    return of(
        ids.map(
                list ->
                    list.isEmpty()
                        ? "false"
                        : list.stream()
                            .map(String::valueOf)
                            .collect(joining(", ", column + " in (", ")")))
            .orElse("true"));
  }

  /**
   * The column has one of those values. PostgreSQL plans a test against an array anew each time,
   * which takes longer than reading one row, so a single value is sent as such.
   */
  public static Condition oneOf(String column, long... values) {
    return values.length == 1
        ? of(column + " = ?", values[0])
        : of(column + " = any(?)", (Object) values);
  }

  /** As {@link #oneOf(String, long...)}. */
  public static Condition oneOf(String column, String... values) {
    return values.length == 1
        ? of(column + " = ?", values[0])
        : of(column + " = any(?)", (Object) values);
  }

  /** The only parameter. */
  public Object value() {
    return values.getFirst();
  }

  public Condition and(Condition other) {
    return new Condition(sql + " and " + other.sql, valuesWith(other));
  }

  public Condition and(String otherSql, Object... otherValues) {
    return and(of(otherSql, otherValues));
  }

  public Condition or(Condition other) {
    return new Condition("(" + sql + " or " + other.sql + ")", valuesWith(other));
  }

  /** True where this one is false or null. */
  public Condition not() {
    return new Condition("(" + sql + ") is not true", values);
  }

  public Object[] parameters() {
    return values.toArray();
  }

  private List<Object> valuesWith(Condition other) {
    return Stream.concat(values.stream(), other.values.stream()).toList();
  }
}
