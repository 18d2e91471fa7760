package shortlink.dashboard.web;

import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import shortlink.platform.assets.Assets;
import shortlink.platform.problem.Problem;

/**
 * The filter in front of the home page and everything under {@code /admin}. It sets the security
 * headers and puts every request through {@code Access}, so that no page can forget either. It then
 * shows the page's view, or passes a download or an upload on to its servlet, which can inject
 * {@code Viewer}.
 */
public class DashboardFilter extends HttpFilter {
  private static final Logger LOG = Logger.getLogger(DashboardFilter.class.getName());

  private final Viewer viewer;
  private final Access access;
  private final Submission submission;
  private final Assets assets;

  @Inject
  DashboardFilter(Viewer viewer, Access access, Submission submission, Assets assets) {
    this.viewer = viewer;
    this.access = access;
    this.submission = submission;
    this.assets = assets;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String path = request.getServletPath() + Objects.toString(request.getPathInfo(), "");
    boolean home = path.isEmpty() || path.equals("/");
    if (!home && !(path + "/").startsWith("/admin/")) {
      chain.doFilter(request, response);
      return;
    }
    viewer.bind(request, response, path);
    protect(response);
    try {
      checkMethod(request);
      if (home) {
        access.admitHome();
        viewer.render("/public/home.xhtml");
      } else if (path.equals("/admin")) {
        viewer.redirect(viewer.url(""));
      } else {
        dashboard(path.substring("/admin/".length()), chain);
      }
    } catch (ServletException | RuntimeException failure) {
      fail(problemBehind(failure));
    } finally {
      submission.end();
    }
  }

  /**
   * Faces wraps whatever a page throws. A failure to read or write travels on, because the outer
   * filter knows whether it was only the client's socket.
   */
  private static Problem problemBehind(Exception failure) throws IOException {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Problem problem) {
        return problem;
      }
      if (cause instanceof IOException broken) {
        throw broken;
      }
    }
    LOG.log(Level.SEVERE, "A dashboard request failed.", failure);
    return Problem.internal();
  }

  private void checkMethod(HttpServletRequest request) {
    if (!List.of("GET", "HEAD", "POST").contains(request.getMethod())) {
      viewer.response().setHeader("Allow", "GET, HEAD, POST");
      throw new Problem(405, "method-not-allowed", "Open this page in a browser.");
    }
  }

  private void dashboard(String asked, FilterChain chain) throws IOException, ServletException {
    String page = access.admit(asked, isView(asked));
    if (viewer.isRedirected()) {
      return;
    }
    if (isView(page)) {
      viewer.render(view(page));
    } else if (viewer.request().getHttpServletMapping().getPattern().startsWith("/admin/")) {
      chain.doFilter(viewer.request(), viewer.response());
    } else {
      throw Problem.notFound("There is no such page.");
    }
  }

  private boolean isView(String page) throws IOException {
    return page.matches("[a-z-]*") && getServletContext().getResource(view(page)) != null;
  }

  private static String view(String page) {
    return "/pages/" + (page.isEmpty() ? "links" : page) + ".xhtml";
  }

  private void protect(HttpServletResponse response) {
    response.setHeader(
        "Content-Security-Policy",
        "default-src 'none'; script-src %1$s; style-src %1$s; img-src %1$s; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
            .formatted(assets.cspSources()));
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Referrer-Policy", "same-origin");
  }

  private void fail(Problem problem) throws IOException, ServletException {
    HttpServletResponse response = viewer.response();
    if (response.isCommitted()) {
      // Breaks the connection, so that half a download does not pass for a whole one.
      throw new IOException(problem.detail());
    }
    if (response.getContentType() != null) {
      response.reset();
      protect(response);
    }
    viewer.fail(problem);
    viewer.render("/public/problem.xhtml");
  }
}
