package shortlink.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import shortlink.domain.AppFiles;
import shortlink.domain.Domains;

/** Serves the {@link AppFiles} of the domain that is asked for, from memory. */
@WebServlet({AppFilesServlet.APPLE, "/.well-known/assetlinks.json"})
public class AppFilesServlet extends HttpServlet {
  static final String APPLE = "/.well-known/apple-app-site-association";

  @Inject Domains domains;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    AppFiles files = domains.forRequest(request.getServerName()).settings().appFiles();
    String file =
        request.getServletPath().equals(APPLE)
            ? files.appleAppSiteAssociation()
            : files.assetLinks();
    response.setHeader("Cache-Control", "no-store");
    if (file == null) {
      response.setStatus(HttpServletResponse.SC_NOT_FOUND);
    } else {
      response.setContentType("application/json");
      response.setHeader("X-Content-Type-Options", "nosniff");
      response.getOutputStream().write(file.getBytes(UTF_8));
    }
  }
}
