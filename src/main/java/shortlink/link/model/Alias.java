package shortlink.link.model;

import org.jspecify.annotations.Nullable;
import shortlink.platform.text.Text;
import shortlink.url.Slug;

/**
 * An address of a link beside its name.
 *
 * @param number what its clicks are counted by. It is unique within the link, and never changes.
 * @param label where it is used, such as "station poster"
 */
public record Alias(int number, LinkName name, @Nullable String label) {
  private static final int MAX_LABEL_LENGTH = 100;

  /** As the API and the export show it. */
  public record View(Slug slug, String domain, @Nullable String label, String shortUrl) {}

  /**
   * As the link's row has it. A node may meet a domain that it has not read yet, so the host is
   * there too.
   */
  public record Stored(int number, int domainId, String host, Slug slug, @Nullable String label) {}

  /** Null for a blank one. */
  public static @Nullable String checkedLabel(@Nullable String typed) {
    return typed == null || typed.isBlank() ? null : Text.line("label", typed, MAX_LABEL_LENGTH);
  }

  public View view() {
    return new View(name.slug(), name.domain().host(), label, name.shortUrl());
  }

  public Stored stored() {
    return new Stored(number, name.domain().id(), name.domain().host(), name.slug(), label);
  }
}
