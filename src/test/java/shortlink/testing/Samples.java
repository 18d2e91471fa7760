package shortlink.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.model.LinkName;
import shortlink.platform.json.Records;
import shortlink.url.TargetUrl;

/** Links for tests without a database. Fields are given by name, so a new one breaks no test. */
public final class Samples {
  private Samples() {}

  /** An enabled link's fields, given as name, value, name, value. */
  public static LinkFields fields(TargetUrl target, @Nullable Object... more) {
    var values =
        new HashMap<Object, @Nullable Object>(Map.of("targetUrl", target, "enabled", true));
    for (int i = 0; i < more.length; i += 2) {
      assertThat(LinkFields.TYPES).containsKey((String) more[i]);
      values.put(more[i], more[i + 1]);
    }
    return Records.build(LinkFields.class, (name, type) -> values.get(name));
  }

  public static Link link(
      LinkName name, Link.@Nullable Owner owner, LinkFields fields, long clicks, Instant at) {
    return new Link(
        1,
        name,
        new Link.Ownership(owner, null),
        fields,
        new Link.Clicks(clicks, clicks, clicks, 0, at),
        new Link.Revision(1, at, at, null),
        null,
        null);
  }
}
