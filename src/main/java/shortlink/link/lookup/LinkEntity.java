package shortlink.link.lookup;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.NamedQuery;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import shortlink.link.model.Limits;
import shortlink.link.model.RedirectPolicy;
import shortlink.link.model.Rule;
import shortlink.link.model.SplitTarget;
import shortlink.platform.json.Json;
import shortlink.url.TargetUrl;

/** A link as a redirect reads it. Writes go through {@code LinkWriter}. */
@Entity
@Table(name = "link_lookup")
@NamedQuery(
    name = LinkEntity.BY_SLUGS,
    query =
        "select h.position, h.stamp, r from FeedHeadEntity h left join LinkEntity r on r.domainId = :domain and r.slug in :texts")
public class LinkEntity {
  static final String BY_SLUGS = "LinkEntity.bySlugs";

  /** A link has one row for each of its addresses. */
  @Id
  @Column(name = "row_id")
  long rowId;

  long id;
  int number;

  @Column(name = "domain_id")
  int domainId;

  String slug;
  int version;
  long uses;
  boolean banned;
  boolean deleted;

  @Column(name = "target_url")
  String targetUrl;

  boolean enabled;

  @Column(name = "starts_at")
  @Nullable Instant startsAt;

  @Column(name = "expires_at")
  @Nullable Instant expiresAt;

  @Column(name = "max_clicks")
  @Nullable Long maxClicks;

  @Column(name = "password_hash")
  @Nullable String passwordHash;

  @Column(name = "forward_query")
  boolean forwardQuery;

  @Column(name = "replace_query")
  boolean replaceQuery;

  @Column(name = "forward_path")
  boolean forwardPath;

  boolean permanent;
  String rules;
  String split;

  @Column(name = "gone_url")
  @Nullable String goneUrl;

  CachedLink toCachedLink() {
    var policy =
        new RedirectPolicy(
            new TargetUrl(targetUrl),
            new Limits(enabled, startsAt, expiresAt, maxClicks, passwordHash),
            forwardQuery,
            replaceQuery,
            forwardPath,
            permanent,
            Json.list(rules, Rule.class),
            Json.list(split, SplitTarget.class),
            goneUrl == null ? null : new TargetUrl(goneUrl));
    return new CachedLink(
        id, number, version, policy.limits().isUsedUpBy(uses), banned, deleted && !banned, policy);
  }
}
