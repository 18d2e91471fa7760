package shortlink.platform.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.platform.problem.CannotStart;

class SettingsTest {
  private final Map<String, String> values =
      new HashMap<>(
          Map.of(
              "SHORTLINK_DB_URL", "jdbc:postgresql://a,b:5433/shortlink",
              "SHORTLINK_DB_USER", "shortlink",
              "SHORTLINK_DB_PASSWORD", " pa${ss} ",
              "SHORTLINK_REDIS_URL", "rediss://user:p%40ss@my_master/2",
              "SHORTLINK_BASE_URL", "HTTPS://Bücher.example:443/go/"));

  @Test
  void defaultsFillWhatIsNotGiven() {
    Settings settings = read();
    assertThat(settings.baseUrl).hasToString("https://xn--bcher-kva.example/go");
    assertThat(settings.dbPassword).isEqualTo(" pa${ss} ");
    assertThat(settings.cacheTtl).isEqualTo(Duration.ofMinutes(5));
    assertThat(settings.publicCreate).isFalse();
    assertThat(settings.postsPerMinute).isEqualTo(60);
    assertThat(settings.apiWritesPerMinute).isEqualTo(600);
    assertThat(settings.trustedProxies).isEmpty();
  }

  @Test
  void nginxLetsTheDefaultBucketRunOutSoThatTheCaptchaCanComeDue() throws IOException {
    String burst =
        Pattern.compile("zone=create_link burst=(\\d+)")
            .matcher(Files.readString(Path.of("deploy/nginx.conf")))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    assertThat(Integer.parseInt(burst)).isGreaterThan(read().postsPerMinute);
  }

  @ParameterizedTest
  @ValueSource(strings = {"DB_URL", "DB_USER", "DB_PASSWORD", "REDIS_URL", "BASE_URL"})
  void missingSettingIsNamed(String name) {
    values.remove("SHORTLINK_" + name);
    assertThatThrownBy(this::read)
        .isInstanceOf(CannotStart.class)
        .hasMessageStartingWith("SHORTLINK_" + name + " is not set");
  }

  @ParameterizedTest
  @CsvSource({
    "DB_URL, postgres://user:hunter2@db/shortlink",
    "DB_URL, jdbc:postgresql://db/shortlink?password=50%off",
    "REDIS_URL, http://:hunter2@cache",
    "REDIS_URL, redis://:hunter 2@cache",
    "REDIS_SENTINELS, no-port",
    "REDIS_CLUSTER, true",
    "LISTEN_ADDRESS, 10.0.0.0/8",
    "SECOND_FACTOR, always",
    "BASE_URL, example.org",
    "BASE_URL, https://example.org/?x",
    "ADMIN_API_KEY, hunter2",
    "CACHE_TTL_SECONDS, -5",
    "CACHE_TTL_SECONDS, 5m",
    "PUBLIC_CREATE, yes",
    "TRUSTED_PROXIES, 10.0.0.0/33",
    "TRUSTED_PROXIES, proxy.example",
    "CDN_URL, //static.example",
    "GEOIP_FILE, /no/such/file",
    "COUNTRY_HEADER, two words",
    "EXTRA_SCHEMES, mailto:",
    "OIDC_ISSUER, http://sso.example.org",
    "OIDC_ISSUER, https://sso.example.org/?hunter2",
    "PASSWORD_SIGN_IN, no"
  })
  void badValueIsNamedButNotRepeated(String name, String value) {
    values.put("SHORTLINK_" + name, value);
    assertThatThrownBy(this::read)
        .isInstanceOf(CannotStart.class)
        .hasMessageStartingWith("SHORTLINK_" + name + " must be")
        .hasMessageNotContaining(value);
  }

  @ParameterizedTest
  @CsvSource({
    "PASSWORD_SIGN_IN, false, OIDC_ISSUER",
    "OIDC_CLIENT_ID, shortlink, OIDC_ISSUER",
    "OIDC_ISSUER, https://sso.example.org/, OIDC_CLIENT_ID"
  })
  void singleSignOnThatIsHalfSetUpCannotStart(String name, String value, String missing) {
    values.put("SHORTLINK_" + name, value);

    assertThatThrownBy(this::read).hasMessageStartingWith("SHORTLINK_" + missing + " is not set");
  }

  @ParameterizedTest
  @CsvSource({"OIDC_GRACE_DAYS, 0", "OIDC_GRACE_DAYS, 30d", "OIDC_SCOPES, \"openid email\""})
  void badSingleSignOnValueIsNamed(String name, String value) {
    values.put("SHORTLINK_OIDC_ISSUER", "https://sso.example.org");
    values.put("SHORTLINK_OIDC_CLIENT_ID", "shortlink");
    assertThat(read().oidc.orElseThrow().graceDays()).isEqualTo(30);

    values.put("SHORTLINK_" + name, value);
    assertThatThrownBy(this::read).hasMessageStartingWith("SHORTLINK_" + name + " must be");
  }

  @Test
  void secretComesFromAFileWithoutItsLastLineBreak(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("password");
    values.put("SHORTLINK_DB_PASSWORD_FILE", file.toString());
    assertThatThrownBy(this::read)
        .hasMessage("SHORTLINK_DB_PASSWORD must be unset while SHORTLINK_DB_PASSWORD_FILE is set.");

    values.remove("SHORTLINK_DB_PASSWORD");
    assertThatThrownBy(this::read)
        .hasMessage("SHORTLINK_DB_PASSWORD_FILE must be the path of a readable text file.");

    Files.writeString(file, " pä ss \r\n");
    assertThat(read().dbPassword).isEqualTo(" pä ss ");
  }

  private Settings read() {
    return new Settings(name -> Optional.ofNullable(values.get(name)));
  }
}
