package shortlink.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/**
 * Links that no cache has, each visited once, as when each recipient of a message has their own.
 */
final class FirstVisits {
  private static final int WARM_UP_SECONDS = 20;
  private static final int BARE_SECONDS = 6;

  private FirstVisits() {}

  static void run(Dataset data, Dataset baseline, Findings findings) {
    List.of(data, baseline).forEach(each -> each.node.server.freeze());
    Contender bare = Contender.bare(data.stores);
    bare.warmUp(Wrk.over(data.slugs(1_000)));
    findings.atLeast("First visits: share of bare", share(data, bare, findings), 0.2);
    findings.figure(
        "First visits, " + baseline.build.name() + ": share of bare",
        Findings.number(share(baseline, bare, findings)));
    bare.node().close();
    List.of(data, baseline).forEach(each -> each.node.server.resume());
  }

  /** One unbroken run, so that it includes the writing of its clicks. */
  private static double share(Dataset data, Contender bare, Findings findings) {
    data.node.close();
    data.node.start();
    Contender contender = Contender.shortLink(data);
    List<String> slugs = data.slugs(data.links / 2);
    int quarter = slugs.size() / 4;
    double cold = once(contender, slugs.subList(0, quarter), WARM_UP_SECONDS).rate();
    double warm = once(contender, slugs.subList(quarter, 2 * quarter), WARM_UP_SECONDS).rate();

    Wrk any = Wrk.over(slugs.subList(0, 1_000));
    double before = bare.measure(any, BARE_SECONDS).rate();
    Wrk.Run run =
        once(
            contender,
            slugs.subList(2 * quarter, slugs.size()),
            (int) Math.ceil(data.links * 0.15 / warm));
    double ceiling = (before + bare.measure(any, BARE_SECONDS).rate()) / 2;

    String work = "First visits, " + contender.name() + ": ";
    findings.figure(work + "the first 20 s after a start", Findings.number(cold) + "/s");
    findings.figure(
        work + "%,d links".formatted(run.answers()),
        Findings.number(run.rate())
            + "/s, p99 "
            + Findings.number(run.p99Millis())
            + " ms, bare "
            + Findings.number(ceiling)
            + "/s");
    return run.rate() / ceiling;
  }

  private static Wrk.Run once(Contender contender, List<String> slugs, int seconds) {
    Wrk.Run run = contender.measure(Wrk.over(slugs), seconds);
    assertThat(run.answers()).as("No link came twice. Raise BENCH_LINKS.").isLessThan(slugs.size());
    return run;
  }
}
