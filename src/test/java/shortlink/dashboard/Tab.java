package shortlink.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.regex.Pattern;
import shortlink.testing.Client;
import shortlink.testing.Reply;
import shortlink.testing.Stores;

/** The dashboard over plain HTTP: a browser that keeps its sign-in cookie and runs no script. */
public record Tab(Client client, String cookie, String csrf) {
  private static final Pattern CSRF = Pattern.compile("name=\"csrf\" value=\"(\\w+)\"");

  /** On the sign-in page, not yet signed in. */
  static Tab open(String address) {
    var client = new Client(address, null);
    Reply page = client.visit("admin/sign-in").expect(200);
    return new Tab(client, cookieOf(page), csrfOf(page));
  }

  /** Test users all have the admin's password, unless a test gives them another. */
  public static Tab signIn(String address, String name) {
    return signIn(address, name, Stores.ADMIN_PASSWORD);
  }

  static Tab signIn(String address, String name, String password) {
    Tab tab = open(address);
    return tab.after(tab.post("sign-in", "name", name, "password", password).expect(303));
  }

  /** Past the password of a user with a second factor. */
  static Tab awaitingCode(String address, String name, String password) {
    Tab tab = open(address);
    return tab.after(
        tab.post("sign-in", "name", name, "password", password).expect(303), "sign-in");
  }

  /** With the cookie that this reply set. */
  Tab after(Reply reply) {
    return after(reply, "account");
  }

  /** For a cookie that opens only that page. */
  Tab after(Reply reply, String page) {
    var next = new Tab(client, cookieOf(reply), "");
    return new Tab(client, next.cookie, csrfOf(next.get(page).expect(200)));
  }

  Tab on(String address) {
    return new Tab(new Client(address, null), cookie, csrf);
  }

  Tab withCsrf(String other) {
    return new Tab(client, cookie, other);
  }

  public Reply get(String page) {
    return client.visit("admin/" + page, "Cookie", cookie);
  }

  /** Fields are given as name, value, name, value. */
  public Reply post(String page, String... fields) {
    var body = new StringBuilder("csrf=" + csrf);
    for (int i = 0; i < fields.length; i += 2) {
      body.append('&').append(encoded(fields[i])).append('=').append(encoded(fields[i + 1]));
    }
    return client.send(
        "POST",
        "/admin/" + page,
        body.toString().getBytes(UTF_8),
        "Cookie",
        cookie,
        "Content-Type",
        "application/x-www-form-urlencoded");
  }

  boolean isSignedIn() {
    return get("account").status() == 200;
  }

  static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static String cookieOf(Reply reply) {
    return reply.response().headers().allValues("Set-Cookie").stream()
        .filter(cookie -> cookie.startsWith("shortlink_token="))
        .findFirst()
        .orElseThrow()
        .split(";")[0];
  }

  private static String csrfOf(Reply page) {
    return CSRF.matcher(page.text()).results().findFirst().orElseThrow().group(1);
  }
}
