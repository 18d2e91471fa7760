package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.ListQuery;
import shortlink.dashboard.web.Page;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Domains;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.print.PrintPack;
import shortlink.print.PrintPacks;
import shortlink.print.SheetLayout;
import shortlink.qr.QrOptions;

/** The labels of the ticked links, or of all that the list finds. The form is a GET. */
@Named
@RequestScoped
public class PrintPage extends Page {
  private static final List<String> STYLE =
      Stream.concat(QrOptions.NAMES.stream(), SheetLayout.NAMES.stream()).toList();

  @Inject PrintPacks packs;
  @Inject Domains domains;
  @Inject CodeStyle styles;

  private List<PrintPack.Label> labels = List.of();
  private UrlEncoded design = new UrlEncoded();
  private String summary = "";
  private String warning = "";

  @Override
  protected void load() {
    UrlEncoded query = viewer.query();
    form.replace("aliases", query.get("aliases"));
    labels =
        packs.labels(viewer.actor(), ListQuery.parse(viewer, domains), form.checked("aliases"));
    try {
      design = styles.open(STYLE, haveLogos());
      QrOptions options = QrOptions.parse(design);
      var pack = new PrintPack(labels, options);
      SheetLayout layout = SheetLayout.parse(design, options.caption());
      styles.remember(STYLE);
      summary = summary(layout);
      warning = layout.warning(pack);
      // The buttons come through here, so that a refusal leaves the user at the form.
      UrlEncoded wanted =
          ListQuery.withTicked(query).with(design).with("aliases", query.get("aliases"));
      if (query.get("make").equals("sheet")) {
        viewer.redirect(viewer.url("labels") + wanted.toQuery());
      } else if (query.has("make")) {
        viewer.redirect(
            viewer.url("qr.zip") + CodeStyle.inFormat(wanted, query.get("make")).toQuery());
      }
    } catch (Problem refusal) {
      warning = refusal.detail();
    }
  }

  private String summary(SheetLayout layout) {
    return String.format(
        Locale.ENGLISH,
        "%s on %s, %d across and %d down. Each code is %.1f mm wide.",
        Formats.count(labels.size(), "label"),
        Formats.count(Math.ceilDiv(labels.size(), layout.perPage()), "page"),
        layout.across().count(),
        layout.down().count(),
        layout.code());
  }

  private boolean haveLogos() {
    return labels.stream().allMatch(label -> label.address().domain().branding().logo() != null);
  }

  public int count() {
    return labels.size();
  }

  /** Empty if the design is refused. */
  public String summary() {
    return summary;
  }

  public String warning() {
    return warning;
  }

  public String previewUrl() {
    return viewer.url("qr")
        + Viewer.queryFor(labels.getFirst().address()).with(design.only(QrOptions.NAMES)).toQuery();
  }

  public boolean offersLogo() {
    return haveLogos() || form.checked("logo");
  }

  /** The query parameters that say which links. */
  public List<String> carried() {
    return ListQuery.withTicked(viewer.query()).names();
  }

  public String listUrl() {
    return viewer.url("") + ListQuery.filters(viewer.query()).toQuery();
  }
}
