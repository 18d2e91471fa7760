package shortlink.link.model;

import shortlink.domain.Domain;
import shortlink.url.ForgivingKey;

/** A {@link ForgivingKey} on one domain. */
public record KeyName(Domain domain, String text) implements CacheName {
  public static KeyName of(LinkName address) {
    return new KeyName(address.domain(), ForgivingKey.of(address.slug()).text());
  }

  /** No slug or host has a question mark. */
  @Override
  public String key() {
    return "?" + CacheName.super.key();
  }
}
