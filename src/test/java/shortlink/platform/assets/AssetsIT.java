package shortlink.platform.assets;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;

class AssetsIT extends ServiceTest {
  private static final Path FOLDER = Path.of("webapp/assets");
  private static final Path SCRIPT = FOLDER.resolve("captcha.js");

  @Test
  void everyAssetIsImmutableUnderTheHashOfItsContent() throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(FOLDER)) {
      files = all.filter(Files::isRegularFile).toList();
    }
    assertThat(files).contains(SCRIPT);
    for (Path file : files) {
      Reply reply = admin.visit(address(file)).expect(200);
      assertThat(reply.response().body()).isEqualTo(Files.readAllBytes(file));
      assertThat(reply.header("Cache-Control")).isEqualTo("public, max-age=31536000, immutable");
      assertThat(reply.header("Content-Type")).as("%s", file).doesNotContain("octet-stream");
      assertThat(reply.header("Access-Control-Allow-Origin")).isEqualTo("*");
      assertThat(reply.header("Set-Cookie")).isNull();
    }
  }

  @Test
  void assetsAreCompressedForClientsThatAcceptIt() throws IOException {
    Reply reply = admin.visit(address(SCRIPT), "Accept-Encoding", "br, gzip;q=0.5").expect(200);
    assertThat(reply.header("Content-Encoding")).isEqualTo("gzip");
    assertThat(reply.header("Vary")).isEqualTo("Accept-Encoding");
    assertThat(new GZIPInputStream(new ByteArrayInputStream(reply.response().body())))
        .hasBinaryContent(Files.readAllBytes(SCRIPT));

    assertThat(admin.visit(address(SCRIPT), "Accept-Encoding", "gzip;q=0").text())
        .isEqualTo(Files.readString(SCRIPT));
  }

  @Test
  void anotherReleasesFingerprintIsServedButNeverCached() {
    Reply reply = admin.visit("assets/0123456789abcdef/captcha.js").expect(200);
    assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
  }

  @Test
  void nothingElseIsServedUnderAssets() {
    for (String path :
        List.of(
            "assets/",
            "assets/captcha.js",
            "assets/0123456789abcdef/missing.js",
            "assets/0123456789abcdef/WEB-INF/web.xml")) {
      assertThat(admin.visit(path).expect(404).header("Cache-Control")).isEqualTo("no-store");
    }
    admin.send("POST", "/robots.txt", new byte[0]).expect(405);
  }

  @Test
  void faviconAndRobotsAreCachedForADayAndThenRevalidated() {
    for (String name : List.of("favicon.ico", "robots.txt")) {
      Reply reply = admin.visit(name).expect(200);
      assertThat(reply.header("Cache-Control")).isEqualTo("public, max-age=86400");
      admin.visit(name, "If-None-Match", reply.header("ETag")).expect(304);
      assertThat(admin.send("HEAD", "/" + name, new byte[0]).expect(200).header("Content-Length"))
          .isEqualTo(String.valueOf(reply.response().body().length));
    }
  }

  @Test
  void assetsAreServedUnderAContextPath() throws IOException {
    Reply reply = Shared.secondNode().admin().visit(address(SCRIPT)).expect(200);
    assertThat(reply.header("Cache-Control")).endsWith("immutable");
  }

  private static String address(Path file) throws IOException {
    String hash = DigestUtils.sha256Hex(Files.readAllBytes(file));
    return "assets/" + hash.substring(0, 16) + "/" + FOLDER.relativize(file);
  }
}
