package shortlink.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.UncheckedIOException;
import java.util.List;
import shortlink.testing.Client;
import shortlink.testing.FeedReader;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.LocalSite;
import shortlink.testing.Node;
import shortlink.testing.Stores;

/**
 * A program that follows the events of a trial's links through the fault, by the feed and as a
 * webhook.
 */
final class Subscriber implements AutoCloseable {
  /** The links that have it are the ones followed. */
  final String tag = Fixtures.unique("trial");

  private final List<Node> nodes;
  private final LocalSite receiver = new LocalSite();
  private final FeedReader reader;

  Subscriber(List<Node> nodes) {
    this.nodes = nodes;
    reader =
        new FeedReader(
            nodes.getFirst().admin(),
            new JsonOutput()
                .put("types", List.of("link.created", "link.updated", "link.clicked"))
                .put("tag", tag)
                .put("url", receiver.on("/", LocalSite.status(204))));
  }

  void readFrom(int node) {
    try {
      assertThat(reader.readPage(nodes.get(node).admin(), 5).status()).isNotEqualTo(410);
    } catch (UncheckedIOException noAnswer) {
      // The next read starts from the same cursor.
    }
  }

  /**
   * Call it once every click is written. A killed node's lease on the webhook has to run out first.
   */
  void collect(Stores stores, Recording recording) {
    Client admin = nodes.getFirst().admin();
    await()
        .atMost(Installation.PATIENCE)
        .until(
            () ->
                stores.sql("select id from event_chunk where last_position is null").isEmpty()
                    && admin.get(reader.path()).number("waiting") == 0);
    recording.followed.addAll(reader.catchUp());
    reader.rewind();
    recording.feed.addAll(reader.catchUp());
    recording.delivered.addAll(
        receiver.requests.stream()
            .map(request -> request.headers().getFirst("webhook-id"))
            .toList());
    admin.api("DELETE", reader.path(), "").expect(204);
  }

  @Override
  public void close() {
    receiver.close();
  }
}
