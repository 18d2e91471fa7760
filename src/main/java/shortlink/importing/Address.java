package shortlink.importing;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shortlink.importing.file.Cells;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Field;
import shortlink.importing.file.FileText;
import shortlink.importing.file.Row;
import shortlink.platform.text.Percent;
import shortlink.url.Slug;

/**
 * Where a row's link was.
 *
 * @param host as the file has it, or empty
 * @param slug null to have one generated
 */
record Address(String host, @Nullable Slug slug) {
  private static final int MAX_PER_ROW = 20;
  private static final Pattern SHORT_URL =
      Pattern.compile(
          "(?is)(?:https?://([^/]++)|(?=[^/]*(?:\\.\\p{L}{2}|:\\d))([^/]++)(?=/.))(.*)");
  private static final Pattern SEVERAL = Pattern.compile("[,;|\\s]++");
  private static final Pattern AROUND_HOST = Pattern.compile("(?i)^https?://|/.*");

  /** The link's own address, then its custom ones. {@code contextPath} is this service's. */
  static List<Address> of(Row row, Columns columns, String contextPath) {
    String domain = columns.cell(row, Field.DOMAIN);
    Address own =
        own(columns.cell(row, Field.SLUG), columns.cell(row, Field.SHORT_URL), domain, contextPath);
    var addresses =
        new ArrayList<>(several(columns.cell(row, Field.CUSTOM_URLS), domain, contextPath));
    if (own.slug != null || addresses.isEmpty()) {
      addresses.addFirst(own);
    }
    if (addresses.size() > MAX_PER_ROW) {
      throw FileText.unreadable("A row may have at most " + MAX_PER_ROW + " addresses. Split it.");
    }
    return addresses;
  }

  /** From a cell that lists slugs or short URLs. */
  static List<Address> several(String cell, String domain, String contextPath) {
    return SEVERAL
        .splitAsStream(cell)
        .filter(one -> !one.isEmpty())
        .map(one -> own("", one, domain, contextPath))
        .toList();
  }

  /** From three cells, any of which may be empty. */
  static Address own(String slug, String shortUrl, String domain, String contextPath) {
    // Shlink writes DEFAULT for its main domain, whose name is then only in the short URL.
    String host =
        domain.contains(".") || domain.startsWith("localhost")
            ? AROUND_HOST.matcher(domain).replaceAll("")
            : "";
    Parts url = Parts.of(shortUrl, contextPath);
    if (slug.isEmpty()) {
      return shortUrl.isEmpty() ? new Address(host, null) : url.on(host);
    }
    // A slug may hold dots and slashes, so it is taken to begin with a host only if no other cell
    // has one.
    boolean plain =
        (!host.isEmpty() || !url.host.isEmpty()) && !slug.contains("://") && !slug.equals(shortUrl);
    Parts named = plain ? new Parts("", Parts.path(slug)) : Parts.of(slug, contextPath);
    // A spreadsheet turns the slug 007 into 7, and only the short URL beside it gives that away.
    if (!url.path.isEmpty() && !("/" + url.path).endsWith("/" + named.path)) {
      throw Cells.refuse(
          named.path,
          "is the slug, but the short URL ends in "
              + Cells.quoted(url.path)
              + ". Correct or empty one of the two.");
    }
    return named.on(host.isEmpty() ? url.host : host);
  }

  private record Parts(String host, String path) {
    static Parts of(String cell, String contextPath) {
      Matcher url = SHORT_URL.matcher(cell);
      if (!url.matches()) {
        return new Parts("", path(cell));
      }
      String path = url.group(3);
      return new Parts(
          url.group(1) != null ? url.group(1) : url.group(2),
          path(path.startsWith(contextPath + "/") ? path.substring(contextPath.length()) : path));
    }

    private static String path(String raw) {
      int start = raw.startsWith("/") ? 1 : 0;
      int end = raw.length() > start && raw.endsWith("/") ? raw.length() - 1 : raw.length();
      return Percent.decode(raw.substring(start, end));
    }

    Address on(String otherwise) {
      if (path.isEmpty()) {
        throw FileText.unreadable(
            "This address is a domain's home page, and no link. An admin can set where that leads.");
      }
      return new Address(host.isEmpty() ? otherwise : host, Slug.chosen(path));
    }
  }
}
