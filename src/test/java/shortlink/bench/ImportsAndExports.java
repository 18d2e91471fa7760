package shortlink.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import shortlink.testing.Client;
import shortlink.testing.LocalStores;
import shortlink.testing.Node;
import shortlink.testing.Reply;
import shortlink.testing.Stores;

/** Imports and exports on a new database, and the disk that the links then take. */
final class ImportsAndExports {
  private static final int SMALL = 100_000;
  private static final int LARGE = 1_000_000;
  private static final int VISITED_LINKS = 10_000;

  private final Stores stores;
  private final Client api;
  private final Build build;
  private final Findings findings;

  /** Of the large import, and of the export that follows it. */
  private record Seconds(double toImport, double toExport) {}

  private ImportsAndExports(Stores stores, Client api, Build build, Findings findings) {
    this.stores = stores;
    this.api = api;
    this.build = build;
    this.findings = findings;
  }

  static void compare(Build baseline, Findings findings) {
    Seconds now = run(Build.CURRENT, findings);
    Seconds before = run(baseline, findings);
    findings.atLeast("Import: times the baseline's rate", before.toImport() / now.toImport(), 2);
    findings.atLeast("Export: times the baseline's rate", before.toExport() / now.toExport(), 2);
  }

  private static Seconds run(Build build, Findings findings) {
    try (var local = new LocalStores();
        Node node = build.node(local.stores).start()) {
      var steps = new ImportsAndExports(local.stores, node.admin(), build, findings);
      steps.importFile(SMALL, "links", links(0, SMALL));
      steps.export(SMALL);
      if (build.equals(Build.CURRENT)) {
        steps.disk();
      }
      var seconds =
          new Seconds(
              steps.importFile(LARGE, "links", links(SMALL, LARGE)), steps.export(SMALL + LARGE));
      if (build.equals(Build.CURRENT)) {
        steps.importFile(LARGE, "visits", visits());
      }
      return seconds;
    }
  }

  private double importFile(int rows, String what, String file) {
    byte[] bytes = file.getBytes(UTF_8);
    return timed(
        "import %,d %s, %d MB".formatted(rows, what, bytes.length / 1_000_000),
        () -> api.apiUnchecked("POST", "/imports?wait=true", bytes),
        reply -> assertThat(reply.number("created")).isEqualTo(rows));
  }

  private double export(int links) {
    return timed(
        "export %,d links".formatted(links),
        () -> api.apiUnchecked("GET", "/export", new byte[0]),
        reply -> assertThat(reply.text().lines().count()).isEqualTo(links + 1));
  }

  private double timed(String what, Supplier<Reply> request, Consumer<Reply> check) {
    long began = System.nanoTime();
    Reply reply = request.get();
    double seconds = (System.nanoTime() - began) / 1e9;
    check.accept(reply);
    findings.figure(build.name() + ": " + what, Findings.number(seconds) + " s");
    return seconds;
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
  static String links(int first, int count) {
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
