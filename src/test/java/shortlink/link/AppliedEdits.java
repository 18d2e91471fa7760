package shortlink.link;

import shortlink.abuse.BlockedHosts;
import shortlink.link.model.LinkFields;
import shortlink.testing.Samples;

/** For tests that have an edit and no database. */
public final class AppliedEdits {
  private AppliedEdits() {}

  /** No host is blocked, so neither the domains nor a store is asked. */
  public static LinkFields ofNewLink(LinkEdit edit) {
    return edit.applyTo(
        null, new TargetPolicy(Samples.SETTINGS, null, new BlockedHosts(null, null)));
  }
}
