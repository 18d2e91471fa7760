package shortlink.link.lookup;

import shortlink.link.RedirectPolicy;
import shortlink.platform.Flat;

/** All that a redirect needs to know of a link that is not deleted. */
public record CachedLink(
    long linkId, int version, boolean usedUp, @Flat.Inline RedirectPolicy policy) {}
