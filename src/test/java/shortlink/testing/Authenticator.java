package shortlink.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import shortlink.platform.text.Secrets;

/** An authenticator app, whose codes come from {@code oathtool}. */
public record Authenticator(String key) {
  private static final Pattern KEY = Pattern.compile("(?:[A-Z2-7]{4} ){7}[A-Z2-7]{4}");

  /** With the key that this page shows. */
  public static Authenticator from(String page) {
    return new Authenticator(
        KEY.matcher(page).results().findFirst().orElseThrow().group().replace(" ", ""));
  }

  public static List<String> recoveryCodesIn(String page) {
    return Pattern.compile("(?<![\\w-])(?:[a-z2-9]{4}-){3}[a-z2-9]{4}(?![\\w-])")
        .matcher(page)
        .results()
        .map(MatchResult::group)
        .distinct()
        .toList();
  }

  /** Gives the user a second factor without the dashboard, and without recovery codes. */
  public static Authenticator giveTo(Stores stores, String name) {
    var app = new Authenticator(Secrets.of("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", 32));
    stores.sql(
        "insert into second_factor (user_id, totp_key, last_step, recovery_hashes) select id, '%s', 0, '{}' from app_user where name = '%s'"
            .formatted(app.key, name));
    return app;
  }

  public String code() {
    return codeAt(Instant.now());
  }

  /** The code of the next time step, which is good already, so that no test waits for it. */
  public String nextCode() {
    return codeAt(Instant.now().plusSeconds(30));
  }

  public String codeAt(Instant time) {
    return Fixtures.io(
        () -> {
          Process oathtool =
              new ProcessBuilder(
                      "oathtool", "--totp", "--base32", "--now=@" + time.getEpochSecond(), key)
                  .redirectErrorStream(true)
                  .start();
          String output = new String(oathtool.getInputStream().readAllBytes(), UTF_8).strip();
          assertThat(oathtool.waitFor()).as(output).isZero();
          return output;
        });
  }
}
