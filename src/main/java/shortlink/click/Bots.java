package shortlink.click;

import java.util.regex.Pattern;

/**
 * Tells a bot from a person by the {@code User-Agent}. A person taken for a bot is lost from the
 * statistics for good, so a browser is a person unless it says otherwise.
 *
 * <p>No pattern here has an unbounded repetition, so the time is linear in the header's length.
 */
final class Bots {
  /** Scripts are too many to list, but they name no browser and no engine. */
  private static final Pattern BROWSER =
      Pattern.compile(
          "webkit|gecko|trident/|msie |opera[/ ]|browser|ucweb|konqueror|netfront|midp|fban/|"
              + "chrome/|firefox/|safari/|^lynx/|^e?links[/ ]");

  /** What no person's browser says: that it is a robot, or where to complain about it. */
  private static final Pattern DECLARATION =
      Pattern.compile(
          "(?<!cu)bot(?![a-z])|crawl|spider|slurp|headless|phantomjs|lighthouse|selenium|playwright|"
              + "puppeteer|synthetic|preview|externalhit|pingdom|gtmetrix|ptst/|"
              + "https?:|www\\.|@[a-z0-9-]{1,63}\\.[a-z]{2}|compatible(?!\\W{1,2}(msie|konqueror|u;))");

  /**
   * Words for what a robot does, or a bare host name. These count only on a computer, because on a
   * phone they are as often part of the name of the model, the carrier or the app that shows the
   * page.
   */
  private static final Pattern HINT =
      Pattern.compile(
          "bot|scrap|fetch|scan|check|monitor|render|archiv|index|valid|audit|inspect|uptime|probe|"
              + "(?<!user-)agent|proxy|feed|seo\\b|test|screenshot|snapshot|thumb|google|"
              + "[a-z0-9]\\.(com|net|org|io|ai)\\b(?!\\.)");

  private Bots() {}

  /** {@code header} is in lower case. */
  static boolean includes(String header, boolean handheld) {
    return !BROWSER.matcher(header).find()
        || DECLARATION.matcher(header).find()
        || (!handheld && HINT.matcher(header).find());
  }
}
