package shortlink.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.LocalSite.status;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import jakarta.json.JsonObject;
import java.net.http.HttpHeaders;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import shortlink.platform.json.Json;
import shortlink.testing.Client;
import shortlink.testing.FeedReader;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.LocalSite;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

class WebhooksIT extends ServiceTest {
  private static final String TARGET = "https://example.com/";

  private final Client member = newMember();
  private final LocalSite site = new LocalSite();

  @AfterEach
  void unsubscribe() {
    stores.sql("delete from subscription");
    site.close();
  }

  @Test
  void receiverAndHeadersChangeWithoutLosingAnEvent() {
    FeedReader hook = subscribe(member, site.on("/old", status(410)));
    IntStream.range(0, 3).forEach(i -> member.shorten(TARGET));
    hook.awaitEvents(3);
    await().until(() -> member.get(hook.path()).string("state").equals("paused"));

    Reply changed =
        member
            .api(
                "PATCH",
                hook.path(),
                new JsonOutput()
                    .put("url", site.on("/new", status(204)))
                    .put("headers", new JsonOutput().put("Authorization", "Bearer hidden")))
            .expect(200);

    await().until(() -> receivedIds("/new").equals(ids(hook)));
    assertThat(site.requestsTo("/new"))
        .allMatch(request -> verifies(request, hook.secret))
        .allMatch(request -> request.headers().getFirst("Authorization").equals("Bearer hidden"));
    assertThat(changed.text())
        .contains("\"headerNames\":[\"Authorization\"]")
        .doesNotContain("hidden");
    for (String refused :
        List.of(
            "{\"url\":\"https://other.example/\"}",
            "{\"headers\":{\"Host\":\"a\"}}",
            "{\"headers\":{\"Webhook-Id\":\"a\"}}",
            "{\"headers\":{\"A\":\"a\\r\\nB: b\"}}",
            "{\"headers\":{\"A: a\":\"b\"}}")) {
      assertThat(member.api("PATCH", hook.path(), refused).expect(400).string("field"))
          .isEqualTo("headers");
    }
    assertThat(member.api("PATCH", hook.path(), "{\"headers\":null}").text())
        .contains("\"headerNames\":[]");
  }

  @Test
  void deliversTheFeedInOrderSignedAsStandardWebhooksSpecifies() {
    FeedReader hook = subscribe(member, site.on("/hook", status(204)) + "?token=hidden");
    member.create(new JsonOutput().put("targetUrl", TARGET).put("externalId", "größe-日本"));
    IntStream.range(0, 4).forEach(i -> member.shorten(TARGET));
    hook.awaitEvents(5);

    await().until(() -> deliveries(hook).size() == 5);
    assertThat(site.requests.stream().map(request -> Json.object(request.body())))
        .isEqualTo(hook.events);
    assertThat(site.requests)
        .allMatch(request -> verifies(request, hook.secret))
        .noneMatch(request -> verifies(request, Signatures.newSecret()));
    assertThat(receivedIds("/hook?token=hidden")).isEqualTo(ids(hook));
    assertThat(member.get(hook.path()).number("waiting")).isZero();
    assertThat(member.get("/subscriptions").text()).doesNotContain(hook.secret);
    assertThat(stores.sql("select a::text from audit_entry a where subject = '" + hook.id + "'"))
        .singleElement()
        .asString()
        .contains("subscription.created")
        .doesNotContain("hidden", "whsec");
  }

  @Test
  void retriesUnderTheSameIdAndFollowsNoRedirect() {
    FeedReader hook =
        subscribe(
            member, site.on("/hook", status(307, "Location", site.on("/elsewhere", status(200)))));
    member.shorten(TARGET);
    member.shorten(TARGET);
    hook.awaitEvents(2);

    await().until(() -> site.requests.size() >= 2);
    assertThat(member.get(hook.path()).string("state")).isEqualTo("failing");
    assertThat(receivedIds("/hook")).containsOnly(ids(hook).getFirst());
    site.on("/hook", status(200));

    await().until(() -> member.get(hook.path()).number("waiting") == 0);
    assertThat(receivedIds("/hook")).endsWith(ids(hook).getFirst(), ids(hook).getLast());
    assertThat(site.requestsTo("/elsewhere")).isEmpty();
    assertThat(member.get(hook.path()).string("state")).isEqualTo("active");
  }

  @Test
  void pausesAfterADayAndGoesOnPastASkippedEvent() {
    FeedReader hook = subscribe(member, site.on("/hook", status(500, "Retry-After", "600")));
    member.shorten(TARGET);
    member.shorten(TARGET);
    hook.awaitEvents(2);
    awaitState(hook, "failing");
    assertThat(Instant.parse(member.get(hook.path()).string("nextTryAt")))
        .isAfter(Instant.now().plusSeconds(400));

    stores.sql(
        "update subscription set failing_since = now() - interval '25 hours', next_try_at = now()");
    awaitState(hook, "paused");
    assertThat(member.get(hook.path()).string("notice")).contains("for a day", "500");
    await()
        .until(
            () ->
                admin
                    .visit("metrics", "Authorization", "Bearer " + admin.key())
                    .text()
                    .contains("shortlink_paused_webhooks 1"));

    site.on("/hook", status(200));
    member.api("POST", hook.path() + "/skip", "").expect(200);
    member.api("POST", hook.path() + "/skip", "").expectProblem(409, "not-failing");
    await().until(() -> member.get(hook.path()).number("waiting") == 0);
    assertThat(receivedIds("/hook"))
        .containsExactly(ids(hook).getFirst(), ids(hook).getFirst(), ids(hook).getLast());
  }

  @Test
  void a410PausesAtOnceAndResumingLosesNothing() {
    FeedReader hook = subscribe(member, site.on("/hook", status(410)));
    member.shorten(TARGET);
    awaitState(hook, "paused");
    member.shorten(TARGET);
    hook.awaitEvents(2);

    site.on("/hook", status(200));
    member.api("POST", hook.path() + "/resume", "").expect(200);

    await().until(() -> member.get(hook.path()).number("waiting") == 0);
    assertThat(receivedIds("/hook"))
        .containsExactly(ids(hook).getFirst(), ids(hook).getFirst(), ids(hook).getLast());
  }

  @Test
  void pausesRatherThanLeaveAGap() {
    FeedReader hook = subscribe(member, site.on("/hook", status(200)));
    stores.sql("update subscription set next_try_at = 'infinity'");
    member.shorten(TARGET);
    member.shorten(TARGET);
    hook.awaitEvents(2);
    stores.sql(
        "update event_feed set trimmed = 1 where subscription_id = '"
            + hook.id
            + "'; update subscription set next_try_at = now()");

    awaitState(hook, "paused");
    assertThat(site.requests).isEmpty();
    member.api("POST", hook.path() + "/resume", "").expect(200);
    await().until(() -> receivedIds("/hook").equals(List.of(ids(hook).getLast())));
  }

  @Test
  void receiversThatHangDelayNoOther() {
    var gate = new CountDownLatch(1);
    site.on("/hanging", LocalSite.after(gate, status(200)));
    for (int i = 0; i < 15; i++) {
      subscribe(member, site.url("/hanging"));
    }
    subscribe(member, site.on("/hook", status(200)));
    member.shorten(TARGET);
    await().until(() -> site.requestsTo("/hanging").size() >= 15);

    member.shorten(TARGET);

    await().until(() -> site.requestsTo("/hook").size() == 2);
    assertThat(stores.number("select count(*) from subscription where failures > 0"))
        .as("time-outs so far")
        .isZero();
    gate.countDown();
  }

  @Test
  void waitsWhileAnotherNodeHoldsTheLeaseAndTakesOverWhenThatRunsOut() {
    FeedReader held = subscribe(member, site.on("/held", status(200)));
    stores.sql(
        "update subscription set lease = gen_random_uuid(), leased_until = now() + interval '1 hour'");
    FeedReader free = subscribe(member, site.on("/free", status(200)));
    member.shorten(TARGET);
    await().until(() -> deliveries(free).size() == 1);
    assertThat(site.requestsTo("/held")).isEmpty();

    stores.sql("update subscription set leased_until = now()");

    await().until(() -> deliveries(held).size() == 1);
  }

  @Test
  void testsResendsAndSignsWithBothSecretsForADay() {
    FeedReader hook = subscribe(member, site.on("/hook", status(200)));
    member.shorten(TARGET);
    await().until(() -> deliveries(hook).size() == 1);
    String resend =
        hook.path() + "/deliveries/" + deliveries(hook).getFirst().getInt("id") + "/resend";
    String rotated = member.api("POST", hook.path() + "/secret", "").expect(200).string("secret");

    member.api("POST", resend, "").expect(202);
    await()
        .until(
            () ->
                site.requests.size() == 2
                    && stores.number("select count(lease) from subscription") == 0);
    stores.sql("update subscription set old_secret_until = now()");
    member.api("POST", hook.path() + "/test", "").expect(202);
    await()
        .until(
            () ->
                member
                    .get(hook.path() + "/deliveries")
                    .each("state")
                    .equals(Collections.nCopies(3, "delivered")));

    assertThat(site.requests.get(1).body()).isEqualTo(site.requests.get(0).body());
    assertThat(site.requests.get(2).body()).contains("webhook.test");
    assertThat(site.requests.stream().map(request -> verifies(request, hook.secret)))
        .containsExactly(true, true, false);
    assertThat(site.requests.stream().map(request -> verifies(request, rotated)))
        .containsExactly(false, true, true);
    newMember().api("POST", resend, "").expectProblem(404, "not-found");
  }

  @Test
  void keepsOnlyTheLatestDeliveries() {
    FeedReader hook = subscribe(member, site.on("/hook", status(200)));
    member
        .api(
            "POST",
            "/bulk/create",
            "{\"items\":["
                + String.join(",", Collections.nCopies(120, "{\"targetUrl\":\"" + TARGET + "\"}"))
                + "]}")
        .expect(200);
    hook.awaitEvents(120);

    await().until(() -> member.get(hook.path()).number("waiting") == 0);
    assertThat(receivedIds("/hook")).isEqualTo(ids(hook));
    assertThat(member.get(hook.path() + "/deliveries").each("eventId"))
        .isEqualTo(ids(hook).reversed().subList(0, 50));
  }

  private static FeedReader subscribe(Client owner, String url) {
    return new FeedReader(
        owner, new JsonOutput().put("types", List.of("link.created")).put("url", url));
  }

  private void awaitState(FeedReader hook, String state) {
    await().until(() -> member.get(hook.path()).string("state").equals(state));
  }

  private List<JsonObject> deliveries(FeedReader hook) {
    return member.get(hook.path() + "/deliveries").expect(200).objects("items");
  }

  private List<String> receivedIds(String path) {
    return site.requestsTo(path).stream()
        .map(request -> request.headers().getFirst("webhook-id"))
        .toList();
  }

  private static List<String> ids(FeedReader hook) {
    return hook.events.stream().map(event -> event.getString("id")).toList();
  }

  private static boolean verifies(LocalSite.Request request, String secret) {
    try {
      Fixtures.io(() -> new Webhook(secret))
          .verify(request.body(), HttpHeaders.of(request.headers(), (name, value) -> true));
      return true;
    } catch (WebhookVerificationException wrong) {
      return false;
    }
  }
}
