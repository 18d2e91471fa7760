package shortlink.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import shortlink.importing.Transfers;
import shortlink.platform.json.JsonInput;
import shortlink.platform.text.Percent;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Nginx;
import shortlink.testing.OwnDomain;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

/** The static export, served by real nginx and compared with the service. */
class StaticExportIT extends ServiceTest {
  private static final String TO = "https://example.com/";
  private static final String SECRET = "https://secret.example/";

  private final Client owner = newMember();
  private final String own = Fixtures.unique("s");
  private final Nginx nginx = new Nginx();
  private final Client site = new Client("http://127.0.0.1:" + nginx.port, null);
  private final Map<String, String> files = new HashMap<>();

  @AfterEach
  void stop() {
    nginx.close();
  }

  @Test
  void everyAddressAnswersAsTheServiceDoesWhateverItsText() throws IOException {
    var slugs = new ArrayList<String>();
    for (String sign :
        List.of(
            "$uri",
            ";x",
            "'",
            "*",
            ":a",
            "/a/b",
            "(.)",
            "+a",
            "é",
            "É",
            "😀".repeat(80),
            "Ab",
            "aB",
            "ab")) {
      slugs.add(create(own + sign, TO + slugs.size(), "{}"));
    }
    for (String text :
        List.of(
            "$host${a}$1",
            "\"; return 200 \"",
            "\\",
            "\\n\\\"'",
            "{}*:splat ü#a#b",
            "%s%zz",
            "x".repeat(7_980),
            "$".repeat(7_980),
            "\\\"$".repeat(2_660))) {
      slugs.add(create(own + slugs.size(), TO + text, "{}"));
    }
    slugs.add(create(own + "-kept", TO, "{\"permanent\":true}"));
    slugs.add(create(own + "-chat", "irc://example.com/a", "{}"));
    owner
        .api(
            "POST", "/links/" + own + "-kept/aliases", new JsonOutput().put("slug", own + "-alias"))
        .expect(201);
    slugs.addAll(
        List.of(
            own + "-alias",
            own + "-kept/",
            (own + "-kept").toUpperCase(Locale.ROOT),
            own + "-unknown"));

    serve(owner, "");

    assertSameAnswers("127.0.0.1", slugs.stream().map(Percent::encode).toList());
    assertThat(nginx.log()).isEmpty();
  }

  @Test
  void pathsAndQueriesAreForwardedAsTheServiceDoes() throws IOException {
    List<String> targets =
        List.of("a", "a/", "a?b=1#c", "a?", "{path}/edit", "?q={path}#{path}", "$".repeat(7_000));
    var paths = new ArrayList<String>();
    for (String target : targets) {
      String slug =
          create(own + paths.size(), TO + target, "{\"forwardPath\":true,\"forwardQuery\":true}");
      for (String more :
          List.of(
              "",
              "/",
              "/x",
              "/X%2Fy//z%0D%0A/",
              "/$1?a=$b",
              "?_qr",
              "?_qr&a",
              "/x?a&_qr=1&b",
              "/x/%2e%2E/y",
              "/x%5Cy")) {
        paths.add(slug + more);
      }
    }
    create(own + "0/deep", TO + "deep", "{\"forwardPath\":true}");
    create(own + "0/deep/exact", TO + "exact", "{\"forwardQuery\":false}");
    create(own + "0/Deep", TO + "Deep", "{\"forwardPath\":true}");
    for (String more :
        List.of("deep/x", "Deep/x", "deep/exact?a", "deep/exact/", "deep/exact/x", "deeper")) {
      paths.add(own + "0/" + more);
    }

    serve(owner, "");

    assertSameAnswers("127.0.0.1", paths);
    site.visit(own + "50/x&admin=1").expect(404);
  }

  @Test
  void protectedLinksAreListedWithoutTheirTargetsAndNoOtherLinkAnswersForThem() throws IOException {
    create(own, TO, "{\"forwardPath\":true}");
    create(own + "/PASSWORD", TO, "{}");
    Map<String, String> protections =
        Map.of(
            "password", "{\"password\":\"sesame\"}",
            "limit", "{\"maxClicks\":5}",
            "disabled", "{\"enabled\":false,\"forwardPath\":true}",
            "scheduled", "{\"startsAt\":\"2999-01-01T00:00:00Z\"}",
            "expired", "{}",
            "banned", "{}");
    protections.forEach((slug, fields) -> create(own + "/" + slug, SECRET, fields));
    stores.sql(
        "update link set expires_at = now() - interval '1 day' where slug = '" + own + "/expired'");
    stores.sql("update link set ban_reason = 'spam' where slug = '" + own + "/banned'");
    create(own + "/blocked", "https://" + own + ".secret.example/", "{}");
    admin.api("POST", "/blocked-hosts", new JsonOutput().put("host", own + ".secret.example"));
    List<String> slugs =
        Stream.concat(protections.keySet().stream(), Stream.of("blocked"))
            .map(slug -> own + "/" + slug)
            .toList();

    serve(owner, "");

    assertThat(files.values()).noneMatch(file -> file.contains("secret.example"));
    for (String slug : slugs) {
      site.visit(slug).expect(404);
      assertThat(files.get("127.0.0.1/_redirects"))
          .containsSubsequence("/" + slug + " /.not-found 302", "/" + own + "/* ");
    }
    site.visit(own + "/disabled/x").expect(404);
    assertThat(noted("left out")).containsExactlyInAnyOrderElementsOf(slugs);
    admin.api("DELETE", "/blocked-hosts/" + own + ".secret.example", "").expect(204);
  }

  @Test
  void aLinkThatVariesKeepsItsPresentTargetAndIsListed() throws IOException {
    create(
        own + "-rules",
        TO,
        """
        {"rules": [{"language": "de", "targetUrl": "https://example.com/de"},
                   {"from": "2020-01-01T00:00:00Z", "targetUrl": "https://example.com/now"}]}""");
    create(
        own + "-split",
        TO,
        """
        {"split": [{"weight": 1, "targetUrl": "https://example.com/a"},
                   {"weight": 2, "targetUrl": "https://example.com/b"}]}""");
    create(own + "-ends", TO, "{\"expiresAt\":\"2999-01-01T00:00:00Z\"}");
    create(own + "-plain", TO, "{}");

    serve(owner, "");

    assertThat(site.visit(own + "-rules").location()).isEqualTo(TO + "now");
    assertThat(site.visit(own + "-split").location()).isEqualTo(TO + "b");
    assertThat(noted("simplified"))
        .containsExactlyInAnyOrder(own + "-rules", own + "-split", own + "-ends");
  }

  @Test
  void aDomainKeepsItsOwnAddressesAndFallsBackOnlyForSlugsThatItNeverHad() throws IOException {
    try (var domain = new OwnDomain(admin)) {
      domain
          .edit(new JsonOutput().put("rootUrl", TO + "$root").put("notFoundUrl", TO + "missing"))
          .expect(200);
      for (String slug : List.of("-shared", "-both", "-deleted")) {
        admin.create(new JsonOutput().put("slug", own + slug).put("targetUrl", TO + "default"));
      }
      for (String slug : List.of("-own", "-both", "-deleted")) {
        domain.create(new JsonOutput().put("slug", own + slug).put("targetUrl", TO + "own"));
      }
      admin.api("DELETE", "/links/" + own + "-deleted?domain=" + domain.host, "").expect(204);

      serve(admin, "?q=" + own);

      List<String> paths =
          Stream.of("-shared", "-both", "-deleted", "-own", "-unknown").map(own::concat).toList();
      for (String host : List.of("127.0.0.1", domain.host, "www." + domain.host)) {
        assertSameAnswers(host, paths);
      }
      assertSameAnswers(domain.host, List.of(""));
      assertThat(files.get(domain.host + "/_redirects"))
          .startsWith("/ " + TO + "$root 302\n")
          .containsSubsequence("-both " + TO + "own", "-both " + TO + "default")
          .containsSubsequence("-deleted /.not-found", "-deleted " + TO + "default")
          .endsWith("/* " + TO + "missing 302\n");
    }
  }

  @Test
  void redirectsFileHasOnlyTheCallersLinksAndListsWhatItsSyntaxCannotSay() throws IOException {
    admin.shorten(TO);
    create(own + "-é", TO + "a#b", "{\"permanent\":true}");
    create(own + "-docs", TO + "docs?v=1", "{\"forwardPath\":true}");
    create(own + "-find", TO + "?q={path}", "{\"forwardPath\":true}");
    create(own + "-splat", TO + ":splat", "{}");
    create(own + "-http", "http://example.com/", "{}");
    create(own + "*", TO, "{}");
    create(own + "/:id", TO, "{}");

    serve(owner, "");

    assertThat(files.get("127.0.0.1/_redirects").replace(own, "s"))
        .isEqualTo(
            """
            /s-http http://example.com/ 302
            /s-http /.not-found 302
            /s-splat /.not-found 302
            /s-find https://example.com/?q= 302
            /s-docs https://example.com/docs?v=1 302
            /s-%C3%A9 https://example.com/a#b 301
            /s-find/* /.not-found 302
            /s-docs/* https://example.com/docs/:splat?v=1 302
            """);
    assertThat(noted("left out"))
        .containsExactly(own + "/:id", own + "*", own + "-http", own + "-splat", own + "-find/*");
  }

  private String create(String slug, String target, String moreFields) {
    return owner.create(
        jakarta.json.Json.createObjectBuilder(JsonInput.parse(moreFields).raw())
            .add("slug", slug)
            .add("targetUrl", target)
            .build());
  }

  private void serve(Client exporter, String query) throws IOException {
    byte[] archive = exporter.get("/export/static" + query).expect(200).response().body();
    try (var zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        files.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
      }
    }
    nginx
        .serving(files.get("nginx.conf"))
        .with("listen 80;", "listen 127.0.0.1:" + nginx.port + ";")
        .with("listen [::]", "# listen [::]")
        .start();
  }

  private void assertSameAnswers(String host, List<String> paths) {
    for (String path : paths) {
      Reply expected = admin.visit(path, "Host", host);
      assertThat(site.visit(path, "Host", host))
          .as(host + "/" + path)
          .returns(expected.status(), Reply::status)
          .returns(expected.location(), Reply::location);
    }
  }

  /** The slugs that {@code notes.csv} lists with that outcome. */
  private List<String> noted(String outcome) {
    return Transfers.table(files.get("notes.csv")).stream()
        .filter(row -> row.get("outcome").equals(outcome))
        .map(row -> row.get("shortUrl").replace(admin.address() + "/", ""))
        .toList();
  }
}
