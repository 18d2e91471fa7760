package shortlink.link.lookup;

import java.util.List;
import java.util.stream.Stream;
import shortlink.url.Slug;

/** The slugs that have one forgiving key, deleted ones too, oldest first. */
public record CachedKey(List<Slug> slugs) implements Cached {
  /** From the column of {@code key_lookup}. */
  public static CachedKey parse(String slugs) {
    return new CachedKey(Stream.of(slugs.split(" ")).map(Slug::new).toList());
  }

  /**
   * One that differs only in case wins, and else the oldest, so no new link takes from a printed
   * one.
   */
  public Slug meantBy(Slug typed) {
    Slug lower = typed.lowerCase();
    return slugs.stream()
        .filter(slug -> slug.lowerCase().equals(lower))
        .findFirst()
        .orElse(slugs.getFirst());
  }
}
