package shortlink.abuse;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.postgres.Database;
import shortlink.platform.text.Secrets;

/** A secret that all nodes share. It is read once, so no outage can take it away. */
@Singleton
class AbuseKey {
  private volatile String secret = Secrets.base62(43);

  /** The first node ever to start gives its secret to all. */
  void load(@Observes @Priority(10) NodeStarted started, Database database) {
    secret =
        database.transaction(
            sql -> {
              sql.update(
                  "insert into abuse_key (secret) values (?) on conflict do nothing", secret);
              return sql.one("select secret from abuse_key", row -> row.getString(1)).orElseThrow();
            });
  }

  String forCaptchas() {
    return pseudonym("captcha", "key");
  }

  /** A keyed hash of an address or a typed name, so that Redis holds neither. */
  String pseudonym(String kind, String value) {
    return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret)
        .hmacHex(kind + ":" + value)
        .substring(0, 32);
  }
}
