package shortlink.link.lookup;

import shortlink.link.model.RedirectPolicy;
import shortlink.platform.Flat;

/** All that a redirect needs to know of a link that is live or banned. */
public record CachedLink(
    long linkId, int version, boolean usedUp, boolean banned, @Flat.Inline RedirectPolicy policy) {}
