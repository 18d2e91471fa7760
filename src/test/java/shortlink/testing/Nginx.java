package shortlink.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import shortlink.launcher.Child;
import shortlink.launcher.Programs;

/** The machine's own nginx on 127.0.0.1, with all its files in a folder of its own. */
public final class Nginx implements Proxy {
  private static final String MAIN =
      """
      daemon off;
      pid nginx.pid;
      error_log stderr warn;
      events { worker_connections 1024; }
      http {
        access_log off;
        client_body_temp_path body;
        proxy_temp_path proxy;
        fastcgi_temp_path fastcgi;
        uwsgi_temp_path uwsgi;
        scgi_temp_path scgi;
        include site.conf;
      }
      """;

  public final Path home = Fixtures.folder();
  public final int port = Fixtures.io(Programs::freePort);

  private final int plainPort = Fixtures.io(Programs::freePort);
  private final Server server = new Server(this::launch);
  private String site = "";

  /** {@code site} is the content of the {@code http} block, and must listen on {@link #port}. */
  public Nginx serving(String newSite) {
    site = newSite;
    return this;
  }

  /** {@code deploy/nginx.conf} with what an operator changes in it: addresses and certificate. */
  public Nginx inFrontOf(int... nodePorts) {
    serving(Fixtures.io(() -> Files.readString(Node.PROJECT.resolve("deploy/nginx.conf"))));
    if (nodePorts.length == 1) {
      with("server 127.0.0.1:8081 ", "# ").with("server 127.0.0.1:8080 backup", "#");
    } else {
      with("127.0.0.1:8081 ", "127.0.0.1:" + nodePorts[1] + " ");
    }
    return with("127.0.0.1:8080 ", "127.0.0.1:" + nodePorts[0] + " ")
        .with("listen 80;", "listen 127.0.0.1:" + plainPort + ";")
        .with("listen 443 ", "listen 127.0.0.1:" + port + " ")
        .with("/var/log/nginx/shortlink-faults.log", "nginx.log")
        .with("listen [::]", "# listen [::]")
        .with("/etc/letsencrypt/live/sho.rt/fullchain.pem", quoted(Certificate.LOOPBACK.chain()))
        .with("/etc/letsencrypt/live/sho.rt/privkey.pem", quoted(Certificate.LOOPBACK.key()));
  }

  @Override
  public Nginx with(String text, String replacement) {
    assertThat(site).contains(text);
    return serving(site.replace(text, replacement));
  }

  @Override
  public Nginx start() {
    server.close();
    assertThat(server.start().child().awaitWhileRunning(() -> Programs.isListening(port)))
        .as(this::log)
        .isTrue();
    return this;
  }

  @Override
  public String address() {
    return "https://127.0.0.1:" + port;
  }

  @Override
  public String plainAddress() {
    return "http://127.0.0.1:" + plainPort;
  }

  @Override
  public String log() {
    return Fixtures.io(() -> Files.readString(home.resolve("nginx.log")));
  }

  @Override
  public void close() {
    server.close();
  }

  private Child launch() throws IOException {
    // Root's workers would otherwise run as an account that cannot enter the folder.
    String user = System.getProperty("user.name").equals("root") ? "user root;\n" : "";
    Files.writeString(home.resolve("nginx.conf"), user + MAIN);
    Files.writeString(home.resolve("site.conf"), site);
    Path log = Files.writeString(home.resolve("nginx.log"), "");
    ProcessBuilder nginx =
        new ProcessBuilder(
                Programs.require("nginx").toString(), "-p", home + "/", "-c", "nginx.conf")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    return Child.start(nginx, home.resolve("child.pid"), "TERM");
  }

  private static String quoted(Path file) {
    return "\"" + file + "\"";
  }
}
