package shortlink.link.bulk;

import java.util.List;
import java.util.stream.Stream;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.url.TargetMove;

/** One URL of a link, before and after a move. */
public record MovedUrl(String slug, String domain, String before, String after) {
  private static final int SAMPLE = 20;

  /** The first few that the move would change in those links. */
  static List<MovedUrl> sample(List<Link> links, TargetMove move) {
    return links.stream().flatMap(link -> of(link, move)).limit(SAMPLE).toList();
  }

  private static Stream<MovedUrl> of(Link link, TargetMove move) {
    LinkName name = link.name();
    return link.fields().urls().stream()
        .distinct()
        .map(
            url ->
                new MovedUrl(
                    name.slug().text(), name.domain().host(), url.text(), move.apply(url).text()))
        .filter(url -> !url.before.equals(url.after));
  }
}
