package shortlink.link.lookup;

import shortlink.link.model.RedirectPolicy;
import shortlink.platform.json.Flat;

/**
 * All that a redirect needs to know of a link.
 *
 * @param address the number of the address that it was looked up by
 * @param deleted it takes no visit, but keeps its visitors from the domain's fallback and the
 *     forgiving key. A banned link goes on taking them, and so never counts as deleted here.
 */
public record CachedLink(
    long linkId,
    int address,
    int version,
    boolean usedUp,
    boolean banned,
    boolean deleted,
    @Flat.Inline RedirectPolicy policy)
    implements Cached {}
