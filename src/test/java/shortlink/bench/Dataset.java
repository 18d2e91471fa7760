package shortlink.bench;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import shortlink.platform.text.Resources;
import shortlink.testing.Node;
import shortlink.testing.Stores;

/** A database full of links and a year of clicks, and a node on it with the default settings. */
final class Dataset {
  final Build build;
  final Stores stores;
  final int links;
  final Node node;

  /** From launch until it serves, with the data in place. */
  final Duration startTime;

  Dataset(Build build, Stores stores, int links) {
    this.build = build;
    this.stores = stores;
    this.links = links;
    node = build.node(stores);
    node.start().close();
    System.out.printf("Making %,d links and their statistics.%n", links);
    stores.sql(Resources.text("bench/dataset.sql").replace(":links", String.valueOf(links)));
    stores.sql("vacuum analyze");
    stores.sql("checkpoint");
    long began = System.nanoTime();
    node.start();
    startTime = Duration.ofNanos(System.nanoTime() - began);
  }

  /** That many slugs, from all over the table. */
  List<String> slugs(int count) {
    List<String> slugs =
        stores.sql(
            "select slug from link where id in (select generate_series(2, %d, %d)) order by id"
                .formatted(links, links / count));
    Collections.shuffle(slugs, new Random(1));
    return slugs;
  }

  /** Two million visits, in which the link of rank r comes 1/r as often as the first. */
  List<String> zipf(int count) {
    List<String> slugs = slugs(count);
    double[] cumulative =
        IntStream.rangeClosed(1, slugs.size()).mapToDouble(rank -> 1.0 / rank).toArray();
    Arrays.parallelPrefix(cumulative, Double::sum);
    return new Random(2)
        .doubles(2_000_000, 0, cumulative[cumulative.length - 1])
        .mapToInt(draw -> Arrays.binarySearch(cumulative, draw))
        .mapToObj(found -> slugs.get(found < 0 ? -found - 1 : found))
        .toList();
  }

  /** One statement, so that a roll-up meanwhile cannot move clicks between its two parts. */
  long clicks() {
    return Long.parseLong(
        stores
            .sql(
                "select (select sum(clicks) from link_total where clicks > 0) + (select coalesce(sum(clicks), 0) from click_inbox where profile <> 'bot')")
            .getFirst());
  }
}
