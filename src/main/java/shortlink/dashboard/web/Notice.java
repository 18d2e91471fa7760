package shortlink.dashboard.web;

import java.util.List;
import java.util.stream.Collectors;
import shortlink.platform.http.UrlEncoded;

/**
 * What the page after a redirect says about the change just made. It travels in a cookie, so that
 * no link can put words on a page.
 *
 * @param shortUrl a new link to offer for copying, or empty
 * @param deletedIds the links that Undo brings back, separated by commas, or empty
 * @param warns whether the change worked, but visitors do not get what the user may expect
 */
public record Notice(String text, String shortUrl, String deletedIds, boolean warns) {
  public static Notice of(String text) {
    return new Notice(text, "", "", false);
  }

  /** The warning may be empty. */
  public static Notice of(String text, String warning) {
    return new Notice((text + " " + warning).strip(), "", "", !warning.isEmpty());
  }

  public static Notice created(String shortUrl, String warning) {
    String text = warning.isEmpty() ? "Your link is ready:" : "Saved. " + warning;
    return new Notice(text, shortUrl, "", !warning.isEmpty());
  }

  public static Notice deleted(int count, List<Long> ids) {
    return new Notice("Deleted " + Formats.count(count, "link") + ".", "", joined(ids), false);
  }

  static Notice fromCookie(String value) {
    UrlEncoded parts = UrlEncoded.parse(value.replace(':', '='));
    return new Notice(
        parts.get("text"), parts.get("url"), parts.get("deleted"), parts.has("warns"));
  }

  /** With colons, because some servers end a cookie's value at an equals sign. */
  String toCookie() {
    return new UrlEncoded()
        .with("text", text)
        .with("url", shortUrl)
        .with("deleted", deletedIds)
        .with("warns", warns ? "true" : "")
        .toQuery()
        .substring(1)
        .replace('=', ':');
  }

  /** The ids as the one form value that Undo and a confirmation send back. */
  public static String joined(List<Long> ids) {
    return ids.stream().map(String::valueOf).collect(Collectors.joining(","));
  }
}
