package shortlink.link.model;

import java.util.List;
import shortlink.domain.Domain;

/** What a visit looks up, and so what caches and the change feed know things by. */
public sealed interface CacheName permits LinkName, KeyName {
  Domain domain();

  /** What is looked up on that domain. */
  String text();

  /**
   * Unique across domains: the text alone on the default one, else {@code host/text}. A slash
   * within the text is escaped, so that it cannot pass for the one after a host.
   */
  default String key() {
    String escaped = text().replace("/", "%2F");
    return domain().isDefault() ? escaped : domain().host() + "/" + escaped;
  }

  /** The text in a {@link #key}. */
  static String textOf(String key) {
    return key.substring(key.indexOf('/') + 1).replace("%2F", "/");
  }

  static List<String> keys(List<? extends CacheName> names) {
    return names.stream().map(CacheName::key).toList();
  }
}
