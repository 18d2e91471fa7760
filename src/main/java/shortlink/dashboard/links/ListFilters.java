package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import shortlink.account.User;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.ListQuery;
import shortlink.dashboard.web.Viewer;
import shortlink.link.model.LinkState;
import shortlink.link.search.LinkFilter;
import shortlink.platform.http.UrlEncoded;

/** The list's filters as its menu offers them, and as chips for those that are on. */
@Named
@RequestScoped
public class ListFilters {
  /** In the order of the chips. The search and the workspace show themselves. */
  private static final List<Map.Entry<String, String>> LABELS =
      List.of(
          Map.entry("tag", "Tag"),
          Map.entry("state", "State"),
          Map.entry("owner", "Owner"),
          Map.entry("domain", "Domain"),
          Map.entry("targetHost", "Target on"),
          Map.entry("externalId", "External id"),
          Map.entry("createdAfter", "Created from"),
          Map.entry("createdBefore", "Created before"),
          Map.entry("expiredBefore", "Expiry before"),
          Map.entry("broken", "Broken target"),
          Map.entry("blocked", "Blocked host"),
          Map.entry("banned", "Banned"),
          Map.entry("public", "Made by the public"),
          Map.entry("sort", "Order"));

  public record Chip(String text, String removeUrl) {}

  @Inject Viewer viewer;
  @Inject LinkChoices choices;
  @Inject Formats show;

  public List<Chip> chips() {
    UrlEncoded filters = ListQuery.filters(viewer.query());
    return LABELS.stream()
        .map(Map.Entry::getKey)
        .filter(name -> !filters.get(name).isBlank())
        .map(
            name ->
                new Chip(
                    text(name, filters.get(name)),
                    viewer.url("") + filters.with(name, "").toQuery()))
        .toList();
  }

  public String label(String name) {
    return LABELS.stream()
        .filter(label -> label.getKey().equals(name))
        .findAny()
        .orElseThrow()
        .getValue();
  }

  public List<String> flags() {
    return LABELS.stream()
        .map(Map.Entry::getKey)
        .filter(
            name ->
                LinkFilter.FLAGS.containsKey(name) && (viewer.admin() || !name.equals("public")))
        .toList();
  }

  /** The chosen tag may be on deleted links only, or beyond those listed. */
  public List<String> tags() {
    return Stream.concat(choices.tags().stream(), Stream.of(viewer.query().get("tag")))
        .filter(tag -> !tag.isBlank())
        .distinct()
        .toList();
  }

  public List<String> states() {
    return Arrays.stream(LinkState.values()).map(LinkState::toString).toList();
  }

  public List<String> owners() {
    return choices.owners().stream().map(User::name).toList();
  }

  public String usualSort() {
    return ListQuery.usualSort(viewer.query());
  }

  public String otherSort() {
    return usualSort().equals("newest") ? "clicks" : "newest";
  }

  public String sortWords(String sort) {
    return sort.equals("clicks") ? "Most clicks" : "Newest";
  }

  private String text(String name, String value) {
    return switch (name) {
      case "sort" -> sortWords(value) + " first";
      case "state" -> show.words(value);
      default -> LinkFilter.FLAGS.containsKey(name) ? label(name) : label(name) + ": " + value;
    };
  }
}
