package shortlink.importing.file;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import shortlink.platform.problem.Problem;

/** The service that wrote a file, known by its column names, and how its links behaved there. */
public enum Source {
  YOURLS_LOG("YOURLS", "clicktime shorturl"),
  SHLINK_VISITS("Shlink", "date potentialbot|date referer useragent"),
  SHLINK("Shlink", "shortcode longurl shorturl"),
  DUB("Dub", "shortlink destinationurl|shortlink key url"),
  GOLINK("golink", "short long"),
  POLR("Polr", "shorturl longurl iscustom|shorturl longurl secretkey"),
  REBRANDLY("Rebrandly", "slashtag destination|id shorturl destination"),
  KUTT("Kutt", "address target visitcount"),
  YOURLS("YOURLS", "keyword url timestamp|source target hits"),
  CLOUDFLARE("Cloudflare", "source target subpathmatching"),
  BITLY("Bitly", "customlink engagements|bitlink"),
  UNKNOWN("", "");

  private static final Map<Field, String> CONTROLS =
      Map.of(
          Field.PASSWORD, "a password",
          Field.STARTS, "a start",
          Field.EXPIRES, "an expiry",
          Field.MAX_CLICKS, "a click limit",
          Field.HAD_RULES, "redirect rules");

  private static final Pattern PATH_TEMPLATE =
      Pattern.compile("\\{\\{ *+(?:(?:Query|Path)Escape ++)?\\.Path *+}}");
  private static final Pattern IF_PATH =
      Pattern.compile("\\{\\{ *+if ++\\.Path *+}}([^{]*+\\{path}[^{]*+)\\{\\{ *+end *+}}");

  public final String service;
  private final String telltaleColumns;

  /** {@code telltaleColumns} holds sets of column names between bars. One whole set is enough. */
  Source(String service, String telltaleColumns) {
    this.service = service;
    this.telltaleColumns = telltaleColumns;
  }

  static Source of(List<String> keys) {
    return Arrays.stream(values())
        .filter(
            source ->
                Stream.of(source.telltaleColumns.split("\\|"))
                    .anyMatch(set -> keys.containsAll(List.of(set.split(" ")))))
        .findFirst()
        .orElse(UNKNOWN);
  }

  boolean isVisitLog() {
    return this == YOURLS_LOG || this == SHLINK_VISITS;
  }

  public boolean forwardsQuery() {
    return this == SHLINK || this == DUB || this == GOLINK;
  }

  public boolean replacesQuery() {
    return this == SHLINK || this == DUB;
  }

  public boolean forwardsPath() {
    return this == GOLINK;
  }

  /**
   * A visit falls back to the lower case, so such a slug works in any case once it is stored so.
   */
  public boolean ignoresCase() {
    return this == DUB || this == GOLINK;
  }

  /** Whether its times are in UTC without saying so. */
  boolean writesUtc() {
    return this == YOURLS || this == YOURLS_LOG || this == KUTT;
  }

  public boolean limitCountsBots() {
    return this == SHLINK;
  }

  /** A target of golink's may be a Go template, of which only the path has an equal here. */
  public String target(String cell, List<String> notes) {
    if (this != GOLINK) {
      return cell;
    }
    String withPath = PATH_TEMPLATE.matcher(cell).replaceAll("{path}");
    String target = IF_PATH.matcher(withPath).replaceAll("$1");
    if (target.contains("{{")) {
      throw Problem.invalid(
          Field.TARGET.apiName,
          "Of golink's templates only those of .Path work here. Write one plain URL, with {path} where the rest of the visitor's path goes.");
    }
    if (!target.equals(withPath)) {
      notes.add("The part after {{if .Path}} now stays for a visit without a path too.");
    }
    return target;
  }

  /** What links could do in that service, and a file with those fields does not say. */
  List<String> warnings(Set<Field> present) {
    List<Field> unsaid = unsaid(present);
    var warnings = new ArrayList<String>();
    if (!unsaid.isEmpty()) {
      warnings.add(arriveWithout(unsaid));
    }
    if (this == CLOUDFLARE) {
      warnings.add(
          "A link here is on one domain, without its subdomains. One that matches subpaths always passes the rest of the path on.");
    }
    if (this == DUB) {
      warnings.add(
          "Dub leaves archived links out of an export unless they are shown, though they still redirect. Its API gives at most 100 links a page, and needs showArchived=true. Check that the file has all your links.");
      warnings.add(
          "Dub's QR codes add ?qr=1 to the short link. A link that forwards the query passes that on to its target.");
    }
    return warnings;
  }

  /** Refuses a file that does not say which links had a password, a start, an expiry or a limit. */
  void requireProtections(Set<Field> present) {
    List<Field> unsaid = unsaid(present);
    // In these three, protection is a plugin or a paid extra. Rules keep nobody out.
    if (!List.of(YOURLS, BITLY, REBRANDLY).contains(this)
        && unsaid.stream().anyMatch(field -> field != Field.HAD_RULES)) {
      throw new Problem(
          400,
          "ambiguous-file",
          arriveWithout(unsaid) + " To import this file all the same, set acceptUnprotected=true.",
          "acceptUnprotected");
    }
  }

  private List<Field> unsaid(Set<Field> present) {
    return controls().stream().filter(field -> !present.contains(field)).toList();
  }

  private String arriveWithout(List<Field> unsaid) {
    return "This looks like a file from "
        + service
        + ". It does not say which links had "
        + String.join(", ", unsaid.stream().map(CONTROLS::get).toList())
            .replaceFirst(", (?!.*,)", " or ")
        + ", so they arrive without. "
        + advice();
  }

  private List<Field> controls() {
    return switch (this) {
      case SHLINK -> List.of(Field.STARTS, Field.EXPIRES, Field.MAX_CLICKS, Field.HAD_RULES);
      case DUB, REBRANDLY -> List.of(Field.PASSWORD, Field.EXPIRES, Field.HAD_RULES);
      case KUTT, YOURLS -> List.of(Field.PASSWORD, Field.EXPIRES);
      case POLR -> List.of(Field.PASSWORD);
      case BITLY -> List.of(Field.EXPIRES);
      default -> List.of();
    };
  }

  private String advice() {
    return switch (this) {
      case SHLINK ->
          "The JSON of /rest/v3/short-urls has these, and says which links did not forward the query. Import that if you can.";
      case YOURLS -> "That matters only if you used a plugin for these.";
      default -> "If any did, add a column that says so, or edit those links afterwards.";
    };
  }
}
