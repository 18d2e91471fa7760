package shortlink.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.launcher.PostgresPrograms;
import shortlink.launcher.Programs;
import shortlink.testing.Fixtures;
import shortlink.testing.Shared;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

/** {@code deploy/bin/database}, on a database that a node has migrated. */
@Slow
class BackupIT {
  private final Stores stores = Shared.stores().another(14);
  private final Path folder = Fixtures.folder();
  private final Map<String, String> settings = new HashMap<>(stores.settings());

  @BeforeEach
  void fill() throws IOException {
    stores.migrateTo("latest");
    stores.sql("create table marker as select 'backed up' as state");
    settings.put("SHORTLINK_BACKUP_DIR", folder.toString());
    settings.put("SHORTLINK_BACKUPS_KEPT", "2");
    settings.put(
        "PATH", PostgresPrograms.byVersion().lastEntry().getValue() + ":" + System.getenv("PATH"));
    Path password =
        Files.writeString(
            Fixtures.folder().resolve("password"), settings.remove("SHORTLINK_DB_PASSWORD") + "\n");
    settings.put("SHORTLINK_DB_PASSWORD_FILE", password.toString());
  }

  @Test
  void onlyAGoodBackupIsRecordedAndDropsTheOldest() throws IOException {
    List<String> earlier =
        List.of("mine.dump", "shortlink-20200101T000000Z.dump", "shortlink-20200102T000000Z.dump");
    for (String name : earlier) {
      Files.writeString(folder.resolve(name), name);
    }
    String url =
        settings.put(
            "SHORTLINK_DB_URL",
            "jdbc:postgresql://127.0.0.1:" + Programs.freePort() + "/shortlink");
    assertThat(database("backup").fails()).contains("Nothing was changed");
    settings.put("SHORTLINK_DB_URL", url + "?prepareThreshold=0&sslmode=disable");
    // A row that breaks a constraint is dumped, but cannot be restored.
    stores.sql(
        "alter table marker add check (state = '') not valid; update pg_constraint set convalidated = true where conrelid = 'marker'::regclass");
    assertThat(database("backup").fails()).contains("not a whole dump");
    assertThat(files()).isEqualTo(earlier);
    assertThat(stores.sql("select 1 from last_backup")).isEmpty();

    stores.sql("drop table marker");
    database("backup").succeeds();
    assertThat(files()).hasSize(3).contains(earlier.get(0), earlier.get(2));
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(folder.resolve(files().getLast()))))
        .isEqualTo("rw-------");
    assertThat(
            stores.sql(
                "select taken_at between now() - interval '10 minutes' and now() from last_backup"))
        .containsExactly("t");
    assertThat(copies()).isEmpty();
  }

  @Test
  void restoreNeedsAWholeDumpAndStoppedNodesAndKeepsThePresentDatabase() throws Exception {
    database("backup").succeeds();
    stores.sql("update marker set state = 'later'");
    assertThat(database("load restored < <(head -c -100 \"$SHORTLINK_BACKUP_DIR\"/*.dump)").fails())
        .contains("Nothing was changed");
    assertThat(copies()).isEmpty();

    database("load restored < \"$SHORTLINK_BACKUP_DIR\"/*.dump").succeeds();
    try (Connection node = stores.connect()) {
      assertThat(database("switch restored").fails()).contains("Stop the nodes");
      assertThat(node.isValid(0)).isTrue();
    }
    assertThat(stores.sql("select state from marker")).containsExactly("later");

    database("switch restored").succeeds();
    assertThat(stores.sql("select state from marker")).containsExactly("backed up");
    assertThat(copies()).singleElement().asString().contains("_until_");
  }

  private Shell database(String arguments) {
    return Shell.run(settings, List.of("bash", "-c", "deploy/bin/database " + arguments));
  }

  private List<String> copies() {
    return stores.sql(
        "select datname from pg_database where starts_with(datname, current_database() || '_')");
  }

  private List<String> files() {
    return Stream.of(folder.toFile().list()).sorted().toList();
  }
}
