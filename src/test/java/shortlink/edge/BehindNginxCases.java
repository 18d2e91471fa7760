package shortlink.edge;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.Slow;
import shortlink.testing.Stores;
import shortlink.url.Slug;

/** {@code deploy/nginx.conf} in real nginx, in front of two real nodes. */
abstract class BehindNginxCases {
  private static final String[] ADMIN = {"Authorization", "Bearer " + Stores.ADMIN_KEY};

  private final Visitor visitor = new Visitor();
  private Site site;
  private String address;

  @BeforeEach
  void freshSite() {
    site = Site.fresh();
    address = site.nginx.address();
  }

  @Test
  void targetsComeThroughUntouchedUpToTheLongest() {
    String longest = "https://example.com/?q=" + "x".repeat(8_000 - 23);
    // nginx would by default rewrite a Location that begins with its upstream's name.
    for (String target : List.of(longest, "http://shortlink/a")) {
      String body = new JsonOutput().put("targetUrl", target).toString();
      String slug = visitor.post(address + "/api/v1/links", body).expect(201).string("slug");
      assertThat(visitor.get(address + "/" + slug, "Referer", longest).expect(302).location())
          .isEqualTo(target);
    }
  }

  @Test
  void slugsWithSignsAndForwardedPathsComeThroughUntouched() {
    String base = Fixtures.unique("go");
    for (String slug :
        List.of(base + "/a+b;c", base + "&d", "api", "rest", "health", "metrics/2030")) {
      visitor
          .post(
              address + "/api/v1/links",
              new JsonOutput()
                  .put("slug", slug)
                  .put("targetUrl", "https://example.com/to")
                  .put("forwardPath", true)
                  .toString(),
              ADMIN)
          .expect(201);
      assertThat(visitor.get(address + "/" + slug).location()).isEqualTo("https://example.com/to");
      assertThat(visitor.get(address + "/" + slug + "/x%2Fy//z;1").location())
          .isEqualTo("https://example.com/to/x%2Fy//z;1");
      assertThat(
              visitor
                  .get(address + "/api/v1/links/" + new Slug(slug).inApiPath(), ADMIN)
                  .string("slug"))
          .isEqualTo(slug);
    }
  }

  @Test
  void aLargeImportAndItsExportGetThrough() {
    String prefix = Fixtures.unique("imported");
    String csv =
        IntStream.range(0, 300)
            .mapToObj(i -> prefix + i + ",https://example.com/" + "x".repeat(7_000) + "\n")
            .collect(joining("", "slug,targetUrl\n", ""));

    Reply job = visitor.post(address + "/api/v1/imports?wait=true", csv, ADMIN).expect(200);

    assertThat(job.number("created")).isEqualTo(300);
    assertThat(visitor.get(address + "/api/v1/export?q=" + prefix, ADMIN).text()).hasLineCount(301);
  }

  @Test
  void notEvenAnAdminGetsMetricsFromOutside() {
    visitor.get(address + "/metrics", ADMIN).expect(404);
    visitor.get(address + "/health/live").expect(200);
  }

  @Slow
  @Test
  void noVisitFailsWhenANodeIsKilled() {
    String link = address + "/" + site.first.admin().shorten("https://example.com/");
    var visits = new AtomicInteger();
    var windDown = new AtomicBoolean();
    Fixtures.together(
        4,
        thread -> {
          if (thread == 0) {
            try {
              await().until(() -> visits.get() > 50);
              site.second.server.kill();
            } finally {
              windDown.set(true);
            }
          }
          int afterwards = 0;
          while (afterwards < 25) {
            visitor.get(link).expect(302);
            visits.incrementAndGet();
            afterwards += windDown.get() ? 1 : 0;
          }
          return true;
        });

    assertThat(site.nginx.faults()).contains("127.0.0.1:" + site.second.port);
    visitor.shorten(address).expect(201);
  }
}
