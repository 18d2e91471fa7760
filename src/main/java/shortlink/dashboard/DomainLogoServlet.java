package shortlink.dashboard;

import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.MultipartConfig;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.codec.digest.DigestUtils;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Submission;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.domain.Logo;
import shortlink.link.DomainEdits;
import shortlink.platform.Problem;

/** Shows a domain's logo to the Domains page, and receives a new one from it. */
@WebServlet("/admin/domain-logo")
@MultipartConfig(
    maxRequestSize = DomainLogoServlet.MAX_REQUEST,
    fileSizeThreshold = DomainLogoServlet.MAX_REQUEST)
public class DomainLogoServlet extends HttpServlet {
  /** The file, and the lines that a browser puts around it. */
  static final int MAX_REQUEST = Logo.MAX_UPLOAD_BYTES + 4_096;

  private final Viewer viewer;
  private final Submission submission;
  private final Domains domains;
  private final DomainEdits edits;

  @Inject
  DomainLogoServlet(Viewer viewer, Submission submission, Domains domains, DomainEdits edits) {
    this.viewer = viewer;
    this.submission = submission;
    this.domains = domains;
    this.edits = edits;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Logo logo = chosen().branding().logo();
    if (logo == null) {
      throw Problem.notFound("This domain has no logo.");
    }
    response.setContentType("image/png");
    response.getOutputStream().write(logo.png());
  }

  /** A refusal redirects too, because Faces would try to read the same body again. */
  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Domain domain = chosen();
    Notice notice = Notice.of("Saved the logo of " + domain.host() + ".");
    try {
      Logo logo = uploaded(request);
      if (viewer.query().has(Submission.ID)
          && submission.repeats(DigestUtils.sha256Hex(logo.png()))) {
        return;
      }
      edits.setLogo(viewer.actor(), domain, logo);
    } catch (Problem refusal) {
      if (!"logo".equals(refusal.field())) {
        throw refusal;
      }
      notice = Notice.of("The logo was not changed.", refusal.detail());
    }
    viewer.redirect(viewer.urlWith("domains", "domain", domain.host()), notice);
  }

  private Domain chosen() {
    viewer.actor().requireAdmin();
    return domains.named(viewer.query().get("domain"));
  }

  private static Logo uploaded(HttpServletRequest request) throws IOException {
    if (request.getContentLengthLong() > MAX_REQUEST) {
      throw Logo.tooLarge();
    }
    Part part;
    try {
      part = request.getPart("logo");
    } catch (IOException | ServletException | IllegalStateException notAWholeForm) {
      throw Problem.invalid("logo", "The file did not arrive whole. Send it again.");
    }
    if (part == null || part.getSize() == 0) {
      throw Problem.invalid("logo", "Choose a file first.");
    }
    try (InputStream bytes = part.getInputStream()) {
      return Logo.from(bytes);
    } finally {
      part.delete();
    }
  }
}
