package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Viewer;
import shortlink.link.model.Link;
import shortlink.platform.problem.Problem;

/** Editing one link. The form carries the version it was drawn from, so no edit silently wins. */
@Named
@RequestScoped
public class EditPage extends OneLinkPage {
  @Inject LinkForm linkForm;
  @Inject HistoryEntries history;

  private List<HistoryEntries.Entry> missed = List.of();

  @Override
  protected void submit(String action) {
    if (!action.equals("save")) {
      super.submit(action);
      return;
    }
    int seen = seenVersion();
    Link saved;
    try {
      saved = links.update(viewer.actor(), link().name(), linkForm.toEdit(link().policy()), seen);
    } catch (Problem refusal) {
      throw refusal.status() == 412 ? conflict(seen) : refusal;
    }
    // A manager who moves a colleague's link out of the team no longer sees it.
    boolean visible = viewer.actor().sees(saved.workspaceId());
    viewer.redirect(
        visible ? viewer.linkUrl("edit", saved) : viewer.inWorkspace(""),
        visible
            ? Notice.of("Saved.", warning(saved))
            : Notice.of("Saved. The link is now among " + saved.ownerName() + "’s own."));
  }

  private String warning(Link saved) {
    boolean unreached = form.changed("targetUrl") && !saved.policy().split().isEmpty();
    return (warnings.afterSaving(saved)
            + (unreached ? " No visitor gets the new target while the link has a split." : ""))
        .strip();
  }

  @Override
  protected void load() {
    if (!form.has("version")) {
      form.replace("version", link().version());
    }
    linkForm.fill(link());
  }

  public String codeUrl() {
    return viewer.url("qr") + Viewer.queryFor(link().name()).with("countScans", "true").toQuery();
  }

  /** The changes that a refused save did not know of. */
  public List<HistoryEntries.Entry> missed() {
    return missed;
  }

  /**
   * Shows the other user's changes and moves the form to their version, so that a second save goes
   * through.
   */
  private Problem conflict(int seen) {
    List<HistoryEntries.Entry> latest = history.of(link(), Integer.MAX_VALUE);
    missed = latest.stream().filter(entry -> entry.version() > seen).toList();
    form.replace("version", latest.getFirst().version());
    return new Problem(
        412,
        "version-conflict",
        "Not saved: this link was changed while you were editing it. Save again to make your changes on top of those.");
  }
}
