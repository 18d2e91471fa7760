package shortlink.dashboard.web;

import shortlink.link.bulk.BulkJob;
import shortlink.link.model.Link;
import shortlink.platform.http.UrlEncoded;

/**
 * What the page after a redirect says about the change just made. It travels in a cookie, so that
 * no link can put words on a page.
 *
 * @param shortUrl a new link to offer for copying, or empty
 * @param undo what Undo takes back: a job's id, the id of one deleted link, or empty
 * @param warns whether the change worked, but visitors do not get what the user may expect
 */
public record Notice(String text, String shortUrl, String undo, boolean warns) {
  public static Notice of(String text) {
    return new Notice(text, "", "", false);
  }

  /** The warning may be empty. */
  public static Notice of(String text, String warning) {
    return new Notice((text + " " + warning).strip(), "", "", !warning.isEmpty());
  }

  /** The remark and the warning may be empty. */
  public static Notice created(String shortUrl, String remark, String warning) {
    String text =
        warning.isEmpty() ? (remark + " Your link is ready:").strip() : "Saved. " + warning;
    return new Notice(text, shortUrl, "", !warning.isEmpty());
  }

  public static Notice deleted(Link link) {
    return new Notice("Deleted /" + link.name().slug() + ".", "", String.valueOf(link.id()), false);
  }

  /** {@code text} says what the job did. */
  public static Notice afterJob(String text, BulkJob job) {
    return new Notice(text, "", job.undoable() ? String.valueOf(job.id()) : "", false);
  }

  static Notice fromCookie(String value) {
    UrlEncoded parts = UrlEncoded.parse(value.replace(':', '='));
    return new Notice(parts.get("text"), parts.get("url"), parts.get("undo"), parts.has("warns"));
  }

  /** With colons, because some servers end a cookie's value at an equals sign. */
  String toCookie() {
    return new UrlEncoded()
        .with("text", text)
        .with("url", shortUrl)
        .with("undo", undo)
        .with("warns", warns ? "true" : "")
        .toQuery()
        .substring(1)
        .replace('=', ':');
  }
}
