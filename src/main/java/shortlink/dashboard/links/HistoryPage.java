package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Viewer;
import shortlink.link.History;
import shortlink.link.model.Link;
import shortlink.platform.problem.Problem;

/** Who changed what about one link, and going back to an earlier version. */
@Named
@RequestScoped
public class HistoryPage extends OneLinkPage {
  @Inject HistoryEntries history;

  private List<HistoryEntries.Entry> entries = List.of();
  private @Nullable Restoration asked;

  @Override
  protected void submit(String action) {
    if (!action.equals("restore")) {
      super.submit(action);
      return;
    }
    int version = Math.clamp(form.number("restore"), 0, Integer.MAX_VALUE);
    Link restored;
    try {
      restored = links.restore(viewer.actor(), link().name(), version, seenVersion());
    } catch (Problem refusal) {
      throw refusal.status() == 412
          ? new Problem(
              412,
              refusal.code(),
              "Not restored: the link has changed since. This is what restoring would do now.")
          : refusal;
    }
    viewer.redirect(
        viewer.linkUrl("history", restored),
        Notice.of("Restored version " + version + ".", warnings.afterSaving(restored)));
  }

  @Override
  protected void load() {
    String restore = viewer.query().get("restore");
    if (restore.matches("\\d{1,9}")) {
      asked = Restoration.of(link(), Integer.parseInt(restore), history);
    }
    String before = viewer.query().get("before");
    entries =
        history.of(
            link(), before.matches("\\d{1,9}") ? Integer.parseInt(before) : Integer.MAX_VALUE);
  }

  public List<HistoryEntries.Entry> entries() {
    return entries;
  }

  /** What {@code ?restore=} asks about, or null. */
  public @Nullable Restoration asked() {
    return asked;
  }

  /** Empty on the last page. */
  public String olderUrl() {
    return entries.isEmpty() || History.isFirst(entries.getLast().action())
        ? ""
        : viewer.url("history")
            + Viewer.queryFor(link())
                .with("before", String.valueOf(entries.getLast().version()))
                .with("team", viewer.workspace())
                .toQuery();
  }
}
