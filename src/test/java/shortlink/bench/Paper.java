package shortlink.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import shortlink.dashboard.Tab;
import shortlink.testing.Client;
import shortlink.testing.LocalStores;
import shortlink.testing.Node;
import shortlink.testing.Pictures;
import shortlink.testing.Reply;

/**
 * Workbooks, a static site, updates, moves and print packs, each once, on a new database with
 * 100,000 links.
 */
final class Paper {
  private static final int LINKS = 100_000;

  private final Client api;
  private final Findings findings;

  private Paper(Client api, Findings findings) {
    this.api = api;
    this.findings = findings;
  }

  static void run(Findings findings) {
    try (var local = new LocalStores();
        Node node = Build.CURRENT.node(local.stores).start()) {
      var steps = new Paper(node.admin(), findings);
      steps.changes();
      steps.packs(Tab.signIn(node.admin().address(), "admin"));
    }
  }

  private void changes() {
    String file =
        ImportsAndExports.links(0, LINKS)
            .replaceAll("https://shop(\\d+)\\.example", "https://old.example/$1");
    post("/imports?wait=true", file, "created");
    byte[] workbook =
        timed("Export 100,000 links as a workbook", () -> api.get("/export?format=xlsx"))
            .response()
            .body();
    timed(
        "Preview that workbook as an update",
        () -> post("/imports?wait=true&dryRun=true&update=true", workbook, "unchanged"));
    timed("Export them as a static site", () -> api.get("/export/static"));
    String move = "{\"moveTargets\":{\"from\":\"old.example\",\"to\":\"https://new.example\"}}";
    String job =
        timed("Move 100,000 targets", () -> post("/bulk/edit?wait=true", move, "changed"))
            .string("id");
    timed("Undo that move", () -> post("/bulk/jobs/" + job + "/undo?wait=true", "", "changed"));
    timed(
        "Update 100,000 links from CSV",
        () ->
            post(
                "/imports?wait=true&update=true",
                file.replace("old.example", "next.example"),
                "updated"));
  }

  private void packs(Tab dashboard) {
    api.api("PUT", "/domains/127.0.0.1/logo", Pictures.plain(0xcc0000), "Content-Type", "image/png")
        .expect(200);
    for (int links : new int[] {120, 5_000}) {
      String tag = "pack" + links;
      String urls =
          IntStream.range(0, links)
              .mapToObj(i -> "example.com/" + tag + "/" + i + "\n")
              .collect(joining());
      api.api("POST", "/imports?wait=true&tag=" + tag, urls).expect(200);
      for (String style :
          List.of("caption=true", "format=png", "logo=true", "logo=true&format=png")) {
        timed(
            "ZIP of %,d codes, %s".formatted(links, style),
            () -> api.get("/qr.zip?tag=" + tag + "&" + style));
      }
      timed(
          "The print page for %,d links".formatted(links), () -> dashboard.get("print?tag=" + tag));
      timed(
          "A sheet of %,d labels".formatted(links),
          () -> dashboard.get("labels?caption=true&tag=" + tag));
    }
  }

  private Reply post(String path, String body, String count) {
    return post(path, body.getBytes(UTF_8), count);
  }

  /** The job's {@code count} must be that of all links. */
  private Reply post(String path, byte[] body, String count) {
    Reply job = api.api("POST", path, body).expect(200);
    assertThat(job.number(count)).isEqualTo(LINKS);
    return job;
  }

  private Reply timed(String what, Supplier<Reply> request) {
    long began = System.nanoTime();
    Reply reply = request.get();
    findings.figure(what, Findings.number((System.nanoTime() - began) / 1e9) + " s");
    return reply.expect(200);
  }
}
