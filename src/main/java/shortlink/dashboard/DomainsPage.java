package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.HashMap;
import java.util.List;
import shortlink.dashboard.web.AdminPage;
import shortlink.dashboard.web.Drafts;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.LinkCount;
import shortlink.dashboard.web.Notice;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.domainadmin.DomainEdits;
import shortlink.link.search.LinkSearch;
import shortlink.platform.json.JsonInput;
import shortlink.platform.json.Records;

/** The short domains. The form adds one or, with {@code ?domain=}, edits that one. */
@Named
@RequestScoped
public class DomainsPage extends AdminPage {
  @Inject Domains domains;
  @Inject DomainEdits edits;
  @Inject LinkSearch search;
  @Inject Drafts drafts;

  private String linkCount = "";

  @Override
  protected void submit(String action) {
    switch (action) {
      case "add" ->
          backToTheList(
              "Added. "
                  + DomainEdits.warningOnAdding(
                      edits.add(viewer.actor(), form.typed("host"), changes())));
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
    if (editing()) {
      form.fill("rootUrl", chosen().rootUrl());
      form.fill("notFoundUrl", chosen().notFoundUrl());
      form.fill("goneUrl", chosen().settings().goneUrl());
      form.fill("teams", String.join(", ", edits.teamsOf(chosen())));
      form.fill("fallback", chosen().settings().fallback());
      form.fill("name", chosen().branding().name());
      form.fill("color", chosen().branding().color());
      form.fill("contact", chosen().branding().contact());
      Records.forEach(chosen().settings().appFiles(), form::fill);
      if (!chosen().isDefault()) {
        linkCount =
            LinkCount.of(search, viewer.actor(), domains, "domain", chosen().host()).toString();
      }
    } else if (!form.refused()) {
      form.replace("fallback", true);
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

  public boolean editing() {
    return !viewer.query().get("domain").isEmpty();
  }

  public Domain chosen() {
    return domains.named(viewer.query().get("domain"));
  }

  /** Only what the user changed. */
  private JsonInput changes() {
    var changes = new HashMap<String, Object>();
    for (String field : DomainEdits.FIELDS) {
      if (form.wasSent(field) && form.changed(field)) {
        changes.put(
            field,
            switch (field) {
              case "teams" -> Form.items(form.typed(field));
              case "fallback" -> form.checked(field);
              default -> form.typed(field);
            });
      }
    }
    if (!editing()) {
      // On the form for a new domain, a ticked box means the default, which depends on whether the
      // domain is reserved for teams.
      changes.remove("fallback", true);
    }
    return JsonInput.of(changes);
  }
}
