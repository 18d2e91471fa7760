package shortlink.link.model;

import shortlink.url.TargetUrl;

/** Gives a target in its stored spelling, or refuses it and names the field. */
@FunctionalInterface
public interface TargetCheck {
  TargetUrl apply(String field, TargetUrl typed);
}
