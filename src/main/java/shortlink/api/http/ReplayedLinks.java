package shortlink.api.http;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.idempotency.IdempotentRequests;
import shortlink.link.model.LinkName;
import shortlink.link.search.LinkSearch;
import shortlink.link.write.LinkChange;
import shortlink.platform.json.JsonInput;

/** The links in the answers that are kept for repeats of a request. */
@Singleton
public class ReplayedLinks {
  private static final Pattern SHORT_URL = Pattern.compile("\"shortUrl\":\"([^\"]+)\"");
  private static final Pattern ANY_URL = Pattern.compile("\"(?:short|target)Url\":\"([^\"]+)\"");

  private final LinkSearch search;

  @Inject
  ReplayedLinks(LinkSearch search) {
    this.search = search;
  }

  /**
   * The short URLs in an answer. A preview of links that have no slug yet is known by their
   * targets.
   */
  static List<String> subjectsOf(@Nullable String answer) {
    String body = Objects.toString(answer, "");
    return (body.contains("\"shortUrl\":null") ? ANY_URL : SHORT_URL)
        .matcher(body)
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  /**
   * A link can have gone to another workspace since the first answer, or the caller can have left a
   * team.
   */
  void requireStillVisible(Actor actor, JsonInput body) {
    Stream<JsonInput> links =
        body.has("items")
            ? body.objects("items").stream().map(item -> item.object("link"))
            : Stream.of(body);
    search.requireVisible(
        actor,
        links
            .filter(link -> link.has("shortUrl"))
            .map(link -> search.name(link.string("domain"), link.requiredString("slug")))
            .toList());
  }

  void withdraw(@Observes LinkChange.Erasing erasing) {
    IdempotentRequests.withdraw(
        erasing.sql(),
        Stream.concat(erasing.addresses().stream().map(LinkName::shortUrl), erasing.urls().stream())
            .toList());
  }
}
