package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import shortlink.access.Actor;
import shortlink.dashboard.web.Notice;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.AddressEdits;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.url.Slug;

/** A link's name and its aliases. */
@Named
@RequestScoped
public class AddressesPage extends OneLinkPage {
  @Inject AddressEdits edits;
  @Inject Domains domains;

  @Override
  protected void submit(String action) {
    Actor actor = viewer.actor();
    LinkName name = link().name();
    switch (action) {
      case "add-alias" ->
          done(
              edits.addAlias(actor, name, typed(), form.typed("label")),
              "Added the alias. It works at once.");
      case "rename-link" ->
          done(
              edits.rename(actor, name, typed()),
              "Renamed. The old address goes on working as an alias.");
      case "relabel" ->
          done(edits.relabel(actor, name, chosen(), form.typed("aliasLabel")), "Saved the label.");
      case "promote" ->
          done(
              edits.rename(actor, name, chosen()),
              "Renamed. The old address goes on working as an alias.");
      case "retire" ->
          done(
              edits.retire(actor, name, chosen()),
              "Retired /" + chosen().slug() + ". Add it again to bring it back.");
      default -> super.submit(action);
    }
  }

  private LinkName typed() {
    String host = form.typed("domain");
    return new LinkName(
        host.isEmpty() ? link().name().domain() : domains.named(host),
        Slug.chosen(form.typed("slug")));
  }

  private LinkName chosen() {
    return search.name(form.typed("aliasDomain"), form.typed("alias"));
  }

  private void done(Link changed, String text) {
    viewer.redirect(viewer.linkUrl("addresses", changed), Notice.of(text));
  }

  @Override
  protected void load() {
    if (!form.has("domain")) {
      form.replace("domain", link().name().domain().host());
    }
  }

  /** The domains that the link's workspace may use. */
  public List<String> hosts() {
    return domains.all().stream()
        .filter(domain -> viewer.admin() || domain.isOpenTo(link().ownership().teamId()))
        .map(Domain::host)
        .toList();
  }
}
