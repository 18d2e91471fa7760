package shortlink.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.net.URLEncoder;
import java.util.Collection;
import java.util.StringJoiner;
import org.apache.commons.codec.digest.DigestUtils;
import shortlink.dashboard.web.Drafts;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Submission;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.domain.Logo;
import shortlink.domainadmin.DomainEdits;
import shortlink.platform.problem.Problem;

/** Shows a domain's logo to the Domains page, and receives a new one from it. */
@WebServlet("/admin/domain-logo")
@MultipartConfig(
    maxRequestSize = DomainLogoServlet.MAX_REQUEST,
    fileSizeThreshold = DomainLogoServlet.MAX_REQUEST)
public class DomainLogoServlet extends HttpServlet {
  /** The file, and the form's other fields. */
  static final int MAX_REQUEST = Logo.MAX_UPLOAD_BYTES + Drafts.MAX_BYTES;

  private final Viewer viewer;
  private final Submission submission;
  private final Drafts drafts;
  private final Domains domains;
  private final DomainEdits edits;

  @Inject
  DomainLogoServlet(
      Viewer viewer, Submission submission, Drafts drafts, Domains domains, DomainEdits edits) {
    this.drafts = drafts;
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

  /** Also keeps what was typed into the form's other fields, for the page that follows. */
  private Logo uploaded(HttpServletRequest request) throws IOException {
    if (request.getContentLengthLong() > MAX_REQUEST) {
      throw Logo.tooLarge();
    }
    Part part;
    try {
      part = request.getPart("logo");
      drafts.keepUnsaved(textFields(request.getParts()));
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

  /** As a plain form would send them. */
  private static String textFields(Collection<Part> parts) throws IOException {
    var body = new StringJoiner("&");
    for (Part part : parts) {
      if (part.getSubmittedFileName() == null) {
        try (InputStream bytes = part.getInputStream()) {
          body.add(
              URLEncoder.encode(part.getName(), UTF_8)
                  + "="
                  + URLEncoder.encode(new String(bytes.readAllBytes(), UTF_8), UTF_8));
        }
      }
    }
    return body.toString();
  }
}
