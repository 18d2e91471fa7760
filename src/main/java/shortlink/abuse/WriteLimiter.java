package shortlink.abuse;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.Text;

/**
 * Admits or refuses a write, before any work is done for it. Call one {@code admit} method once per
 * request. A refusal is {@link TooManyRequests} (429; send its {@code retryAfterSeconds} as {@code
 * Retry-After}) or {@link CaptchaRequired} (403).
 *
 * <p>Whenever a page shows such a form, after a refusal or a wrong password too, it asks {@link
 * #challengeDue}. If there is a challenge, it puts this inside the form:
 *
 * <pre>{@code
 * <div data-captcha="the challenge, HTML-escaped"></div>
 * <script defer src="Assets.url("captcha.js")"></script>
 * }</pre>
 *
 * <p>The script shows its progress there, holds back a submit until it is done, and adds the
 * solution as the field {@link #CAPTCHA_FIELD}. With {@code data-submit="true"} on the div it then
 * presses the form's first submit button, which suits a refused form that has kept all its values.
 * It needs only {@code script-src} of {@code Assets.cspSources()}. A page with a challenge must be
 * {@code no-store}.
 */
@Singleton
public class WriteLimiter {
  /** The request parameter in which a form sends its solution. */
  public static final String CAPTCHA_FIELD = "captcha";

  /** For a form, whose sender reads no headers. */
  public static final BiConsumer<String, String> NO_HEADERS = (name, value) -> {};

  private static final int FAILURES_BEFORE_CAPTCHA = 10;
  private static final int PASSWORD_CHANGES_PER_MINUTE = 5;

  private final Settings settings;
  private final ClientAddress addresses;
  private final AbuseKey key;
  private final Buckets buckets;
  private final SignInFailures failures;
  private final Captchas captchas;

  @Inject
  WriteLimiter(
      Settings settings,
      ClientAddress addresses,
      AbuseKey key,
      Buckets buckets,
      SignInFailures failures,
      Captchas captchas) {
    this.settings = settings;
    this.addresses = addresses;
    this.key = key;
    this.buckets = buckets;
    this.failures = failures;
    this.captchas = captchas;
  }

  /** A POST by someone who is not signed in: shortening, a link's password, a wrong key. */
  public void admitAnonymous(HttpServletRequest request, @Nullable String solution) {
    admitAnonymous(request, solution, NO_HEADERS);
  }

  /**
   * An attempt to sign in, whether or not the account exists; it includes {@link #admitAnonymous}.
   * The attempt is recorded as a failure until {@link #signInSucceeded} says otherwise, so guesses
   * sent side by side cannot outrun the count.
   */
  public void admitSignIn(HttpServletRequest request, String name, @Nullable String solution) {
    Bucket bucket = buckets.take(network(request), settings.postsPerMinute);
    if (failures.add(account(name)) > FAILURES_BEFORE_CAPTCHA || buckets.needsCaptcha(bucket)) {
      captchas.require(solution);
    }
  }

  /** Forgets the account's failures. */
  public void signInSucceeded(String name) {
    failures.clear(account(name));
  }

  /** On top of {@link #admitWrite}, since each attempt is a guess at the current password. */
  public void admitPasswordChange(long userId) {
    buckets.take("password:" + userId, PASSWORD_CHANGES_PER_MINUTE);
  }

  /**
   * A write with that API key or, if there is none, by that signed-in user.
   *
   * @param headers takes those that tell a program what is left
   */
  public void admitWrite(long userId, @Nullable Long keyId, BiConsumer<String, String> headers) {
    if (settings.apiWritesPerMinute > 0) {
      take(keyId == null ? "user:" + userId : "key:" + keyId, settings.apiWritesPerMinute, headers);
    }
  }

  /** {@link #admitAnonymous} for a program. */
  public void admitAnonymous(
      HttpServletRequest request, @Nullable String solution, BiConsumer<String, String> headers) {
    if (buckets.needsCaptcha(take(network(request), settings.postsPerMinute, headers))) {
      captchas.require(solution);
    }
  }

  /**
   * A costly GET by someone who is not signed in. It has a bucket of its own, and never needs a
   * captcha.
   */
  public void admitAnonymousRead(HttpServletRequest request) {
    buckets.take("read:" + network(request), settings.postsPerMinute);
  }

  /** Clients know either the IETF draft's two headers or the three of its earlier versions. */
  private Bucket take(String name, int perMinute, BiConsumer<String, String> headers) {
    Bucket bucket = buckets.step(name, perMinute);
    long reset =
        bucket.admitted()
            ? bucket.secondsUntilFull(perMinute)
            : bucket.secondsUntilToken(perMinute);
    headers.accept("RateLimit-Policy", "\"writes\";q=" + perMinute + ";w=60");
    headers.accept("RateLimit", "\"writes\";r=" + bucket.tokens() + ";t=" + reset);
    headers.accept("RateLimit-Limit", String.valueOf(perMinute));
    headers.accept("RateLimit-Remaining", String.valueOf(bucket.tokens()));
    headers.accept("RateLimit-Reset", String.valueOf(reset));
    return bucket.requireAdmitted(perMinute);
  }

  /**
   * A new challenge, if this client's next POST will need one. It spends no token.
   *
   * @param name the account that a sign-in form was last sent for, otherwise null
   */
  public Optional<String> challengeDue(HttpServletRequest request, @Nullable String name) {
    boolean due =
        buckets.needsCaptcha(network(request))
            || (name != null && failures.count(account(name)) >= FAILURES_BEFORE_CAPTCHA);
    return due ? Optional.of(captchas.challenge()) : Optional.empty();
  }

  /** A pseudonym for where the request comes from. */
  public String network(HttpServletRequest request) {
    return key.pseudonym("address", addresses.network(request));
  }

  private String account(String name) {
    return key.pseudonym("account", Text.foldedName(name));
  }
}
