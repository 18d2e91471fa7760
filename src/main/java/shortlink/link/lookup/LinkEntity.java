package shortlink.link.lookup;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.NamedQuery;
import jakarta.persistence.Table;
import shortlink.link.model.LinkFields;
import shortlink.link.model.RedirectPolicy;

/** A link as a redirect reads it. Writes go through {@code Links}. */
@Entity
@Table(name = "link_lookup")
@NamedQuery(
    name = LinkEntity.BY_SLUGS,
    query =
        "select h.position, h.stamp, r from FeedHeadEntity h left join LinkEntity r on r.domainId = :domain and r.slug in :slugs")
public class LinkEntity {
  static final String BY_SLUGS = "LinkEntity.bySlugs";

  @Id long id;

  @Column(name = "domain_id")
  int domainId;

  String slug;
  int version;
  long uses;
  boolean banned;
  boolean deleted;

  /** The row as JSON, so that a new field needs no mapping here. */
  String fields;

  CachedLink toCachedLink() {
    RedirectPolicy policy = LinkFields.stored(fields).policy();
    return new CachedLink(
        id, version, policy.limits().isUsedUpBy(uses), banned, deleted && !banned, policy);
  }
}
