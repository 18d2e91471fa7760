package shortlink.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.dashboard.Tab;
import shortlink.importing.Transfers;
import shortlink.importing.file.Field;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

/** Who gets a CSV file, and what it does to text that a spreadsheet could take for a formula. */
class ExportIT extends ServiceTest {
  private static final String TARGET = "https://example.com/a;-b;'-c";
  private static final String TITLE = "=1;@2";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void targetChangesOnlyForASpreadsheetAndImportsExactlyWithoutAnyOneColumn(boolean spreadsheet) {
    Client owner = newMember();
    owner.create(new JsonOutput().put("targetUrl", TARGET).put("title", TITLE));

    Map<String, String> row =
        Transfers.table(owner.get("/export?spreadsheet=" + spreadsheet).expect(200).text())
            .getFirst();

    assertThat(row)
        .containsEntry("targetUrl", spreadsheet ? "https://example.com/a;'-b;''-c" : TARGET)
        .containsEntry("title", spreadsheet ? "'=1;'@2" : "'=1;@2");
    for (String deleted : row.keySet()) {
      List<String> names = new ArrayList<>(row.keySet());
      if (!deleted.equals("targetUrl")) {
        names.remove(deleted);
      }
      String file =
          CSVFormat.RFC4180.format(names.toArray())
              + "\n"
              + CSVFormat.RFC4180.format(names.stream().map(row::get).toArray())
              + "\n";
      assertThat(Transfers.read(file).column(Field.TARGET)).as(deleted).containsExactly(TARGET);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/export?q=%s",
        "/stats.csv?tag=%s",
        "/audit.csv?subject=%s",
        "/links/%s/stats.csv"
      })
  void clientThatAcceptsOnlyCsvGetsIt(String path) {
    Reply file = admin.api("GET", path.formatted(admin.shorten(TARGET)), "", "Accept", "text/csv");

    assertThat(file.expect(200).header("Content-Type")).startsWith("text/csv");
  }

  @Test
  void dashboardsStatisticsGuardAFormulaAfterASemicolon() {
    String slug = admin.shorten("https://example.com/a;=1");
    admin.visit(slug).expect(302);
    Tab tab = Tab.signIn(admin.address(), "admin");

    await()
        .untilAsserted(
            () -> assertThat(tab.get("stats.csv?slug=" + slug).text()).contains("a;'=1"));
  }
}
