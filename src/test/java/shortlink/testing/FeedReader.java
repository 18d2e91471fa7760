package shortlink.testing;

import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A program that follows one subscription's feed by its cursor. */
public final class FeedReader {
  public final String id;
  public final String secret;
  public final List<JsonObject> events = new CopyOnWriteArrayList<>();

  private final Client owner;
  private String cursor = "";

  /** Subscribes with that body. */
  public FeedReader(Client owner, Object subscription) {
    Reply made = owner.api("POST", "/subscriptions", subscription).expect(201);
    this.owner = owner;
    this.id = made.string("id");
    this.secret = made.string("secret");
  }

  public String path() {
    return "/subscriptions/" + id;
  }

  public String cursor() {
    return cursor;
  }

  /** Forgets what it has read, and starts again from the feed's oldest event. */
  public void rewind() {
    events.clear();
    cursor = "";
  }

  /** Reads one page through that node, and keeps it if the answer is 200. */
  public Reply readPage(Client node, int limit) {
    Reply page = node.get(path() + "/events?limit=" + limit + "&cursor=" + cursor);
    if (page.status() == 200) {
      events.addAll(page.objects("items"));
      cursor = page.string("nextCursor");
    }
    return page;
  }

  /** Reads until a page is empty, and returns all events so far. */
  public List<JsonObject> catchUp() {
    boolean more = true;
    while (more) {
      more = !readPage(owner, 1_000).expect(200).objects("items").isEmpty();
    }
    return events;
  }

  /** Waits for that many events, and returns each as its type and its slug. */
  public List<String> awaitEvents(int count) {
    await().until(() -> catchUp().size() >= count);
    return events.stream()
        .map(event -> event.getString("type") + " " + event.getJsonObject("data").getString("slug"))
        .toList();
  }

  public List<JsonObject> data() {
    return events.stream().map(event -> event.getJsonObject("data")).toList();
  }
}
