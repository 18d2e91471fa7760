package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.dashboard.web.AdminPage;
import shortlink.dashboard.web.Drafts;
import shortlink.dashboard.web.LinkCount;
import shortlink.dashboard.web.LinkStatus;
import shortlink.dashboard.web.Notice;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.domainadmin.DomainEdits;
import shortlink.link.search.LinkSearch;
import shortlink.platform.json.JsonInput;
import shortlink.platform.json.Records;
import shortlink.platform.postgres.Database;
import shortlink.url.TargetUrl;

/**
 * The short domains and the form that adds one or, with {@code ?domain=}, the settings of that one.
 */
@Named
@RequestScoped
public class DomainsPage extends AdminPage {
  @Inject Domains domains;
  @Inject DomainEdits edits;
  @Inject LinkSearch search;
  @Inject Drafts drafts;
  @Inject Database database;

  private String linkCount = "";
  private List<Team> teams = List.of();
  private List<String> ticked = List.of();

  @Override
  protected void submit(String action) {
    switch (action) {
      case "add" -> {
        Domain added = edits.add(viewer.actor(), form.typed("host"), JsonInput.of(Map.of()));
        viewer.redirect(url(added), Notice.of("Added. " + DomainEdits.warningOnAdding(added)));
      }
      case "save" -> {
        String saved = "Saved " + edits.update(viewer.actor(), chosen(), changes()).host() + ".";
        // The Upload button sends the file itself. Save sends only its name.
        if (form.typed("logo").isEmpty()) {
          backToTheList(saved);
        } else {
          viewer.done(
              Notice.of(
                  saved, "The logo was not changed. Choose the file again, and press Upload."));
        }
      }
      case "remove-logo" -> {
        String host = edits.setLogo(viewer.actor(), chosen(), null).host();
        drafts.keepUnsaved();
        viewer.done("Removed the logo of " + host + ".");
      }
      case "remove" -> {
        Domain domain = chosen();
        edits.remove(viewer.actor(), domain);
        backToTheList("Removed " + domain.host() + ".");
      }
      default -> throw unknown();
    }
  }

  private void backToTheList(String done) {
    viewer.redirect(viewer.url("domains"), Notice.of(done));
  }

  @Override
  protected void load() {
    teams = database.transaction(sql -> Team.of(sql, viewer.actor(), TeamRole.VIEWER));
    if (editing()) {
      form.fill("rootUrl", chosen().rootUrl());
      form.fill("notFoundUrl", chosen().notFoundUrl());
      form.fill("goneUrl", chosen().settings().goneUrl());
      form.drawWith("teams", String.join("\n", reservedFor(chosen())));
      ticked = teamsChanged() ? form.all("teams") : reservedFor(chosen());
      form.fill("fallback", chosen().settings().fallback());
      form.fill("name", chosen().branding().name());
      form.fill("color", chosen().branding().color());
      form.fill("contact", chosen().branding().contact());
      Records.forEach(chosen().settings().appFiles(), form::fill);
      if (!chosen().isDefault()) {
        linkCount =
            LinkCount.of(search, viewer.actor(), domains, "domain", chosen().host()).toString();
      }
    }
  }

  /** The links on the chosen domain, in words. */
  public String linkCount() {
    return linkCount;
  }

  /** Where the chosen domain's logo is shown from, and uploaded to. */
  public String logoUrl() {
    return viewer.urlWith("domain-logo", "domain", chosen().host());
  }

  public List<Domain> all() {
    return domains.all();
  }

  public String url(Domain domain) {
    return viewer.urlWith("domains", "domain", domain.host());
  }

  public List<Team> teams() {
    return teams;
  }

  /** The names of the teams that the domain is reserved for. */
  public List<String> reservedFor(Domain domain) {
    return teams.stream()
        .filter(team -> domain.settings().teamIds().contains(team.id()))
        .map(Team::name)
        .toList();
  }

  public boolean isTicked(Team team) {
    return ticked.contains(team.name());
  }

  /** Where visitors go who reach no link, for each case that the domain has a URL for. */
  public String redirects(Domain domain) {
    return redirect("Its root leads", domain.rootUrl())
        + redirect("Unknown slugs lead", domain.notFoundUrl())
        + redirect("Ended links lead", domain.settings().goneUrl());
  }

  private static String redirect(String start, @Nullable TargetUrl target) {
    return target == null ? "" : start + " to " + LinkStatus.inOneLine(List.of(target)) + ". ";
  }

  public boolean editing() {
    return !viewer.query().get("domain").isEmpty();
  }

  public Domain chosen() {
    return domains.named(viewer.query().get("domain"));
  }

  private boolean teamsChanged() {
    return form.wasSent("teams") && form.differs("teams", String.join("\n", form.all("teams")));
  }

  /** Only what the user changed. */
  private JsonInput changes() {
    var changes = new HashMap<String, Object>();
    for (String field : DomainEdits.FIELDS) {
      if (field.equals("teams") ? teamsChanged() : form.wasSent(field) && form.changed(field)) {
        changes.put(
            field,
            switch (field) {
              case "teams" -> form.all(field);
              case "fallback" -> form.checked(field);
              default -> form.typed(field);
            });
      }
    }
    return JsonInput.of(changes);
  }
}
