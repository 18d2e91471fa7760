package shortlink.dashboard.links;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import shortlink.dashboard.web.Viewer;
import shortlink.link.model.LinkName;
import shortlink.link.search.LinkSearch;
import shortlink.platform.http.UrlEncoded;
import shortlink.qr.QrImage;
import shortlink.qr.QrOptions;

/** A link's QR code, for its page to show and offer for download. */
@WebServlet("/admin/qr")
public class QrServlet extends HttpServlet {
  private final Viewer viewer;
  private final LinkSearch search;

  @Inject
  QrServlet(Viewer viewer, LinkSearch search) {
    this.viewer = viewer;
    this.search = search;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    UrlEncoded query = viewer.query();
    LinkName asked = viewer.linkAskedFor(search);
    LinkName address = search.get(viewer.actor(), asked).addressAt(asked);
    QrOptions options = QrOptions.parse(query);
    var image = new QrImage(address, options);
    // An SVG carries its logo as a data URI, which the pages' policy would block.
    response.setHeader(
        "Content-Security-Policy", "default-src 'none'; img-src data:; frame-ancestors 'none'");
    if (query.has("download")) {
      String file =
          address.slug().text().replaceAll("[/:*]", "-") + (options.png() ? ".png" : ".svg");
      response.setHeader(
          "Content-Disposition", "attachment; filename*=UTF-8''" + URLEncoder.encode(file, UTF_8));
    }
    response.setContentType(image.mediaType());
    response.getOutputStream().write(image.bytes());
  }
}
