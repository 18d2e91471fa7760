package shortlink.dashboard.chart;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import shortlink.click.Dimension;
import shortlink.dashboard.web.Formats;
import shortlink.link.model.Aliases;
import shortlink.link.model.LinkName;
import shortlink.link.model.RedirectPolicy;
import shortlink.link.model.SplitTarget;
import shortlink.platform.text.Text;
import shortlink.stats.Report;
import shortlink.stats.ScopeReport;

/**
 * One ranking under a chart: the first few lines, and the rest, which is folded away.
 *
 * @param kind its CSS class, which sets its width
 * @param note what its numbers cover, or empty if the title says it all
 */
public record Breakdown(String title, String kind, String note, List<Line> top, List<Line> rest) {
  private static final int SHOWN = 7;
  private static final int LINKS_SHOWN = 10;

  /**
   * What a line stands for. Any part but the name may be empty.
   *
   * @param code a short mark before the name
   * @param note what follows the name, more quietly
   * @param full the name in full
   */
  public record Label(String code, String name, String note, String full, String url) {
    static Label of(String name) {
      return new Label("", name, "", name, "");
    }
  }

  /** {@code width} is the bar's, against the largest line's. */
  public record Line(Label label, long clicks, String share, String width) {}

  private record Entry(Label label, long clicks) {}

  static Breakdown of(Report report, Dimension dimension) {
    List<Report.Item> items = report.by(dimension);
    List<String> names = items.stream().map(Report.Item::name).toList();
    String kind = Text.word(dimension);
    return of(
        Formats.capitalised(kind),
        kind,
        "",
        items.stream()
            .map(item -> new Entry(label(dimension, item.name(), names), item.clicks()))
            .toList(),
        SHOWN);
  }

  /** {@code url} gives the page that a link's line leads to, or nothing. */
  static Breakdown ofLinks(ScopeReport report, Function<LinkName, String> url) {
    var entries = new ArrayList<Entry>();
    for (ScopeReport.LinkClicks link : report.links()) {
      LinkName name = link.name();
      String shown = (name.domain().isDefault() ? "" : name.domain().host()) + "/" + name.slug();
      String title = Objects.toString(link.title(), "");
      Label label =
          title.isEmpty()
              ? new Label("", shown, "", shown, url.apply(name))
              : new Label("", title, "/" + name.slug(), title + " · " + shown, url.apply(name));
      entries.add(new Entry(label, link.clicks()));
    }
    if (report.otherLinkClicks() > 0) {
      entries.add(new Entry(Label.of("All other links"), report.otherLinkClicks()));
    }
    return of("Top links", "top-links", "", entries, LINKS_SHOWN);
  }

  /** Each under its label, if it has one. */
  static Breakdown ofAddresses(Report report, Aliases aliases) {
    var entries = new ArrayList<Entry>();
    for (Report.Item item : report.by(Dimension.ADDRESSES)) {
      String address = Formats.readable(item.name());
      String label = aliases.labelOf(item.name());
      entries.add(
          new Entry(
              label == null ? Label.of(address) : new Label("", label, address, address, ""),
              item.clicks()));
    }
    return of("Addresses", "top-links", "", entries, LINKS_SHOWN);
  }

  /** Each target of a split, with the share that its weight plans beside the one that it got. */
  static Breakdown ofSplit(Report report, RedirectPolicy policy) {
    List<SplitTarget> split = policy.split();
    var weights = new LinkedHashMap<String, Long>();
    split.forEach(part -> weights.merge(part.targetUrl().text(), (long) part.weight(), Long::sum));
    long allWeights = split.stream().mapToLong(SplitTarget::weight).sum();
    List<String> targets = List.copyOf(weights.keySet());
    var entries = new ArrayList<Entry>();
    weights.forEach(
        (target, weight) ->
            entries.add(
                new Entry(
                    new Label(
                        String.valueOf(entries.size() + 1),
                        TargetNames.among(target, targets),
                        share(weight, allWeights) + " planned",
                        target,
                        ""),
                    report.clicksOf(Dimension.DESTINATIONS, target))));
    String mixed =
        targets.stream()
            .filter(
                target ->
                    policy.rules().stream()
                        .anyMatch(rule -> rule.targetUrl().text().equals(target)))
            .map(target -> String.valueOf(targets.indexOf(target) + 1))
            .collect(Collectors.joining(" and "));
    String note =
        "All clicks on these targets in the period, also any from before the split was set like this."
            + (mixed.isEmpty()
                ? ""
                : " They include the visitors whom a rule sent to target "
                    + mixed
                    + ", so the shares are not the split’s alone.");
    return of("Split", "split-shares", note, entries, entries.size());
  }

  public long restClicks() {
    return rest.stream().mapToLong(Line::clicks).sum();
  }

  /** A percentage. Any count above zero shows as more than 0%. */
  static String share(long part, long whole) {
    long percent = whole == 0 ? 0 : Math.round(100.0 * part / whole);
    return (percent == 0 && part > 0 ? "<1" : String.valueOf(percent)) + "%";
  }

  private static Breakdown of(
      String title, String kind, String note, List<Entry> entries, int most) {
    long total = entries.stream().mapToLong(Entry::clicks).sum();
    long largest = Math.max(1, entries.stream().mapToLong(Entry::clicks).max().orElse(0));
    List<Line> lines =
        entries.stream()
            .map(
                entry ->
                    new Line(
                        entry.label(),
                        entry.clicks(),
                        share(entry.clicks(), total),
                        Chart.percent(100.0 * entry.clicks() / largest)))
            .toList();
    // Folding one line away would save no room.
    int shown = lines.size() <= most + 1 ? lines.size() : most;
    return new Breakdown(
        title, kind, note, lines.subList(0, shown), lines.subList(shown, lines.size()));
  }

  private static Label label(Dimension dimension, String name, List<String> names) {
    // A word of ours, such as "direct", as against a host or a product's name.
    if (name.matches("[a-z]+")) {
      return Label.of(Formats.capitalised(name));
    }
    return switch (dimension) {
      case COUNTRIES -> {
        String country = Locale.of("", name).getDisplayCountry(Locale.ENGLISH);
        yield new Label(name, country, "", country, "");
      }
      case DESTINATIONS -> new Label("", TargetNames.among(name, names), "", name, "");
      default -> Label.of(name);
    };
  }
}
