package shortlink.click;

import com.maxmind.db.CHMCache;
import com.maxmind.db.Reader;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.ClientAddress;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.problem.CannotStart;
import shortlink.platform.settings.Settings;

/** A visitor's country, from a trusted proxy's header or an MMDB file. */
@Singleton
public class Countries {
  private final ClientAddress clients;
  private final @Nullable String header;
  private volatile @Nullable Reader file;

  @Inject
  Countries(Settings settings, ClientAddress clients) {
    this.clients = clients;
    this.header = settings.countryHeader.orElse(null);
  }

  /** Two capital letters, or "unknown". */
  public String of(HttpServletRequest request) {
    boolean trusted = clients.isFromTrustedProxy(request);
    String country = code(trusted && header != null ? request.getHeader(header) : null);
    Reader reader = file;
    return reader != null && country.equals(ClickDetails.UNKNOWN)
        ? lookUp(reader, clients.of(request).toInetAddress())
        : country;
  }

  void open(@Observes @Priority(10) NodeStarted started, Settings settings) {
    settings.geoipFile.ifPresent(path -> file = read(path));
  }

  /** Into memory, because overwriting a mapped file, as an update would, crashes its reader. */
  static Reader read(Path path) {
    try {
      return new Reader(path.toFile(), Reader.FileMode.MEMORY, new CHMCache());
    } catch (IOException | RuntimeException e) {
      throw new CannotStart("SHORTLINK_GEOIP_FILE must be the path of a readable MMDB file.");
    }
  }

  /** MaxMind and DB-IP write {@code country.iso_code}; others write {@code country_code}. */
  static String lookUp(Reader reader, InetAddress address) {
    try {
      Map<?, ?> record = reader.get(address, Map.class);
      if (record == null) {
        return ClickDetails.UNKNOWN;
      }
      return code(
          record.get("country") instanceof Map<?, ?> country
              ? country.get("iso_code")
              : record.get("country_code"));
    } catch (IOException | RuntimeException damaged) {
      return ClickDetails.UNKNOWN;
    }
  }

  /** CDNs send XX or ZZ when they do not know. */
  private static String code(@Nullable Object value) {
    if (value instanceof String text && text.length() == 2) {
      String code = text.toUpperCase(Locale.ROOT);
      if (code.chars().allMatch(c -> c >= 'A' && c <= 'Z')
          && !code.equals("XX")
          && !code.equals("ZZ")) {
        return code;
      }
    }
    return ClickDetails.UNKNOWN;
  }
}
