package shortlink.link.search;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import shortlink.domain.Domains;
import shortlink.link.model.LinkState;
import shortlink.link.store.SameLinks;
import shortlink.link.store.TextSearch;
import shortlink.platform.postgres.Condition;
import shortlink.url.TargetUrl;

/**
 * One test that a link must pass to be found.
 *
 * @param condition on the link {@code l}
 * @param selective whether an index of its own is likely to find the links sooner than a walk in
 *     the list's order
 */
public record Criterion(Condition condition, boolean selective) {
  /**
   * Words within the short link, the searched fields and the targets, in any letter case and order,
   * with or without accents.
   */
  public static Criterion words(String typed, Domains domains) {
    return new Criterion(TextSearch.words(typed, domains), true);
  }

  /** Links whose main target is exactly that. */
  public static Criterion leadingTo(TargetUrl target) {
    return new Criterion(SameLinks.leadingTo(target.text()), true);
  }

  /** Links with any of the tags, or with all of them. */
  public static Criterion tagged(List<String> tags, boolean all) {
    // The first test is for the index.
    return new Criterion(
        Condition.of("l.id in (select link_id from link_tag where tag = any(?))", array(tags))
            .and(hasTags(tags, all)),
        true);
  }

  /** The links that {@link #tagged} does not find. */
  public static Criterion notTagged(List<String> tags, boolean all) {
    return broad(hasTags(tags, all).not());
  }

  public static Criterion createdFrom(Instant time) {
    return broad(Condition.of("l.created_at >= ?", time));
  }

  public static Criterion createdBefore(Instant time) {
    return broad(Condition.of("l.created_at < ?", time));
  }

  /** Whatever the link's state. */
  public static Criterion notUsedUp() {
    return broad(LinkState.isUsedUp().not());
  }

  /** Whatever the link's state. */
  public static Criterion notExpired(Instant now) {
    return broad(LinkState.isExpired(now).not());
  }

  public static Criterion among(List<Long> ids) {
    return selective("l.id = any(?)", (Object) ids.toArray(Long[]::new));
  }

  /** Links with that text in one of their URLs, in any letter case. It reads every link. */
  public static Criterion inAUrl(String text) {
    // Rules and a split are JSON, in which these two characters are escaped.
    String plain = text.split("[\"\\\\]", 2)[0].toLowerCase(Locale.ROOT);
    return selective(
        "strpos(lower(concat_ws(' ', l.target_url, l.gone_url, l.rules, l.split) collate \"C\"), ?) > 0",
        plain);
  }

  static Criterion expiredBefore(Instant time) {
    return broad(Condition.of("l.expires_at < ?", time));
  }

  static Criterion selective(String sql, Object... values) {
    return new Criterion(Condition.of(sql, values), true);
  }

  private static Criterion broad(Condition condition) {
    return new Criterion(condition, false);
  }

  private static Condition hasTags(List<String> tags, boolean all) {
    return Condition.of("l.tags " + (all ? "@>" : "&&") + " ?::text[]", array(tags));
  }

  private static Object array(List<String> tags) {
    return tags.toArray(String[]::new);
  }
}
