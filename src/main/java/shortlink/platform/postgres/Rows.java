package shortlink.platform.postgres;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Type;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PGobject;
import shortlink.platform.json.Json;
import shortlink.platform.json.Records;
import shortlink.platform.json.TextValue;

/** Reads records from rows, whose columns have the components' names in snake case. */
public final class Rows {
  private Rows() {}

  public static <R> Sql.Row<R> as(Class<R> record) {
    return row -> read(row, record);
  }

  public static <R> R read(ResultSet row, Class<R> record) {
    return Records.build(record, values(row));
  }

  /** A text column is read as JSON unless the component is text too. */
  private static Records.Source values(ResultSet row) {
    return (name, type) -> {
      try {
        return value(row, Json.column(name), type);
      } catch (SQLException e) {
        throw Sql.translate(e);
      }
    };
  }

  /** The columns of a record, for a {@code select} or an {@code insert}. */
  public static String columns(Class<?> record) {
    return Records.types(record).keySet().stream().map(Json::column).collect(joining(", "));
  }

  private static @Nullable Object value(ResultSet row, String column, Type type)
      throws SQLException {
    if (type == Instant.class) {
      return Sql.optionalInstant(row, column);
    }
    Object value = row.getObject(column);
    return switch (value) {
      case Array array -> List.of((Object[]) array.getArray());
      case String text when type instanceof Class<?> wanted && TextValue.isText(wanted) ->
          TextValue.parse(wanted, text);
      case String json -> Json.value(json, type);
      case PGobject json -> Json.value(json.toString(), type);
      case null, default -> value;
    };
  }
}
