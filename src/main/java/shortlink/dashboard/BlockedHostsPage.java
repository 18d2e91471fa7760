package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import shortlink.abuse.BlockedHosts;
import shortlink.dashboard.web.AdminPage;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.LinkStatus;
import shortlink.dashboard.web.Notice;
import shortlink.domain.Domains;

/** The hosts that no link may lead to. */
@Named
@RequestScoped
public class BlockedHostsPage extends AdminPage {
  @Inject BlockedHosts blockedHosts;
  @Inject Domains domains;
  @Inject LinkStatus linkStatus;

  private List<BlockedHosts.Entry> all = List.of();

  @Override
  protected void submit(String action) {
    switch (action) {
      case "block" -> viewer.done(block(form.typed("host")));
      case "unblock" -> viewer.done(unblock(form.typed("blocked")));
      default -> throw unknown();
    }
  }

  private Notice block(String typed) {
    String host = blockedHosts.add(viewer.actor(), typed).host();
    long hit =
        domains.all().stream()
            .filter(
                domain ->
                    linkStatus.isBlocked(domain.rootUrl())
                        || linkStatus.isBlocked(domain.notFoundUrl())
                        || linkStatus.isBlocked(domain.settings().goneUrl()))
            .count();
    return Notice.of(
        "Blocked " + host + " and its subdomains.",
        hit == 0
            ? ""
            : "An address in the settings of "
                + Formats.count(hit, "domain")
                + " is on a blocked host, and is not used. See Domains.");
  }

  private Notice unblock(String host) {
    blockedHosts.remove(viewer.actor(), host);
    String parent = blockedHosts.entryFor(host);
    return parent == null
        ? Notice.of("Unblocked. Links to that host work again.")
        : Notice.of(
            "Removed " + host + " from the list.",
            "Links to it stay blocked, because " + parent + " is.");
  }

  @Override
  protected void load() {
    all = blockedHosts.list(viewer.actor());
  }

  public List<BlockedHosts.Entry> all() {
    return all;
  }
}
