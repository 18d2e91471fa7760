package shortlink.importing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Field;
import shortlink.importing.file.Row;
import shortlink.importing.file.Source;
import shortlink.importing.file.Table;
import shortlink.url.Slug;

/**
 * golink has no aliases, so its users make a link that leads to another, such as {@code /bugs} or
 * {@code http://go/bugs}. If the file has that other link too, the row becomes an alias of it.
 */
final class GolinkAliases {
  private static final Pattern OTHER_LINK =
      Pattern.compile("(?i)(?:(?:https?://)?go)?/([^/?#{]+)/?");
  private static final int MAX_STEPS = 5;

  /** Any more stay links of their own. */
  private static final int MAX_ALIASES = 50_000;

  private final Map<Slug, Slug> linkByAlias = new HashMap<>();
  private final Map<Slug, List<Slug>> aliasesByLink = new HashMap<>();

  /** Reads a file of golink's twice more, since an alias may stand before its link. */
  GolinkAliases(Table table) throws IOException {
    Columns columns = table.columns();
    if (columns.source() != Source.GOLINK) {
      return;
    }
    var leadsTo = new LinkedHashMap<Slug, String>();
    table.forEachRow(
        row -> {
          Matcher other = OTHER_LINK.matcher(columns.cell(row, Field.TARGET));
          if (other.matches() && leadsTo.size() < MAX_ALIASES) {
            slug(row, columns).ifPresent(slug -> leadsTo.put(slug, id(other.group(1))));
          }
        });
    Set<String> wanted = Set.copyOf(leadsTo.values());
    var byId = new HashMap<String, Slug>();
    table.forEachRow(
        row ->
            slug(row, columns)
                .filter(slug -> wanted.contains(id(slug.text())))
                .ifPresent(slug -> byId.put(id(slug.text()), slug)));
    for (Slug alias : leadsTo.keySet()) {
      Slug link = alias;
      for (int step = 0; step < MAX_STEPS && leadsTo.containsKey(link); step++) {
        link = byId.get(leadsTo.get(link));
      }
      if (link != null && !leadsTo.containsKey(link)) {
        linkByAlias.put(alias, link);
        aliasesByLink.computeIfAbsent(link, none -> new ArrayList<>()).add(alias);
      }
    }
  }

  /** The link that this slug is an alias of. */
  Optional<Slug> linkOf(@Nullable Slug slug) {
    return Optional.ofNullable(slug == null ? null : linkByAlias.get(slug.lowerCase()));
  }

  List<Slug> of(@Nullable Slug link) {
    return aliasesByLink.getOrDefault(link, List.of());
  }

  private static Optional<Slug> slug(Row row, Columns columns) {
    return Slug.parse(columns.cell(row, Field.SLUG)).map(Slug::lowerCase);
  }

  /** golink ignores letter case and hyphens. */
  private static String id(String name) {
    return name.toLowerCase(Locale.ROOT).replace("-", "");
  }
}
