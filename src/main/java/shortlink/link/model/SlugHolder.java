package shortlink.link.model;

import org.jspecify.annotations.Nullable;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;

/**
 * A link that has a slug, with as much of it as deciding on another link's slug needs.
 *
 * @param targetUrl empty once a deleted link can no longer be restored
 * @param takenDown whether it is banned or erased, so that nobody may have its visitors
 */
public record SlugHolder(
    int domainId,
    Slug slug,
    @Nullable Long workspaceId,
    boolean deleted,
    boolean takenDown,
    boolean forwardPath,
    TargetUrl targetUrl,
    int version) {
  public static SlugHolder of(Link link, LinkName address) {
    return new SlugHolder(
        address.domain().id(),
        address.slug(),
        link.workspaceId(),
        false,
        false,
        link.policy().forwardPath(),
        link.policy().targetUrl(),
        link.version());
  }

  public boolean isRestorable() {
    return deleted && !targetUrl.text().isEmpty();
  }
}
