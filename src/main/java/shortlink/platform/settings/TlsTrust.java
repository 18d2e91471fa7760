package shortlink.platform.settings;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.CannotStart;

/**
 * The certificate authorities that this machine trusts: the JDK's, the system's, and those in a
 * trust store named on the command line. Java's default context cannot be used, because Payara
 * Micro points it at an old trust store of its own.
 */
public final class TlsTrust {
  /** Debian and Ubuntu, Red Hat, SUSE, and Alpine and macOS. */
  private static final List<String> SYSTEM_BUNDLES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem",
          "/etc/ssl/cert.pem");

  private TlsTrust() {}

  public static SSLContext ofThisMachine() {
    // Payara may have overwritten the system properties, but not the arguments that set them.
    return of(
        System.getenv("SSL_CERT_FILE"), ManagementFactory.getRuntimeMXBean().getInputArguments());
  }

  /** {@code bundle} is a PEM file that takes the place of the system's. */
  public static SSLContext of(@Nullable String bundle, List<String> javaOptions) {
    var authorities = new ArrayList<Certificate>();
    Path jdk = Path.of(System.getProperty("java.home"), "lib", "security", "cacerts");
    if (Files.isReadable(jdk)) {
      authorities.addAll(inKeyStore(jdk, null));
    }
    systemBundle(bundle).ifPresent(file -> authorities.addAll(inBundle(file)));
    String password = option(javaOptions, "javax.net.ssl.trustStorePassword").orElse(null);
    option(javaOptions, "javax.net.ssl.trustStore")
        .ifPresent(file -> authorities.addAll(inKeyStore(Path.of(file), password)));
    return trusting(authorities);
  }

  private static Optional<Path> systemBundle(@Nullable String named) {
    if (named != null && !named.isEmpty()) {
      return Optional.of(Path.of(named));
    }
    return SYSTEM_BUNDLES.stream().map(Path::of).filter(Files::isReadable).findFirst();
  }

  /** The last one given wins, as it does for Java. */
  private static Optional<String> option(List<String> javaOptions, String property) {
    String prefix = "-D" + property + "=";
    return javaOptions.reversed().stream()
        .filter(option -> option.startsWith(prefix))
        .map(option -> option.substring(prefix.length()))
        .findFirst();
  }

  private static List<Certificate> inBundle(Path file) {
    try (InputStream pem = Files.newInputStream(file)) {
      return List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(pem));
    } catch (IOException | GeneralSecurityException e) {
      throw new CannotStart(
          "The certificates in " + file + " cannot be read. Set SSL_CERT_FILE to a PEM file.");
    }
  }

  private static List<Certificate> inKeyStore(Path file, @Nullable String password) {
    try {
      KeyStore store =
          KeyStore.getInstance(file.toFile(), password == null ? null : password.toCharArray());
      var certificates = new ArrayList<Certificate>();
      for (String alias : Collections.list(store.aliases())) {
        Stream.ofNullable(store.getCertificate(alias)).forEach(certificates::add);
      }
      return certificates;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new CannotStart(
          "The trust store "
              + file
              + " cannot be read. Check javax.net.ssl.trustStore and its password.");
    }
  }

  private static SSLContext trusting(List<Certificate> authorities) {
    try {
      KeyStore all = KeyStore.getInstance(KeyStore.getDefaultType());
      all.load(null, null);
      for (Certificate authority : authorities) {
        all.setCertificateEntry(String.valueOf(all.size()), authority);
      }
      var managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      managers.init(all);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, managers.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
