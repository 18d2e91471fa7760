package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.chart.Figures;
import shortlink.dashboard.chart.Period;
import shortlink.dashboard.chart.ScopeWords;
import shortlink.dashboard.web.Page;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.domain.Logo;
import shortlink.link.model.Link;
import shortlink.link.search.Scope;
import shortlink.platform.problem.Problem;
import shortlink.report.SharedReport;
import shortlink.report.SharedReports;
import shortlink.stats.Audience;
import shortlink.stats.Range;
import shortlink.stats.Reports;
import shortlink.stats.ScopeReport;
import shortlink.stats.Statistics;

/**
 * What a shared address shows. Of its query only the secret and the range count, or {@code logo},
 * which asks for that domain's logo in place of the page.
 */
@Named
@RequestScoped
public class SharedPage extends Page {
  @Inject SharedReports shared;
  @Inject Reports reports;
  @Inject Statistics statistics;
  @Inject Domains domains;
  @Inject Period period;

  private @Nullable Figures figures;
  private @Nullable Domain domain;
  private String subject = "";
  private String address = "";

  @Override
  protected void admit() {
    viewer.response().setHeader("X-Robots-Tag", "noindex, nofollow, noarchive");
    viewer.response().setHeader("Referrer-Policy", "no-referrer");
  }

  @Override
  protected void load() {
    SharedReports.Opened opened = shared.open(viewer.query().get("token"));
    if (viewer.query().has("logo")) {
      sendLogo(domains.named(viewer.query().get("logo")));
      return;
    }
    SharedReport report = opened.report();
    Range range = period.of(report.terms());
    Audience audience = report.terms().audience();
    Link link = opened.link();
    subject = ScopeWords.of(report);
    if (link == null) {
      ScopeReport whole = reports.of(opened.maker(), report.scope(), range, audience);
      figures = Figures.ofScope(whole, period, name -> "");
      domain = domainOf(report.scope(), whole);
      return;
    }
    figures = Figures.ofLink(statistics.ofLink(link, range, audience), period, link, audience);
    if (!statistics.isOpenToAll(link)) {
      subject = "One link";
      return;
    }
    domain = link.name().domain();
    String title = link.fields().title();
    if (report.terms().showTitles() && title != null) {
      address = subject;
      subject = title;
    }
  }

  /** The domain that the scope names, or else the one that all the listed links are on. */
  private static @Nullable Domain domainOf(Scope scope, ScopeReport whole) {
    List<Domain> listed =
        whole.links().stream().map(link -> link.name().domain()).distinct().toList();
    return listed.size() == 1 ? listed.getFirst() : scope.domain();
  }

  /** The policy allows no data URI, and a guest may open no other address of the dashboard. */
  private void sendLogo(Domain owner) {
    Logo logo = owner.branding().logo();
    if (logo == null) {
      throw Problem.notFound("This domain has no logo.");
    }
    viewer.response().setContentType("image/png");
    try {
      viewer.response().getOutputStream().write(logo.png());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    FacesContext.getCurrentInstance().responseComplete();
  }

  /** The name of the report's domain. */
  public String sender() {
    return Objects.requireNonNullElse(domain().branding().name(), domain().host());
  }

  /** Empty without a logo, and if the address does not work. */
  public String logoUrl() {
    return viewer.failure() != null || domain().branding().logo() == null
        ? ""
        : viewer.query().only(List.of("token")).with("logo", domain().host()).toQuery();
  }

  private Domain domain() {
    return Objects.requireNonNullElse(domain, domains.defaultDomain());
  }

  public String subject() {
    return subject;
  }

  /** Empty unless a link's title has taken its place as the subject. */
  public String address() {
    return address;
  }

  public Figures figures() {
    return Objects.requireNonNull(figures);
  }
}
