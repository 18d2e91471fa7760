package shortlink.platform.assets;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** One static file, held in memory both plain and compressed. */
final class Asset {
  final String type;
  final String fingerprint;
  final byte[] plain;
  final byte[] gzipped;

  Asset(String type, byte[] content) throws IOException {
    this.type = type;
    fingerprint = DigestUtils.sha256Hex(content).substring(0, 16);
    plain = content;
    var compressed = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(compressed)) {
      gzip.write(content);
    }
    gzipped = compressed.toByteArray();
  }
}
