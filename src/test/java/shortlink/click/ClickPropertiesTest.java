package shortlink.click;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.url.TargetUrl;

public class ClickPropertiesTest {
  public static ClickDetails person(String referrer) {
    return ClickDetails.Person.of(
        referrer, "AT", Agent.of(Client.BROWSER), new TargetUrl("https://example.com/"), 0);
  }

  @Property(seed = "1")
  void anyHeadersGiveACounterThatSurvivesRedis(
      @ForAll String referrer, @ForAll String agent, @ForAll boolean withScheme) {
    String host = Referrer.host(withScheme ? "https://" + referrer : referrer);
    var key =
        new ClickKey(
            1,
            2,
            ClickDetails.Person.of(
                host, ClickDetails.UNKNOWN, Agent.of(agent), new TargetUrl("x"), 0));
    assertThat(ClickKey.parse(key.field())).contains(key);
  }

  @Test
  void referrerIsItsHost() {
    assertThat(Referrer.host("https://WWW.Example.org:8443/a?b")).isEqualTo("example.org");
    assertThat(Referrer.host("android-app://org.example.mail/")).isEqualTo("org.example.mail");
    assertThat(Referrer.host(null)).isEqualTo("direct");
    assertThat(Referrer.host("https://" + "a".repeat(4000))).isEqualTo("unknown");
    assertThat(Referrer.host("https://<b>/")).isEqualTo("unknown");
  }

  @Test
  void floodedBatchKeepsLessDetailLosesNoClickAndNeverLowersACounter() {
    var random = new Random(3);
    var batch = new Batch();
    var copy = new HashMap<ClickKey, Long>();
    int clicks = 400_000;
    for (int i = 1; i <= clicks; i++) {
      batch.add(new ClickKey(random.nextInt(1_000), i / 10_000, person("site" + i)), 1);
      if (i % 50_000 == 0) {
        Map<ClickKey, Long> changes = batch.takeChanges().counts();
        assertThat(changes.entrySet())
            .allMatch(change -> change.getValue() > copy.getOrDefault(change.getKey(), 0L));
        copy.putAll(changes);
      }
    }
    assertThat(batch.counts().size()).isLessThanOrEqualTo(Batch.FULL);
    assertThat(copy.equals(batch.counts())).isTrue();
    assertThat(copy.values().stream().mapToLong(Long::longValue).sum()).isEqualTo(clicks);
  }

  @Test
  void savedBatchesComeBackWholeAndInOrder(@TempDir Path folder) {
    var random = new Random(4);
    var saved = new DiskBatches(folder);
    var waiting = new ArrayDeque<Batch>();
    for (int step = 0; step < 200; step++) {
      if (random.nextBoolean()) {
        var batch = new Batch();
        random
            .ints(50, 0, 30)
            .forEach(n -> batch.add(new ClickKey(n, 1, person("site" + n)), n + 1L));
        saved.add(batch);
        waiting.add(batch);
      } else {
        assertThat(saved.poll())
            .usingRecursiveComparison()
            .comparingOnlyFields("id", "counts", "clicks")
            .isEqualTo(waiting.poll());
      }
      assertThat(saved.clicks()).isEqualTo(waiting.stream().mapToLong(Batch::clicks).sum());
    }
  }

  @Test
  void tallyDrainedUnderLoadLosesNothingAndRefusesOnceClosed() {
    var tally = new Tally();
    var drained = new AtomicLong();
    Fixtures.together(
        5,
        thread -> {
          for (int i = 0; i < 20_000; i++) {
            if (thread == 0) {
              tally.drainTo((key, clicks) -> drained.addAndGet(clicks));
            } else {
              tally.add(i % 40, Instant.EPOCH, new ClickDetails.Bot());
            }
          }
          return thread;
        });
    tally.close();
    assertThat(tally.add(1, Instant.EPOCH, new ClickDetails.Bot())).isFalse();
    assertThat(drained.get() + tally.clicks()).isEqualTo(80_000);
  }

  @Test
  void scanKeepsItsNameInAFloodedBatch() {
    var batch = new Batch();
    for (int i = 0; i < Batch.DETAILED; i++) {
      batch.add(new ClickKey(i < 1_000 ? 0 : i, 1, person("site" + i)), 1);
      if (i == 1_000) {
        batch.add(new ClickKey(0, 1, person(ClickDetails.QR_SCAN)), 1);
      }
    }
    IntStream.range(0, 1_000)
        .forEach(i -> batch.add(new ClickKey(i, 2, new ClickDetails.Bot()), 1));
    batch.add(new ClickKey(0, 3, person(ClickDetails.QR_SCAN)), 1);

    assertThat(batch.counts().keySet())
        .map(ClickKey::details)
        .filteredOn(details -> details.encode().startsWith("QR scan|"))
        .extracting(details -> ((ClickDetails.Person) details).country())
        .containsExactlyInAnyOrder("AT", "unknown");
  }
}
