package shortlink.dashboard.web;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.account.Cookies;

/**
 * All that a browser is told about a form that worked, and so all that a repeat must be told.
 *
 * @param page where the browser goes next, under {@code /admin/}, or null if it stays
 * @param made the key or the link that the page then shows, or empty
 */
public record Outcome(@Nullable String page, String made, Map<Cookies.Name, String> cookies) {

  @Override
  public String toString() {
    return "Outcome[" + page + "]";
  }
}
