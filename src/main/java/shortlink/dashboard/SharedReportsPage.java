package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import shortlink.access.Team;
import shortlink.dashboard.chart.ScopeWords;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Page;
import shortlink.domain.Domains;
import shortlink.link.LinkSearch;
import shortlink.link.Scope;
import shortlink.platform.CursorPage;
import shortlink.platform.Text;
import shortlink.report.SharedReport;
import shortlink.report.SharedReports;

/** Shares the link or the filters that the query names, and lists what has been shared. */
@Named
@RequestScoped
public class SharedReportsPage extends Page {
  @Inject SharedReports reports;
  @Inject LinkSearch search;
  @Inject Domains domains;
  @Inject Clock clock;

  private CursorPage<SharedReport> page = new CursorPage<>(List.of(), null);
  private String subject = "";

  @Override
  protected void submit(String action) {
    switch (action) {
      case "share" -> {
        // No redirect, so that the secret is in no cookie and no address.
        viewer.show(share().url());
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
    subject =
        isOfALink()
            ? Formats.bare(
                search
                    .getEvenIfDeleted(viewer.actor(), viewer.linkAskedFor(search))
                    .name()
                    .shortUrl())
            : ScopeWords.of(scope());
    page = reports.list(viewer.actor(), viewer.query().get("cursor"));
  }

  /** What the form would share. */
  public String subject() {
    return subject;
  }

  public String backUrl() {
    return viewer.url(isOfALink() ? "link" : "overview")
        + viewer.query().with("cursor", "").toQuery();
  }

  public List<SharedReport> reports() {
    return page.items();
  }

  public String subjectOf(SharedReport report) {
    return ScopeWords.of(report);
  }

  public boolean hasExpired(SharedReport report) {
    Instant end = report.expiresAt();
    return end != null && !end.isAfter(clock.instant());
  }

  /** Empty on the last page. */
  public String olderUrl() {
    String cursor = page.nextCursor();
    return cursor == null ? "" : viewer.query().with("cursor", cursor).toQuery();
  }

  private SharedReports.Issued share() {
    String lastDay = form.typed("expiresAt").strip();
    Instant end = lastDay.isEmpty() ? null : Text.timeOrDay("expiresAt", lastDay, viewer.zone(), 1);
    return isOfALink()
        ? reports.shareLink(viewer.actor(), viewer.linkAskedFor(search), viewer.zone(), end)
        : reports.share(viewer.actor(), scope(), viewer.zone(), end);
  }

  private boolean isOfALink() {
    return !viewer.query().get("slug").isEmpty();
  }

  /** "All links" would grow with every team that the viewer joins, so no filter means their own. */
  private Scope scope() {
    Scope asked = Scope.parse(viewer.query(), domains);
    return asked.equals(Scope.ALL) ? Scope.ofTeam(Team.OWN) : asked;
  }
}
