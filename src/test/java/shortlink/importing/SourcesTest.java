package shortlink.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shortlink.importing.Transfers.read;
import static shortlink.importing.Transfers.sample;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.importing.file.Field;
import shortlink.link.AppliedEdits;
import shortlink.link.model.LinkFields;

class SourcesTest {
  @ParameterizedTest
  @CsvSource({
    "shlink.csv, a click limit or redirect rules",
    "dub.csv, had a password",
    "dub.csv, archived links",
    "dub.csv, 100 links a page",
    "dub.csv, ?qr=1",
    "shlink-api.json, 1 is missing",
    "yourls-phpmyadmin.json, visits in yourls_log"
  })
  void previewSaysWhatTheFileCannot(String file, String warning) {
    assertThat(read(sample(file)).inspection().warnings()).anyMatch(text -> text.contains(warning));
  }

  @ParameterizedTest
  @CsvSource({
    "yourls-phpmyadmin.json, table, yourls_log, UTC",
    "yourls-table.csv, tag, a, UTC",
    "kutt.json, tag, a, UTC",
    "kutt.json, zone, Europe/Vienna, Europe/Vienna",
    "bitly.csv, tag, a, Asia/Tokyo"
  })
  void zoneIsTheOptionsThenTheSourcesThenTheUsers(
      String file, String option, String value, ZoneId zone) {
    Transfers.Read read =
        read(sample(file).getBytes(UTF_8), Map.of(option, value), ZoneId.of("Asia/Tokyo"));
    assertThat(read.inspection().dates().zone()).isEqualTo(zone);
  }

  @Test
  void phpMyAdminsTableOfLinksIsReadHoweverLargeAndAnotherOnRequest() {
    String file = sample("yourls-phpmyadmin.json");
    String row = file.lines().filter(line -> line.contains("keyword")).findFirst().orElseThrow();
    assertThat(read(file.replace(row, (row + ",").repeat(4_999) + row)).column(Field.SLUG))
        .hasSize(5_000)
        .containsOnly("lunch");
    assertThat(read(file, "table", "yourls_log").column(Field.COUNTRY)).containsExactly("NZ");
    assertThatThrownBy(() -> read(file, "table", "links"))
        .hasMessageContaining("yourls_log, yourls_options, yourls_url");
  }

  @Test
  void jsonLinesMayBeOneLineOrPages() {
    assertThat(read("{\"url\":\"a\"}").column(Field.TARGET)).containsExactly("a");
    assertThat(
            read("{\"data\":[{\"url\":\"a\"}]}\r\n\r\n{\"data\":[{\"url\":\"b\"}]}\n")
                .column(Field.TARGET))
        .containsExactly("a", "b");
    assertThatThrownBy(() -> read("{\"url\":\"a\"}\n{\"url\":\n")).hasMessageContaining("item 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-- MySQL dump 10.13\n",
        "/*!40101 SET NAMES utf8 */;\nINSERT INTO `t` VALUES ('a');",
        "CREATE TABLE links (id int);"
      })
  void sqlDumpGetsAdvice(String dump) {
    assertThatThrownBy(() -> read(dump)).hasMessageContainingAll("SQL", "as CSV");
  }

  @Test
  void countUnderALimitMustBeReadable() {
    assertThatThrownBy(read("url,clicks,max clicks\nu,many,5")::first)
        .hasMessageContaining("not a count");
  }

  @Test
  void logThatNamesNoLinkAsksForIt() {
    String log =
        "date,potentialBot,browser,os,referer,country,city\n2024-03-14T10:00:00+01:00,false,Chrome,Windows,Direct,Austria,Graz\n";
    assertThatThrownBy(() -> read(log)).hasMessageContaining("option slug");
    assertThat(read(log, "slug", "a").rows()).hasSize(1);
  }

  @Test
  void golinksTemplatesOfThePathBecomeAPlaceholder() {
    Transfers.Read read =
        read(
            """
            {"Short":"a","Long":"https://example.com/{{if .Path}}search?q={{QueryEscape .Path}}{{end}}"}
            {"Short":"b","Long":"https://example.com/{{ PathEscape .Path }}"}
            {"Short":"c","Long":"https://example.com/{{if .Path}}{{.Path}}{{else}}home{{end}}"}
            """);

    assertThat(IntStream.of(0, 1).mapToObj(index -> targetOf(read.reading(index))))
        .containsExactly("https://example.com/search?q={path}", "https://example.com/{path}");
    assertThat(read.first().notes()).singleElement().asString().contains("without a path too");
    assertThatThrownBy(() -> read.reading(2)).hasMessageContaining("templates");
  }

  @Test
  void deviceTargetsGetANoteAndAZeroIsNoExpiry() {
    Transfers.Read read =
        read(
            "path,original_url,expire_at,android_url\na,example.com,0,https://play.example/\nb,example.com,1950000000,\n");

    assertThat(read.first().notes()).singleElement().asString().contains("redirect rules");
    assertThat(
            IntStream.of(0, 1)
                .mapToObj(index -> fieldsOf(read.reading(index)).policy().limits().expiresAt()))
        .containsExactly(null, Instant.ofEpochSecond(1_950_000_000));
  }

  private static String targetOf(RowReader.Reading reading) {
    return fieldsOf(reading).policy().targetUrl().text();
  }

  private static LinkFields fieldsOf(RowReader.Reading reading) {
    return AppliedEdits.ofNewLink(reading.links().getFirst().fields());
  }
}
