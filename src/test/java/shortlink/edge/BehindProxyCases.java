package shortlink.edge;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Proxy;
import shortlink.testing.Reply;
import shortlink.testing.Stores;
import shortlink.url.Slug;

/** A real proxy with the shipped configuration, in front of two real nodes. */
abstract class BehindProxyCases {
  private static final String[] ADMIN = {"Authorization", "Bearer " + Stores.ADMIN_KEY};

  private final Visitor visitor = new Visitor();
  private final Function<Site, Proxy> proxy;
  private String address;

  BehindProxyCases(Function<Site, Proxy> proxy) {
    this.proxy = proxy;
  }

  @BeforeEach
  void freshSite() {
    address = proxy.apply(Site.fresh()).address();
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
      // Each proxy's run makes it, unless the other's has.
      assertThat(
              visitor
                  .post(
                      address + "/api/v1/links",
                      new JsonOutput()
                          .put("slug", slug)
                          .put("targetUrl", "https://example.com/to")
                          .put("forwardPath", true)
                          .toString(),
                      ADMIN)
                  .status())
          .isIn(201, 409);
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
}
