package shortlink.platform.assets;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves {@link Assets}, and the two files that clients ask for by a fixed name. */
@WebServlet({"/assets/*", "/favicon.ico", "/robots.txt"})
public class AssetServlet extends HttpServlet {
  private static final String FOR_EVER = "public, max-age=31536000, immutable";
  private static final String FOR_A_DAY = "public, max-age=86400";
  private static final String NEVER = "no-store";
  private static final Pattern FINGERPRINTED = Pattern.compile("/([0-9a-f]{16})/(.+)");
  private static final Pattern GZIP =
      Pattern.compile("(?i)(?:^|,)\\s*gzip\\s*(?:$|,|;\\s*q=(?:1|0\\.0*[1-9]))");

  private final Assets assets;

  @Inject
  AssetServlet(Assets assets) {
    this.assets = assets;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.setHeader("Cache-Control", NEVER);
    if (!request.getMethod().equals("GET") && !request.getMethod().equals("HEAD")) {
      response.setHeader("Allow", "GET, HEAD");
      response.setStatus(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
      return;
    }
    Matcher path = FINGERPRINTED.matcher(Objects.toString(request.getPathInfo(), ""));
    boolean fingerprinted = path.matches();
    String name = fingerprinted ? path.group(2) : request.getServletPath().substring(1);
    Asset asset = assets.find(name).orElse(null);
    if (asset == null) {
      response.setStatus(HttpServletResponse.SC_NOT_FOUND);
      return;
    }
    // A page from another release asks for another fingerprint. This release's file serves it
    // better than none, but no cache may keep it under that name.
    if (!fingerprinted) {
      response.setHeader("Cache-Control", FOR_A_DAY);
    } else if (path.group(1).equals(asset.fingerprint)) {
      response.setHeader("Cache-Control", FOR_EVER);
    }
    send(asset, request, response);
  }

  private static void send(Asset asset, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String tag = "\"" + asset.fingerprint + "\"";
    response.setHeader("ETag", "W/" + tag);
    response.setHeader("Vary", "Accept-Encoding");
    // Any origin, because links have many domains and a CDN keeps one copy for all of them.
    response.setHeader("Access-Control-Allow-Origin", "*");
    response.setHeader("Cross-Origin-Resource-Policy", "cross-origin");
    response.setHeader("X-Content-Type-Options", "nosniff");
    if (Objects.toString(request.getHeader("If-None-Match"), "").contains(tag)) {
      response.setStatus(HttpServletResponse.SC_NOT_MODIFIED);
      return;
    }
    boolean gzip =
        asset.gzipped.length < asset.plain.length
            && GZIP.matcher(Objects.toString(request.getHeader("Accept-Encoding"), "")).find();
    if (gzip) {
      response.setHeader("Content-Encoding", "gzip");
    }
    byte[] body = gzip ? asset.gzipped : asset.plain;
    response.setContentType(asset.type);
    response.setContentLength(body.length);
    response.getOutputStream().write(body);
  }
}
