package shortlink.faults;

import static org.awaitility.Awaitility.await;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shortlink.platform.concurrent.Pause;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Node;
import shortlink.testing.Reply;

/** Seeded visitors and editors on fresh links, until closed. Each target ends in its version. */
final class Traffic implements AutoCloseable {
  /** In a long run the visitors never pause. */
  static final boolean SOAK = Long.getLong("faults.minutes", 0) > 0;

  private static final String TARGET = "https://example.com/v";
  private static final int LINKS = 8;
  private static final int VISITORS = SOAK ? 8 : 4;

  /**
   * Each has a link of its own, so that versions rise in the order of the edits. The rest never
   * change.
   */
  private static final int EDITORS = 3;

  final Recording recording = new Recording();
  final List<String> slugs;
  private final List<Node> nodes;
  private final String domain = Fixtures.unique("go") + ".example";
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<CompletableFuture<Void>> loops = new ArrayList<>();
  private final LongAdder visits = new LongAdder();
  private int editedOnce;
  private int versionOfTheSpare = 1;
  private volatile boolean running = true;

  Traffic(List<Node> nodes, Subscriber subscriber, long seed) {
    this.nodes = nodes;
    slugs =
        IntStream.range(0, LINKS)
            .mapToObj(
                i ->
                    nodes
                        .get(i % nodes.size())
                        .admin()
                        .create(
                            new JsonOutput()
                                .put("targetUrl", TARGET + 1)
                                .put("tags", List.of(subscriber.tag))))
            .toList();
    nodes
        .getFirst()
        .admin()
        .api("POST", "/domains", new JsonOutput().put("host", domain))
        .expect(201);
    slugs.forEach(this::visitEverywhere);
    var seeds = new Random(seed);
    for (int i = 0; i < VISITORS; i++) {
      var random = new Random(seeds.nextLong());
      loops.add(CompletableFuture.runAsync(() -> keepVisiting(random), threads));
    }
    for (String slug : slugs.subList(0, EDITORS)) {
      var version = new AtomicInteger(1);
      keepCalling(seeds, node -> edit(node, slug, version.incrementAndGet(), () -> {}));
    }
    keepCalling(seeds, this::changeDomainAndBlockItsRoot);
    keepCalling(seeds, subscriber::readFrom);
  }

  /** Returns when that many more edits have been tried, and ten times as many visits. */
  void goOn(int edits) {
    int editsWanted = recording.edits.size() + edits;
    long visitsWanted = visits.sum() + 10L * edits;
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> recording.edits.size() >= editsWanted && visits.sum() >= visitsWanted);
  }

  /**
   * Edits a link that no later edit will evict, so an old entry that survives a fault stays to be
   * seen.
   */
  void editOnce(int node) {
    edit(node, slugs.get(EDITORS + editedOnce++), 2, () -> {});
  }

  /** Has every node cache a spare link, and edits it between those two steps. */
  void editBetween(Runnable before, int node, Runnable after) {
    String spare = slugs.get(LINKS - 2);
    visitEverywhere(spare);
    before.run();
    edit(node, spare, ++versionOfTheSpare, after);
  }

  private void keepVisiting(Random random) {
    List<FastVisitor> visitors = nodes.stream().map(node -> new FastVisitor(node.port)).toList();
    while (running) {
      int node = random.nextInt(nodes.size());
      boolean redirected = visit(visitors.get(node), node, slugs.get(random.nextInt(LINKS)));
      Pause.of(Duration.ofMillis(SOAK && redirected ? 0 : random.nextInt(SOAK ? 3 : 8)));
    }
    visitors.forEach(FastVisitor::close);
  }

  private void keepCalling(Random seeds, IntConsumer onNode) {
    var random = new Random(seeds.nextLong());
    loops.add(
        CompletableFuture.runAsync(
            () -> {
              while (running) {
                onNode.accept(random.nextInt(nodes.size()));
                Pause.of(Duration.ofMillis(random.nextInt(300)));
              }
            },
            threads));
  }

  private boolean visit(FastVisitor visitor, int node, String slug) {
    long began = System.nanoTime();
    FastVisitor.Answer answer = visitor.visit(slug);
    boolean redirected = answer.status() == 302;
    int version = redirected ? Integer.parseInt(answer.location().substring(TARGET.length())) : 0;
    recording.visits.add(
        new Recording.Visit(node, slug, began, System.nanoTime(), answer.status(), version));
    visits.increment();
    return redirected;
  }

  private void visitEverywhere(String slug) {
    for (int node = 0; node < nodes.size(); node++) {
      try (var visitor = new FastVisitor(nodes.get(node).port)) {
        visit(visitor, node, slug);
      }
    }
  }

  /** Looks at once on every node, which is when a stale answer is likeliest. */
  private void edit(int node, String slug, int version, Runnable onceAnswered) {
    long began = System.nanoTime();
    int status =
        write(node, "PATCH", "/links/" + slug, new JsonOutput().put("targetUrl", TARGET + version));
    recording.edits.add(new Recording.Edit(node, slug, began, System.nanoTime(), status, version));
    onceAnswered.run();
    visitEverywhere(slug);
  }

  /** A domain's root stops redirecting while its host is blocked, and counts no clicks. */
  private void changeDomainAndBlockItsRoot(int node) {
    String host = Fixtures.unique("root") + ".example";
    String root = "https://" + host + "/";
    if (write(node, "PATCH", "/domains/" + domain, new JsonOutput().put("rootUrl", root)) != 200) {
      return;
    }
    lookAtRoot(root);
    if (write(node, "POST", "/blocked-hosts", new JsonOutput().put("host", host)) != 201) {
      return;
    }
    lookAtRoot(null);
    if (write(node, "DELETE", "/blocked-hosts/" + host, "") == 204) {
      lookAtRoot(root);
    }
  }

  private void lookAtRoot(@Nullable String expected) {
    for (int node = 0; node < nodes.size(); node++) {
      long began = System.nanoTime();
      try {
        Reply reply = nodes.get(node).admin().visit("", "Host", domain);
        if (reply.status() != 503) {
          recording.roots.add(new Recording.Root(node, began, expected, reply.location()));
        }
      } catch (UncheckedIOException noAnswer) {
        // The visitors to links record a node that is away.
      }
    }
  }

  private int write(int node, String method, String path, Object body) {
    try {
      return nodes.get(node).admin().api(method, path, body).status();
    } catch (UncheckedIOException noAnswer) {
      return Recording.NO_ANSWER;
    }
  }

  @Override
  public void close() {
    running = false;
    threads.close();
    loops.forEach(CompletableFuture::join);
  }
}
