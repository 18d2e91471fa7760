package shortlink.print;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import shortlink.access.Actor;
import shortlink.export.LinkExport;
import shortlink.link.model.Link;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkSearch;
import shortlink.platform.http.CursorPage;
import shortlink.platform.problem.Problem;
import shortlink.qr.QrOptions;

/** Finds the addresses of a print pack. */
@Singleton
public class PrintPacks {
  private static final int MAX_CODES = 5_000;
  private static final int PAGE = 1_000;

  private final LinkSearch search;
  private final LinkExport exports;

  @Inject
  PrintPacks(LinkSearch search, LinkExport exports) {
    this.search = search;
    this.exports = exports;
  }

  /** For a pack that is handed out, which the audit log records. */
  public PrintPack start(Actor actor, LinkFilter filter, boolean withAliases, QrOptions options) {
    var pack = new PrintPack(labels(actor, filter, withAliases), options);
    exports.audit(actor, "qr-codes", filter);
    return pack;
  }

  /** Oldest first, which is the order of an imported sheet. A deleted link has no code. */
  public List<PrintPack.Label> labels(Actor actor, LinkFilter filter, boolean withAliases) {
    var labels = new ArrayList<PrintPack.Label>();
    int links = 0;
    for (String cursor = ""; cursor != null; ) {
      CursorPage<Link> page = search.search(actor, filter.newestFirst(), cursor, PAGE);
      for (Link link : page.items()) {
        labels.addAll(link.isDeleted() ? List.of() : labelsOf(link, withAliases).reversed());
        if (Math.max(++links, labels.size()) > MAX_CODES) {
          throw Problem.tooLarge(
              "A print pack holds at most 5,000 codes. Use a filter, such as a tag, to print in parts.");
        }
      }
      cursor = page.nextCursor();
    }
    return labels.reversed();
  }

  private static List<PrintPack.Label> labelsOf(Link link, boolean withAliases) {
    String title = Objects.toString(link.fields().title(), "");
    var labels = new ArrayList<>(List.of(new PrintPack.Label(link.name(), title, "")));
    if (withAliases) {
      link.aliases()
          .all()
          .forEach(
              alias ->
                  labels.add(
                      new PrintPack.Label(
                          alias.name(), title, Objects.toString(alias.label(), ""))));
    }
    return labels;
  }
}
