package shortlink.importing.workbook;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/**
 * A workbook's hyperlinks, which the library does not read. A sheet lists them after its cells, and
 * has their URLs in a part of its own.
 */
final class Hyperlinks {
  private static final Pattern FORMULA =
      Pattern.compile("(?i)HYPERLINK\\( *+\"([^\"]++)\" *+[,;)]");

  /** {@code fragment} is what follows the URL's {@code #}, which Excel keeps apart. */
  private record Hyperlink(CellAddress cell, String relationship, @Nullable String fragment) {}

  private final Map<String, List<Hyperlink>> byPart = new HashMap<>();
  private final Map<String, Map<String, String>> relationships = new HashMap<>();

  /** The URL of a formula such as {@code HYPERLINK("https://example.com", "Home")}. */
  static @Nullable String inFormula(@Nullable String formula) {
    if (formula == null) {
      return null;
    }
    Matcher call = FORMULA.matcher(formula);
    return call.lookingAt() ? call.group(1) : null;
  }

  /** Takes a {@code Relationship} element. */
  void addRelationship(String part, XMLStreamReader xml) {
    relationships
        .computeIfAbsent(part, none -> new HashMap<>())
        .put(xml.getAttributeValue(null, "Id"), xml.getAttributeValue(null, "Target"));
  }

  /** Takes a {@code hyperlink} element, and calls {@code eachCell} for each cell that it covers. */
  void add(String part, XMLStreamReader xml, Runnable eachCell) {
    String relationship = xml.getAttributeValue(null, "id");
    if (relationship == null) {
      // It leads to another place in the workbook.
      return;
    }
    String fragment = xml.getAttributeValue(null, "location");
    CellRangeAddress range = CellRangeAddress.valueOf(xml.getAttributeValue(null, "ref"));
    List<Hyperlink> links = byPart.computeIfAbsent(part, none -> new ArrayList<>());
    for (int row = range.getFirstRow(); row <= range.getLastRow(); row++) {
      for (int column = range.getFirstColumn(); column <= range.getLastColumn(); column++) {
        eachCell.run();
        links.add(new Hyperlink(new CellAddress(row, column), relationship, fragment));
      }
    }
  }

  Map<CellAddress, String> ofSheet(String sheetId) {
    String path = targets("xl/workbook.xml").getOrDefault(sheetId, "");
    String part = path.startsWith("/") ? path.substring(1) : "xl/" + path;
    Map<String, String> urls = targets(part);
    var links = new HashMap<CellAddress, String>();
    for (Hyperlink link : byPart.getOrDefault(part, List.of())) {
      String url = urls.get(link.relationship());
      if (url != null) {
        links.put(link.cell(), link.fragment() == null ? url : url + "#" + link.fragment());
      }
    }
    return links;
  }

  private Map<String, String> targets(String part) {
    return relationships.getOrDefault(part.replaceFirst("[^/]*$", "_rels/$0.rels"), Map.of());
  }
}
