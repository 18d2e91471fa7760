package shortlink.dashboard.links;

import jakarta.inject.Inject;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.access.TeamRole;
import shortlink.dashboard.web.LinkStatus;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.link.LinkEdit;
import shortlink.link.Links;
import shortlink.link.Takedowns;
import shortlink.link.model.Link;
import shortlink.link.search.LinkSearch;
import shortlink.platform.problem.Problem;
import shortlink.watch.TargetChecks;

/** A page about the link that the query names. Its heading can delete the link or bring it back. */
public abstract class OneLinkPage extends Page {
  @Inject LinkSearch search;
  @Inject Links links;

  @Inject Takedowns takedowns;
  @Inject TargetChecks checks;
  @Inject LinkStatus linkStatus;
  @Inject LinkWarnings warnings;

  private @Nullable Link link;
  private boolean isReplaced;

  @Override
  protected void admit() {
    link = search.getEvenIfDeleted(viewer.actor(), viewer.linkAskedFor(search));
    isReplaced =
        link.isDeleted()
            && !search.getEvenIfDeleted(viewer.actor(), link.name().asVisited()).isDeleted();
    if (form.isPending() && form.has("link") && form.number("link") != link.id()) {
      throw new Problem(
          409,
          "link-replaced",
          "Nothing was done: that link has been deleted, and a new one has its slug.");
    }
  }

  @Override
  protected void submit(String action) {
    viewer.actor().require(TeamRole.EDITOR, link().workspaceId());
    switch (action) {
      case "delete" -> {
        if (!link().isDeleted()) {
          links.delete(viewer.actor(), link().name(), null);
        }
        viewer.redirect(viewer.inWorkspace(""), Notice.deleted(link()));
      }
      case "undelete" -> {
        Link back = links.undelete(viewer.actor(), link().name());
        viewer.redirect(
            viewer.linkUrl("link", back),
            Notice.of("The link is back.", warnings.afterSaving(back)));
      }
      case "check" -> {
        Link checked = checks.checkNow(viewer.actor(), link().name());
        viewer.redirect(
            viewer.linkUrl("link", checked), Notice.of("Checked. " + linkStatus.health(checked)));
      }
      case "use-moved" ->
          stay(
              links.update(
                  viewer.actor(),
                  link().name(),
                  new LinkEdit().targetUrl(form.typed("movedTo")),
                  seenVersion()),
              "Saved. The link now leads to the new address.");
      case "ban" ->
          stay(
              takedowns.ban(viewer.actor(), link().name(), form.typed("reason")),
              isReplaced
                  ? "Banned, so that this deleted link cannot be restored."
                  : "Banned. Visitors are told that the link is no longer available.");
      case "lift-ban" -> {
        takedowns.liftBan(viewer.actor(), link().name());
        stay(link(), "The ban is lifted.");
      }
      case "erase" -> {
        takedowns.erase(viewer.actor(), link().name());
        viewer.redirect(
            viewer.inWorkspace(""), Notice.of("Erased /" + link().name().slug() + " for good."));
      }
      default -> throw unknown();
    }
  }

  private void stay(Link changed, String text) {
    viewer.redirect(viewer.linkUrl("edit", changed), Notice.of(text));
  }

  public Link link() {
    return Objects.requireNonNull(link);
  }

  /** The page of the newer link that has this deleted one's address, or empty. */
  public String successorUrl() {
    return isReplaced ? viewer.addressUrl("edit", link().name()) : "";
  }

  /** The version that the viewer had in front of them. */
  int seenVersion() {
    return Math.clamp(form.number("version"), 0, Integer.MAX_VALUE);
  }
}
