package shortlink.platform.assets;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import jakarta.servlet.ServletContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.BaseUrl;

/**
 * The files under {@code webapp/assets}, each at an address that changes with its content. A view
 * writes {@code #{assets.url('base.css')}}.
 */
@Named
@Singleton
public class Assets {
  private static final String FOLDER = "/assets/";

  private final Optional<BaseUrl> cdn;
  private final Map<String, Asset> files = new ConcurrentHashMap<>();
  private volatile String contextPath = "";

  @Inject
  public Assets(Settings settings) {
    cdn = settings.cdnUrl;
  }

  /** Where a browser gets that file: on the CDN if there is one, otherwise a path on this host. */
  public String url(String name) {
    Asset asset =
        find(name).orElseThrow(() -> new IllegalArgumentException("No such asset: " + name));
    String host = cdn.map(BaseUrl::toString).orElse("");
    return host + contextPath + FOLDER + asset.fingerprint + "/" + name;
  }

  /** What a Content-Security-Policy must allow for assets: {@code 'self'}, and the CDN's origin. */
  public String cspSources() {
    return "'self'" + cdn.map(url -> " " + url.origin()).orElse("");
  }

  Optional<Asset> find(String name) {
    return Optional.ofNullable(files.get(name));
  }

  void load(@Observes @Initialized(ApplicationScoped.class) ServletContext context)
      throws IOException {
    contextPath = context.getContextPath();
    for (String path : context.getResourcePaths(FOLDER)) {
      try (InputStream content = context.getResourceAsStream(path)) {
        String type = Objects.toString(context.getMimeType(path), "application/octet-stream");
        files.put(path.substring(FOLDER.length()), new Asset(type, content.readAllBytes()));
      }
    }
  }
}
