package shortlink.dashboard.web;

import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import shortlink.platform.problem.Problem;

/**
 * The bean behind one view, which calls {@link #open} as its view action. A POST that succeeds
 * redirects; one that is refused shows the page again with what was typed.
 */
public abstract class Page {
  @Inject protected Viewer viewer;
  @Inject protected Form form;

  public void open() {
    try {
      admit();
      if (form.isPending()) {
        act();
      }
      if (!viewer.isRedirected()) {
        load();
      }
    } catch (Problem problem) {
      viewer.fail(problem);
    }
    if (viewer.isRedirected()) {
      FacesContext.getCurrentInstance().responseComplete();
    }
  }

  /** Refuses a viewer who may not use the page, and finds what it is about. */
  protected void admit() {}

  /** Does what {@link Form#action} names. A {@link Problem} is shown beside its field. */
  protected void submit(String action) {
    throw unknown();
  }

  /** Reads all that the view shows, so that nothing fails half-way through rendering. */
  protected abstract void load();

  public static Problem unknown() {
    return new Problem(400, "bad-request", "This page has no such action. Reload it.");
  }

  private void act() {
    try {
      submit(form.action());
    } catch (Problem refusal) {
      form.refuse(refusal);
      viewer.answerWith(refusal);
    }
  }
}
