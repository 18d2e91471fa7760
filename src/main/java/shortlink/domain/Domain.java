package shortlink.domain;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.Flat;
import shortlink.platform.json.Records;
import shortlink.platform.text.BaseUrl;
import shortlink.url.TargetUrl;

/** A host that short links are served on. */
public record Domain(int id, BaseUrl baseUrl, Settings settings) {
  public static final int DEFAULT_ID = 0;

  /**
   * What an admin sets for a domain. The components name the columns.
   *
   * @param rootUrl where its root leads, instead of the home page
   * @param notFoundUrl where its unknown slugs lead, instead of the 404 page
   * @param goneUrl where its expired, used-up and disabled links lead, instead of the 410 page
   * @param teamIds the teams that it is reserved for; empty if everyone may use it
   * @param fallback whether a slug that it lacks is tried on the default domain
   * @param removed whether it is kept only for the slugs that its links had
   */
  public record Settings(
      @Nullable TargetUrl rootUrl,
      @Nullable TargetUrl notFoundUrl,
      @Nullable TargetUrl goneUrl,
      List<Long> teamIds,
      boolean fallback,
      boolean removed,
      @Flat.Inline Branding branding,
      @Flat.Inline AppFiles appFiles) {
    public static final Settings NONE = Records.build(Settings.class, (name, type) -> null);
  }

  /** The default domain is the host of {@code SHORTLINK_BASE_URL}. */
  public boolean isDefault() {
    return id == DEFAULT_ID;
  }

  public String host() {
    return baseUrl.host().name();
  }

  public @Nullable TargetUrl rootUrl() {
    return settings.rootUrl();
  }

  public @Nullable TargetUrl notFoundUrl() {
    return settings.notFoundUrl();
  }

  public Branding branding() {
    return settings.branding();
  }

  /** Whether someone who is no admin may put a link of that team here. Null means no team. */
  public boolean isOpenTo(@Nullable Long teamId) {
    return settings.teamIds().isEmpty() || (teamId != null && settings.teamIds().contains(teamId));
  }
}
