package shortlink.link.model;

import java.time.Instant;
import java.util.function.Function;
import shortlink.platform.json.CustomJson;
import shortlink.url.TargetUrl;

/** A target beside a link's main one, with what decides who goes there. */
public sealed interface Branch<B extends Branch<B>> extends CustomJson permits Rule, SplitTarget {
  TargetUrl targetUrl();

  /** This branch in its stored spelling, with that target. {@code field} names it in a refusal. */
  B check(String field, TargetUrl target);

  /** Who goes there, such as {@code device ios, country AT}. */
  String describe(Function<Instant, String> times);
}
