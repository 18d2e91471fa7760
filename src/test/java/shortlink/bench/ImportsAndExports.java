package shortlink.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import shortlink.testing.Client;
import shortlink.testing.Node;
import shortlink.testing.Stores;

/** Imports and exports on a new database, and the disk that the links then take. */
final class ImportsAndExports {
  private static final int SMALL = 100_000;
  private static final int LARGE = 1_000_000;
  private static final int VISITED_LINKS = 10_000;

  private final Stores stores;
  private final Client api;
  private final Findings findings;

  private ImportsAndExports(Stores stores, Client api, Findings findings) {
    this.stores = stores;
    this.api = api;
    this.findings = findings;
  }

  static void run(Stores empty, Findings findings) {
    try (Node node = Dataset.asShipped(empty).start()) {
      var steps = new ImportsAndExports(empty, node.admin(), findings);
      steps.importFile(SMALL, "links", links(0, SMALL));
      steps.disk();
      steps.export(SMALL);
      steps.importFile(LARGE, "visits", visits());
      steps.importFile(LARGE, "links", links(SMALL, LARGE));
      steps.export(SMALL + LARGE);
    }
  }

  private void importFile(int rows, String what, String file) {
    double millis =
        Scale.millis(
            () ->
                assertThat(api.api("POST", "/imports?wait=true", file).number("created"))
                    .isEqualTo(rows));
    findings.figure(
        "Import %,d %s, %d MB".formatted(rows, what, file.length() / 1_000_000),
        Findings.number(millis / 1e3) + " s");
  }

  private void export(int links) {
    double millis =
        Scale.millis(
            () -> assertThat(api.get("/export").text().lines().count()).isEqualTo(links + 1));
    findings.figure("Export %,d links".formatted(links), Findings.number(millis / 1e3) + " s");
  }

  private void disk() {
    stores.sql("vacuum");
    for (String table :
        List.of("link", "link_tag", "link_version", "link_total", "import_report")) {
      findings.figure(
          "Bytes for each link in " + table,
          String.valueOf(stores.number("select pg_total_relation_size('" + table + "')") / SMALL));
    }
  }

  /** With Shlink's columns. Each link has a title of four words and one tag. */
  private static String links(int first, int count) {
    return IntStream.range(first, first + count)
        .mapToObj(
            i ->
                "2025-03-01T10:00:00+00:00,%s,https://shop%d.example/spring/%s?utm_source=poster&utm_medium=print,Spring sale poster %d,tag%d,%d\n"
                    .formatted(
                        slug(i),
                        i % 5_000,
                        new UUID(i, i * 7919L).toString().substring(0, 23),
                        i,
                        i % 100,
                        i % 500))
        .collect(joining("", "createdAt,shortCode,longUrl,title,tags,visits\n", ""));
  }

  /** With YOURLS's columns, one visit every 30 s. */
  private static String visits() {
    var start = LocalDateTime.of(2025, 3, 2, 0, 0);
    var time = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss");
    return IntStream.range(0, LARGE)
        .mapToObj(
            i ->
                "%d,%s,%s,https://news%d.example/,\"%s\",203.0.113.9,AT\n"
                    .formatted(
                        i,
                        time.format(start.plusSeconds(30L * i)),
                        slug(i % VISITED_LINKS),
                        i % 7,
                        Client.BROWSER))
        .collect(
            joining(
                "",
                "click_id,click_time,shorturl,referrer,user_agent,ip_address,country_code\n",
                ""));
  }

  /** Seven characters, in no order. */
  private static String slug(int link) {
    return Long.toString(3_000_000_000L + link * 1_580_030_173L % 70_000_000_001L, 36);
  }
}
