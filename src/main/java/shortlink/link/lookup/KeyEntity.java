package shortlink.link.lookup;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.NamedQuery;
import jakarta.persistence.Table;

/** A forgiving key as a redirect reads it. */
@Entity
@Table(name = "key_lookup")
@NamedQuery(
    name = KeyEntity.BY_KEYS,
    query =
        "select h.position, h.stamp, r from FeedHeadEntity h left join KeyEntity r on r.domainId = :domain and r.text in :texts")
public class KeyEntity {
  static final String BY_KEYS = "KeyEntity.byKeys";

  @Id long id;

  @Column(name = "domain_id")
  int domainId;

  @Column(name = "key")
  String text;

  String slugs;

  CachedKey toCachedKey() {
    return CachedKey.parse(slugs);
  }
}
