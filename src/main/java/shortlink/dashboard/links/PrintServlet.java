package shortlink.dashboard.links;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import shortlink.dashboard.web.ListQuery;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Domains;
import shortlink.export.Download;
import shortlink.platform.assets.Assets;
import shortlink.platform.http.UrlEncoded;
import shortlink.print.CodeArchive;
import shortlink.print.LabelSheet;
import shortlink.print.PrintPack;
import shortlink.print.PrintPacks;
import shortlink.print.SheetLayout;
import shortlink.qr.QrOptions;

/** What the print page makes: the sheet of labels, or the ZIP of codes. */
@WebServlet({"/admin/labels", "/admin/qr.zip"})
public class PrintServlet extends HttpServlet {
  private static final String POLICY = "Content-Security-Policy";

  private final Viewer viewer;
  private final PrintPacks packs;
  private final Domains domains;
  private final Assets assets;

  @Inject
  PrintServlet(Viewer viewer, PrintPacks packs, Domains domains, Assets assets) {
    this.viewer = viewer;
    this.packs = packs;
    this.domains = domains;
    this.assets = assets;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    UrlEncoded query = viewer.query();
    QrOptions options = QrOptions.parse(query);
    SheetLayout layout = SheetLayout.parse(query, options.caption());
    PrintPack pack =
        packs.start(
            viewer.actor(),
            ListQuery.parse(viewer, domains),
            query.get("aliases").equals("true"),
            options);
    if (request.getServletPath().equals("/admin/labels")) {
      send(new LabelSheet(pack, layout), response);
      return;
    }
    Download archive = CodeArchive.of(pack);
    response.setContentType(archive.contentType());
    response.setHeader("Content-Disposition", archive.disposition());
    archive.body().writeTo(response.getOutputStream());
  }

  /**
   * The style holds the user's measures, so the policy allows it by its hash. The logo is a data
   * URI.
   */
  private void send(LabelSheet sheet, HttpServletResponse response) throws IOException {
    String hash = Base64.getEncoder().encodeToString(DigestUtils.sha256(sheet.style()));
    response.setHeader(
        POLICY,
        response
            .getHeader(POLICY)
            .replace("style-src ", "style-src 'sha256-" + hash + "' ")
            .replace("img-src ", "img-src data: "));
    response.setContentType("text/html;charset=UTF-8");
    var html =
        new BufferedWriter(new OutputStreamWriter(response.getOutputStream(), UTF_8), 64 * 1024);
    sheet.write(html, viewer.url("print") + viewer.query().toQuery(), assets.url("report.js"));
    html.flush();
  }
}
