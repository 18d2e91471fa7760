package shortlink.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shortlink.platform.text.Secrets;
import shortlink.testing.Client;
import shortlink.testing.LocalStores;
import shortlink.testing.Nginx;
import shortlink.testing.Reply;

/** Redirects a second, beside the bare filter and the textbook design. */
final class Redirects {
  private static final int ROUNDS = 5;
  private static final int SECONDS = 6;
  private static final int SECONDS_TO_FILL = 15;

  /** Medians over the rounds. */
  private record Result(double rate, double p99) {}

  private final LocalStores local;
  private final Dataset data;
  private final Findings findings;
  private final Contender ours;
  private final Contender bare;

  private final Contender textbook;
  private final Wrk thousand;

  Redirects(LocalStores local, Dataset data, Findings findings) {
    this.local = local;
    this.data = data;
    this.findings = findings;
    ours = Contender.shortLink(data);
    bare = Contender.bare(data.stores);
    textbook = Contender.baseline("textbook", data.stores, TextbookFilter.class, NoServlet.class);
    List<String> slugs = data.slugs(1_000);
    data.stores.redis(
        jedis ->
            jedis.mset(
                slugs.stream()
                    .flatMap(
                        slug ->
                            Stream.of(
                                "textbook:/" + slug,
                                "https://spring1.example/sale/" + slug + "?utm_source=poster"))
                    .toArray(String[]::new)));
    thousand = Wrk.over(slugs);
  }

  void run() {
    Wrk zipf = Wrk.over(data.zipf(data.links / 20));
    System.out.println("Warming up.");
    List.of(ours, bare, textbook).forEach(contender -> contender.warmUp(thousand));

    List<Result> even = compare("1,000 links", thousand, ours, bare, textbook);
    nearTheCeiling("1,000 links", even);
    findings.atLeast("1,000 links: times textbook", even.get(0).rate() / even.get(2).rate(), 1.7);
    textbook.node().close();
    nearTheCeiling(
        "One viral link", compare("One viral link", Wrk.over(data.slugs(1)), ours, bare));
    otherSpellings();
    zipf(zipf);
    withoutRedis(zipf);
    withASubscription("1,000 links", thousand);
    fillTheCache();
    withASubscription("Zipf", zipf);
    throughNginx();
    besideUnknownSlugs();
    bare.node().close();
    afterAStart();
    data.node.server.resume();
  }

  private void nearTheCeiling(String work, List<Result> results) {
    share(work, results, 0.85);
    findings.atMost(work + ": p99, times bare's", results.get(0).p99() / results.get(1).p99(), 2);
  }

  /** Half of the visits are to an alias, and half reach their link by its forgiving key. */
  private void otherSpellings() {
    String file =
        IntStream.range(0, 500)
            .mapToObj(i -> "room-%1$d,door-%1$d,example.com/%1$d\n".formatted(i))
            .collect(Collectors.joining("", "slug,aliases,url\n", ""));
    ours.turn(() -> data.node.admin().api("POST", "/imports?wait=true", file).expect(200));
    Wrk load =
        Wrk.over(
            IntStream.range(0, 500)
                .boxed()
                .flatMap(i -> Stream.of("door-" + i, "R00M" + i))
                .toList());
    ours.warmUp(load);
    String work = "Aliases and mistyped slugs";
    share(work, compare(work, load, ours, bare), 0.7);
  }

  private void afterAStart() {
    data.node.close();
    data.node.start();
    double first = ours.measure(thousand, 20).rate();
    ours.warmUp(thousand);
    double settled = ours.measure(thousand, 2 * SECONDS).rate();
    findings.figure(
        "After a start: the first 20 s, and settled",
        Findings.number(first) + "/s, " + Findings.number(settled) + "/s");
    findings.atLeast("After a start: share of the settled rate", first / settled, 0.5);
  }

  /**
   * The rarest Zipf links come once a minute, so that load itself would fill the cache too slowly.
   */
  private void fillTheCache() {
    List<String> slugs = data.slugs(data.links / 20);
    Wrk each = Wrk.over(slugs);
    long answers = 0;
    while (answers < slugs.size()) {
      answers = ours.measure(each, SECONDS_TO_FILL).answers();
    }
  }

  private void zipf(Wrk load) {
    fillTheCache();
    ours.warmUp(load);
    JsonObject before = cache();
    share("Zipf", compare("Zipf", load, ours, bare), 0.7);
    JsonObject after = cache();
    double hits = grown(before, after, "nearHits") + grown(before, after, "redisHits");
    findings.atLeast(
        "Zipf: hit rate, percent",
        100 * hits / (hits + grown(before, after, "misses") + grown(before, after, "fallbacks")),
        95);
  }

  /** The node takes turns with itself: without a subscription to every click, and with one. */
  private void withASubscription(String work, Wrk load) {
    var without = new double[ROUNDS];
    var with = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      without[round] = ours.measure(load, SECONDS).rate();
      String subscription =
          "/subscriptions/"
              + ask(api -> api.api("POST", "/subscriptions", "{\"types\":[\"link.clicked\"]}"))
                  .getString("id");
      with[round] = ours.measure(load, SECONDS).rate();
      assertThat(ask(api -> api.get(subscription + "/events?limit=1")).getJsonArray("items"))
          .isNotEmpty();
      ours.turn(() -> data.node.admin().api("DELETE", subscription, "").expect(204));
    }
    double rate = Findings.median(Arrays.stream(with));
    findings.figure(work + ": with a subscription to all clicks", Findings.number(rate) + "/s");
    findings.atLeast(
        work + ": share of the rate without it",
        rate / Findings.median(Arrays.stream(without)),
        0.9);
  }

  private void throughNginx() {
    try (Nginx nginx = new Nginx().inFrontOf(data.node.port, data.node.port).start()) {
      compare(
          "1,000 links through nginx, with TLS",
          thousand,
          new Contender("ShortLink", data.node, nginx.address(), data));
    }
  }

  private void besideUnknownSlugs() {
    Wrk unknown =
        Wrk.over(IntStream.range(0, 1_000_000).mapToObj(i -> "x" + Secrets.base62(7)).toList());
    Wrk.Run real =
        ours.checked(
            () -> {
              var flood =
                  CompletableFuture.supplyAsync(
                      () -> unknown.run(ours.address(), Wrk.CONNECTIONS, 5 * SECONDS));
              Wrk.Run run = thousand.run(ours.address(), Wrk.CONNECTIONS, 5 * SECONDS);
              assertThat(flood.join().refused()).isEqualTo(flood.join().answers());
              findings.figure(
                  "Unknown slugs: answered a second", Findings.number(flood.join().rate()));
              return run;
            });
    findings.figure(
        "Unknown slugs: real links beside them, no errors",
        describe(new Result(real.rate(), real.p99Millis())));
    findings.atMost(
        "Unknown slugs: resident MB afterwards", (double) Memory.residentMegabytes(data.node), 800);
  }

  private void withoutRedis(Wrk load) {
    local.redis.close();
    ours.measure(load, SECONDS);
    share("Zipf, Redis stopped", compare("Zipf, Redis stopped", load, ours, bare), 0.7);
    local.redis.start();
    data.node.server.resume();
    await().until(() -> data.node.admin().get("/status").json().getJsonArray("degraded").isEmpty());
  }

  private void share(String work, List<Result> results, double target) {
    findings.atLeast(
        work + ": share of bare", results.get(0).rate() / results.get(1).rate(), target);
  }

  /** The contenders take turns, so that a change in the machine's speed meets all of them. */
  private List<Result> compare(String work, Wrk load, Contender... contenders) {
    List<List<Wrk.Run>> rounds =
        IntStream.range(0, ROUNDS)
            .mapToObj(round -> Stream.of(contenders).map(c -> c.measure(load, SECONDS)).toList())
            .toList();
    var results = new ArrayList<Result>();
    for (Contender contender : contenders) {
      List<Wrk.Run> runs = rounds.stream().map(round -> round.get(results.size())).toList();
      var result =
          new Result(
              Findings.median(runs.stream().mapToDouble(Wrk.Run::rate)),
              Findings.median(runs.stream().mapToDouble(Wrk.Run::p99Millis)));
      findings.figure(work + ": " + contender.name(), describe(result));
      results.add(result);
    }
    return results;
  }

  private JsonObject cache() {
    return ask(api -> api.get("/status")).getJsonObject("cache");
  }

  private JsonObject ask(Function<Client, Reply> call) {
    return ours.turn(() -> call.apply(data.node.admin()).json());
  }

  private static long grown(JsonObject before, JsonObject after, String count) {
    return after.getJsonNumber(count).longValue() - before.getJsonNumber(count).longValue();
  }

  private static String describe(Result result) {
    return Findings.number(result.rate()) + "/s, p99 " + Findings.number(result.p99()) + " ms";
  }
}
