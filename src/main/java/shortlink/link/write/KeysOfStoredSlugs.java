package shortlink.link.write;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.Json;
import shortlink.url.ForgivingKey;
import shortlink.url.Slug;

/** The migration that gives stored slugs their forgiving keys, which only Java can work out. */
public final class KeysOfStoredSlugs implements JavaMigration {
  private static final int PER_STEP = 10_000;

  @Override
  public MigrationVersion getVersion() {
    return MigrationVersion.fromVersion("34");
  }

  @Override
  public String getDescription() {
    return "keys of stored slugs";
  }

  @Override
  public @Nullable Integer getChecksum() {
    return null;
  }

  @Override
  public boolean canExecuteInTransaction() {
    return true;
  }

  @Override
  public void migrate(Context context) throws SQLException {
    Connection connection = context.getConnection();
    try (PreparedStatement read =
            connection.prepareStatement("select domain_id, slug from link order by id");
        PreparedStatement write = connection.prepareStatement(KeyTable.INSERT)) {
      read.setFetchSize(PER_STEP);
      ResultSet links = read.executeQuery();
      var rows = new ArrayList<KeyTable.Row>();
      while (links.next()) {
        var slug = new Slug(links.getString(2));
        if (!ForgivingKey.looksRandom(slug)) {
          rows.add(KeyTable.Row.of(links.getInt(1), slug));
        }
        if (rows.size() == PER_STEP) {
          store(rows, write);
        }
      }
      store(rows, write);
    }
  }

  private static void store(List<KeyTable.Row> rows, PreparedStatement write) throws SQLException {
    write.setString(1, Json.rows(rows.stream()));
    write.executeUpdate();
    rows.clear();
  }
}
