package shortlink.redirect;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import shortlink.domain.Domains;

/**
 * Tells a proxy whether to get a certificate for {@code ?domain=}. Caddy asks even before it loads
 * one that it has stored, so the answer needs no key and no store.
 */
@WebServlet("/.well-known/shortlink")
public class OwnHostServlet extends HttpServlet {
  @Inject Domains domains;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response) {
    String host = request.getParameter("domain");
    response.setHeader("Cache-Control", "no-store");
    response.setStatus(
        host != null && domains.isOwnHost(host)
            ? HttpServletResponse.SC_OK
            : HttpServletResponse.SC_NOT_FOUND);
  }
}
