package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import shortlink.dashboard.chart.Period;
import shortlink.dashboard.chart.Preset;
import shortlink.dashboard.chart.ScopeWords;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Page;
import shortlink.domain.Domains;
import shortlink.link.search.LinkSearch;
import shortlink.link.search.Scope;
import shortlink.platform.http.CursorPage;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.text.Text;
import shortlink.report.SharedReport;
import shortlink.report.SharedReports;
import shortlink.report.Workspace;
import shortlink.stats.Range;

/**
 * Lists what has been shared. If the query names a link, filters or a range, it offers to share
 * that.
 */
@Named
@RequestScoped
public class SharedReportsPage extends Page {
  private static final int USUAL_DAYS = 90;

  /** Each is a checkbox, and a form has a limit of fields. */
  private static final int MAX_WORKSPACES = 500;

  private static final int WORKSPACES_NAMED = 5;

  @Inject SharedReports reports;
  @Inject Period period;
  @Inject LinkSearch search;
  @Inject Domains domains;
  @Inject Clock clock;

  private CursorPage<SharedReport> page = new CursorPage<>(List.of(), null);
  private String subject = "";
  private List<Workspace> workspaces = List.of();

  @Override
  protected void submit(String action) {
    switch (action) {
      case "share" -> {
        // No redirect, so that the secret is in no cookie and no address.
        viewer.show(share());
        form.clear();
      }
      case "revoke" -> {
        reports.revoke(viewer.actor(), form.number("report"));
        viewer.done("Revoked. The address no longer works.");
      }
      default -> throw unknown();
    }
  }

  @Override
  protected void load() {
    page = reports.list(viewer.actor(), viewer.query().get("cursor"));
    if (!isSharing()) {
      return;
    }
    subject =
        isOfALink()
            ? Formats.withoutScheme(
                search
                    .getEvenIfDeleted(viewer.actor(), viewer.linkAskedFor(search))
                    .name()
                    .shortUrl())
            : ScopeWords.of(scope());
    workspaces = isOfALink() ? List.of() : reports.workspacesOf(viewer.actor(), scope());
    if (!form.has("expiresAt")) {
      form.replace(
          "expiresAt", LocalDate.ofInstant(clock.instant(), viewer.zone()).plusDays(USUAL_DAYS));
    }
  }

  public boolean isSharing() {
    return !reportQuery().isEmpty();
  }

  /** What the form would share. */
  public String subject() {
    return subject;
  }

  /** Those that the form offers. */
  public List<Workspace> workspaces() {
    return workspaces;
  }

  public boolean hasTooManyWorkspaces() {
    return workspaces.size() > MAX_WORKSPACES;
  }

  public boolean isTicked(Workspace workspace) {
    return !form.action().equals("share") || isChosen(workspace);
  }

  public String nameOf(Workspace workspace) {
    return ScopeWords.of(workspace);
  }

  /** The range that the form would share. */
  public String range() {
    return words(period.asFixed(), viewer.zone());
  }

  public String backUrl() {
    return viewer.url(isOfALink() ? "link" : "overview") + reportQuery();
  }

  public List<SharedReport> reports() {
    return page.items();
  }

  public String subjectOf(SharedReport report) {
    return ScopeWords.of(report);
  }

  /** Its workspaces, its range, and whether it shows titles. */
  public String coverageOf(SharedReport report) {
    List<String> names =
        report.workspacesSeenBy(viewer.actor()).stream()
            .limit(WORKSPACES_NAMED)
            .map(ScopeWords::of)
            .toList();
    int others = report.workspaces().size() - names.size();
    var words = new ArrayList<>(names);
    if (others > 0) {
      words.add(Formats.count(others, "other workspace"));
    }
    words.add(words(report.terms().range(), report.terms().zone()));
    if (report.terms().showTitles()) {
      words.add("With titles");
    }
    return String.join(" · ", words);
  }

  public boolean hasExpired(SharedReport report) {
    Instant end = report.terms().expiresAt();
    return end != null && !end.isAfter(clock.instant());
  }

  /** Empty on the last page. */
  public String olderUrl() {
    String cursor = page.nextCursor();
    return cursor == null ? "" : viewer.query().with("cursor", cursor).toQuery();
  }

  private String words(SharedReport.FixedRange range, ZoneId zone) {
    if (range.equals(SharedReport.FixedRange.NONE)) {
      return "Any period";
    }
    if (range.range() != null) {
      return Preset.of(range.range()).words();
    }
    Range days = Range.parse(range.asQuery().with("zone", zone.getId()), clock.instant());
    return period.days(days.from(), days.to());
  }

  /**
   * Returns the address. If guests may choose the range, it still opens on the one that was shared.
   */
  private String share() {
    String lastDay = form.typed("expiresAt").strip();
    boolean anyRange = form.checked("anyRange");
    var terms =
        new SharedReport.Terms(
            form.typed("name"),
            anyRange ? SharedReport.FixedRange.NONE : period.asFixed(),
            viewer.zone(),
            form.checked("showTitles"),
            lastDay.isEmpty() ? null : Text.timeOrDay("expiresAt", lastDay, viewer.zone(), 1));
    SharedReports.Issued issued =
        isOfALink()
            ? reports.shareLink(viewer.actor(), viewer.linkAskedFor(search), terms)
            : reports.share(viewer.actor(), scope(), this::isChosen, terms);
    UrlEncoded opening =
        anyRange
            ? period.carriedIn(new UrlEncoded())
            : new UrlEncoded().with("interval", viewer.query().get("interval"));
    return issued.url() + opening.toQuery().replace('?', '&');
  }

  private boolean isChosen(Workspace workspace) {
    return form.all("workspace").contains(String.valueOf(workspace.id()));
  }

  private String reportQuery() {
    return viewer.query().with("cursor", "").toQuery();
  }

  private boolean isOfALink() {
    return !viewer.query().get("slug").isEmpty();
  }

  private Scope scope() {
    return Scope.parse(viewer.query(), domains);
  }
}
