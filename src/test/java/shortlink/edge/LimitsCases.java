package shortlink.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.edge.Site.POSTS_PER_MINUTE;
import static shortlink.edge.Site.WRITES_PER_MINUTE;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.Solver;

/** Public shortening, the token buckets and the captcha, through the API of two nodes. */
abstract class LimitsCases {
  private static final String SOLUTION = "Captcha-Solution";
  private static final String FORWARDED = "X-Forwarded-For";

  private final Visitor visitor = new Visitor();
  private Site site;
  private String first;
  private String second;

  @BeforeEach
  void freshSite() {
    site = Site.fresh();
    first = site.first.address();
    second = site.second.address();
  }

  @Test
  void anyoneCanShortenAndOnlyAdminsManageTheLink() {
    Reply link = visitor.shorten(site.nginx.address()).expect(201);
    String slug = link.string("slug");
    assertThat(link.json().isNull("owner")).isTrue();
    assertThat(visitor.get(link.string("shortUrl")).location()).isEqualTo("https://example.com/");

    Client admin = site.first.admin();
    admin.withKey(null).get("/links/" + slug).expectProblem(401, "unauthorized");
    admin.withKey(null).edit(slug, "{}").expectProblem(401, "unauthorized");
    member().get("/links/" + slug).expectProblem(404, "not-found");
    assertThat(admin.get("/links?q=" + slug).each("slug")).containsExactly(slug);
    admin.api("DELETE", "/links/" + slug, "").expect(204);
  }

  @Test
  void thePublicGivesATargetAndNothingMore() {
    String links = first + "/api/v1/links";
    for (String field : List.of("slug", "owner", "password", "permanent", "rules", "domain")) {
      String body = "{\"targetUrl\":\"https://example.com/\",\"" + field + "\":\"x\"}";
      Reply refusal = new Visitor().post(links, body).expectProblem(400, "unknown-field");
      assertThat(refusal.string("field")).isEqualTo(field);
    }
    visitor.post(links + "?domain=a.example", "{}").expectProblem(400, "invalid-field");
    visitor.post(links, "{\"targetUrl\":\"javascript:alert(1)\"}").expect(400);
    visitor.post(links + "/abc/history/1/restore", "").expectProblem(401, "unauthorized");
    visitor.post(first + "/api/v1/blocked-hosts", "{}").expectProblem(401, "unauthorized");
  }

  @Test
  void nodesShareOneBucketForAnAddress() {
    Reply refusal = runOut(POSTS_PER_MINUTE, i -> visitor.shorten(i % 2 == 0 ? first : second));

    assertThat(Integer.valueOf(refusal.header("Retry-After"))).isBetween(1, 15);
    new Visitor().shorten(first).expect(201);
    visitor.get(first + "/no-such-link").expect(404);
    assertThat(site.stores.<Set<String>>redis(jedis -> jedis.keys("*127.0.0*"))).isEmpty();
  }

  @Test
  void aWrongKeySpendsTheAddressesTokensAndARightOneDoesNot() {
    for (int i = 0; i < POSTS_PER_MINUTE; i++) {
      visitor.shorten(first, "Authorization", "Bearer wrong" + i).expect(401);
    }
    visitor.shorten(first, "Authorization", "Bearer wrong").expectProblem(429, "rate-limited");
    visitor.shorten(first).expect(429);
    visitor.shorten(first, "Authorization", "Bearer " + member().key()).expect(201);
  }

  @Test
  void aKeyHasItsOwnBucketForWrites() {
    Client member = member();
    String bearer = "Bearer " + member.key();
    runOut(WRITES_PER_MINUTE, i -> new Visitor().shorten(second, "Authorization", bearer));

    member.api("DELETE", "/links/abc", "").expectProblem(429, "rate-limited");
    member.get("/links").expect(200);
    member().shorten("https://example.com/");
  }

  @Test
  void writesSayWhatIsLeftAndABulkCreateSpendsOneToken() {
    Client member = member();
    Reply bulk =
        member
            .api(
                "POST",
                "/bulk/create",
                new JsonOutput()
                    .put(
                        "items",
                        Collections.nCopies(50, new JsonOutput().put("targetUrl", "example.com"))))
            .expect(200);
    assertThat(bulk.header("RateLimit-Remaining")).isEqualTo(String.valueOf(WRITES_PER_MINUTE - 1));
    assertThat(bulk.header("RateLimit-Policy"))
        .isEqualTo("\"writes\";q=" + WRITES_PER_MINUTE + ";w=60");
    Reply refusal =
        runOut(
            WRITES_PER_MINUTE - 1,
            i -> member.api("POST", "/links", "{\"targetUrl\":\"example.com\"}"));
    assertThat(refusal.header("RateLimit"))
        .isEqualTo("\"writes\";r=0;t=" + refusal.header("Retry-After"));
    assertThat(member.get("/links").header("RateLimit")).isNull();
  }

  @Test
  void aForgedAddressGetsNoFreshBucket() {
    runOut(POSTS_PER_MINUTE, i -> visitor.shorten(first, FORWARDED, "203.0.113." + i));
    visitor.shorten(site.nginx.address(), FORWARDED, "203.0.113.99").expect(429);

    var other = new Visitor();
    runOut(POSTS_PER_MINUTE, i -> other.shorten(site.nginx.address(), FORWARDED, "192.0.2." + i));
  }

  @Test
  void anIpv6NetworkIsOneAddress() {
    runOut(POSTS_PER_MINUTE, i -> viaProxy("2001:db8:0:1:" + i + "::1"));
    viaProxy("2001:db8:0:2::1").expect(201);
  }

  @Test
  void runningOutTwiceBringsACaptchaForAnHour() {
    runOut(POSTS_PER_MINUTE, i -> visitor.shorten(first));
    visitor.shorten(first).expect(429);
    site.letPass(60);
    runOut(POSTS_PER_MINUTE, i -> visitor.shorten(second));
    site.letPass(60);

    String solution = solve(visitor.shorten(first));
    visitor.shorten(second, SOLUTION, "nonsense").expectProblem(403, "captcha-required");
    visitor.shorten(second, SOLUTION, solution).expect(201);
    visitor.shorten(first, SOLUTION, solution).expectProblem(403, "captcha-required");
    new Visitor().shorten(first).expect(201);

    site.letPass(60);
    String next = solve(visitor.shorten(second));
    assertThat(Fixtures.together(3, i -> visitor.shorten(i == 0 ? first : second, SOLUTION, next)))
        .extracting(Reply::status)
        .containsExactlyInAnyOrder(201, 403, 403);

    site.letPass(3_600);
    visitor.shorten(first).expect(201);
  }

  /** Expects that many links and then a refusal, which it returns. */
  private static Reply runOut(int tokens, IntFunction<Reply> request) {
    for (int i = 0; i < tokens; i++) {
      request.apply(i).expect(201);
    }
    return request.apply(tokens).expectProblem(429, "rate-limited");
  }

  private static String solve(Reply refusal) {
    refusal.expectProblem(403, "captcha-required");
    return Solver.solve(refusal.json().getJsonObject("challenge"));
  }

  /** {@link Client} comes from 127.0.0.1, which the nodes trust. */
  private Reply viaProxy(String address) {
    return new Client(first, null)
        .api("POST", "/links", "{\"targetUrl\":\"https://example.com/\"}", FORWARDED, address);
  }

  private Client member() {
    return new Client(first, site.stores.addMember(Fixtures.unique("member")));
  }
}
