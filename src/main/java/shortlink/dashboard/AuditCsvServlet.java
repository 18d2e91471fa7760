package shortlink.dashboard;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import shortlink.audit.AuditLog;
import shortlink.dashboard.web.Viewer;
import shortlink.export.AuditExport;
import shortlink.export.Download;

/** The entries that the audit page's filters find, as CSV. */
@WebServlet("/admin/audit.csv")
public class AuditCsvServlet extends HttpServlet {
  private final Viewer viewer;
  private final AuditExport export;

  @Inject
  AuditCsvServlet(Viewer viewer, AuditExport export) {
    this.viewer = viewer;
    this.export = export;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Download download =
        export.of(viewer.actor(), new AuditLog.Filter(viewer.query()::get, viewer.zone()));
    response.setContentType(Download.CONTENT_TYPE);
    response.setHeader("Content-Disposition", download.disposition());
    download.body().writeTo(response.getOutputStream());
  }
}
