package shortlink.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate for 127.0.0.1, as PEM files and as a context that trusts it. */
public record Certificate(Path chain, Path key, SSLContext trust) {
  public static final Certificate LOOPBACK = Fixtures.io(Certificate::generate);

  public static SSLContext trusting(KeyStore store) throws GeneralSecurityException {
    var trusted = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trusted.init(store);
    SSLContext trust = SSLContext.getInstance("TLS");
    trust.init(null, trusted.getTrustManagers(), null);
    return trust;
  }

  private static Certificate generate() throws Exception {
    Path folder = Fixtures.folder();
    Path file = folder.resolve("test.p12");
    String password = Fixtures.unique("store");
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-alias", "test", "-validity", "2"));
    command.addAll(List.of("-dname", "CN=test", "-ext", "san=ip:127.0.0.1"));
    command.addAll(List.of("-keystore", file.toString(), "-storepass", password));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    assertThat(keytool.waitFor()).as(output).isZero();

    KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
    byte[] chain = store.getCertificate("test").getEncoded();
    byte[] key = store.getKey("test", password.toCharArray()).getEncoded();
    return new Certificate(
        Files.writeString(folder.resolve("chain.pem"), pem("CERTIFICATE", chain)),
        Files.writeString(folder.resolve("key.pem"), pem("PRIVATE KEY", key)),
        trusting(store));
  }

  private static String pem(String label, byte[] content) {
    String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
    return "-----BEGIN " + label + "-----\n" + lines + "\n-----END " + label + "-----\n";
  }
}
