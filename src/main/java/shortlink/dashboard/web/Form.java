package shortlink.dashboard.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * What the page's fields hold: what was typed, else what the page filled in, and what was wrong.
 *
 * <p>A form carries a digest of each value that it was drawn with. That tells which fields the user
 * changed, so that saving leaves the others as they are by now.
 */
@Named
@RequestScoped
public class Form {
  /** Room for the largest link, percent-encoded, and less than nginx lets through. */
  public static final int MAX_BYTES = 512 * 1024;

  /** Anyone can send this much before the rate limit is checked. */
  public static final int MAX_ANONYMOUS_BYTES = 64 * 1024;

  /** A short field takes far more room parsed than sent. */
  private static final int MAX_FIELDS = 1_000;

  private static final Pattern PASSWORDS =
      Pattern.compile("(?<=^|&)(password|current|code|newCode)=[^&]+");

  private final Map<String, String> shown = new HashMap<>();
  private UrlEncoded drawn = new UrlEncoded();
  private String body = "";
  private UrlEncoded typed = new UrlEncoded();
  private boolean posted;
  private @Nullable Problem refusal;

  /** Reads a plain form. Any other body, such as an upload, is left for its reader. */
  void read(HttpServletRequest request, int maxBytes) throws IOException {
    posted = true;
    if (Objects.toString(request.getContentType(), "")
        .startsWith(MediaType.APPLICATION_FORM_URLENCODED)) {
      byte[] bytes = request.getInputStream().readNBytes(maxBytes + 1);
      String text = new String(bytes, UTF_8);
      if (bytes.length > maxBytes || text.chars().filter(c -> c == '&').count() >= MAX_FIELDS) {
        throw Problem.tooLarge("This form is too large.");
      }
      body = text;
      typed = UrlEncoded.parse(text);
    }
  }

  /** The form as it was sent. */
  String body() {
    return body;
  }

  /**
   * Of a password or a one-time code this keeps only that one was typed, so that the form can ask
   * for it again.
   */
  String bodyWithoutPasswords() {
    return PASSWORDS.matcher(body).replaceAll("$1=*");
  }

  /** Forgets what was sent, once it has been acted on. */
  public void clear() {
    typed = new UrlEncoded();
    posted = false;
  }

  /** Shows those values, with the reason why they were not acted on. */
  void show(UrlEncoded values, @Nullable Problem reason) {
    typed = values;
    refusal = reason;
  }

  /** Whether there is a POST to act on. */
  public boolean isPending() {
    return posted && refusal == null;
  }

  /** Which of the page's forms or buttons was used. */
  public String action() {
    return typed("action");
  }

  public String typed(String name) {
    return typed.get(name);
  }

  public long number(String name) {
    String digits = typed(name).strip();
    if (!digits.matches("\\d{1,18}")) {
      throw Problem.invalid(name, "Use a whole number.");
    }
    return Long.parseLong(digits);
  }

  public boolean has(String name) {
    return typed.has(name);
  }

  public List<String> all(String name) {
    return typed.all(name);
  }

  /** What is saved for that field. It is shown unless the user has changed the field. */
  public void fill(String name, @Nullable Object value) {
    // An empty checkbox sends nothing.
    String saved = Boolean.FALSE.equals(value) ? "" : Objects.toString(value, "");
    drawWith(name, saved);
    if (!wasSent(name) || !changed(name)) {
      replace(name, saved);
    }
  }

  /** Notes what is saved for a field, or for several that change together. */
  public void drawWith(String name, String saved) {
    drawn = drawn.with(name, digest(saved));
  }

  /** Has every field count as changed, as in a form for something that is not saved yet. */
  public void forgetDrawn() {
    drawn = new UrlEncoded();
  }

  /** The digests of what is saved, for the form to carry. */
  public String drawn() {
    return drawn.toQuery().replaceFirst("^\\?", "");
  }

  public boolean changed(String name) {
    return differs(name, typed(name));
  }

  /** Whether the form that was sent had been drawn with another value, or with none. */
  public boolean differs(String name, String value) {
    return !UrlEncoded.parse(typed("drawn")).get(name).equals(digest(value));
  }

  private static String digest(String value) {
    return DigestUtils.sha256Hex(Text.withLineFeeds(value)).substring(0, 16);
  }

  public void replace(String name, @Nullable Object value) {
    shown.put(name, Objects.toString(value, ""));
  }

  public String value(String name) {
    return shown.getOrDefault(name, typed(name));
  }

  /**
   * The options of a select, with its value even if that is no longer offered. Otherwise its
   * refusal would have no place, and sending the form again would pick another option unnoticed.
   */
  public List<String> choices(String name, List<String> offered) {
    return Stream.concat(offered.stream(), Stream.of(value(name)).filter(value -> !value.isEmpty()))
        .distinct()
        .toList();
  }

  public boolean checked(String name) {
    return value(name).equals("true");
  }

  public void refuse(Problem problem) {
    refusal = problem;
  }

  public boolean refused() {
    return refusal != null;
  }

  /** What is wrong with that field, or nothing. */
  public String error(String name) {
    return refusal != null && name.equals(refusal.field()) ? refusal.detail() : "";
  }

  /** Whether the refusal is about that field, or about one of its rows. */
  public boolean refusedWithin(String name) {
    return refusal != null
        && Objects.toString(refusal.field(), "").matches(Pattern.quote(name) + "(\\[.*)?");
  }

  /** A refusal that has no field on the page to stand beside. */
  public String generalError() {
    String field = refusal == null ? null : refusal.field();
    boolean placed = field != null && (wasSent(field) || shown.containsKey(field));
    return refusal == null || placed ? "" : refusal.detail();
  }

  /** A browser sends nothing for an empty checkbox, so each names itself in a hidden field. */
  public boolean wasSent(String name) {
    return has(name) || all("checkbox").contains(name);
  }

  /** The items that were typed with commas between them. */
  public static List<String> items(String typed) {
    return Arrays.stream(typed.split(",")).filter(item -> !item.isBlank()).toList();
  }
}
