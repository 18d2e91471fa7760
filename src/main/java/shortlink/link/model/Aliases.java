package shortlink.link.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/**
 * A link's addresses beside its name, without the retired ones.
 *
 * @param nameNumber the {@link Alias#number} of the link's name
 * @param everAny whether it has or has had an alias
 */
public record Aliases(int nameNumber, List<Alias> all, boolean everAny) {
  public static final Aliases NONE = new Aliases(0, List.of(), false);

  /** With the name. */
  private static final int MAX_ADDRESSES = 100;

  public Optional<Alias> find(LinkName name) {
    return all.stream().filter(alias -> alias.name().isSameAddress(name)).findFirst();
  }

  /** The alias takes the place of one with its number. */
  public Aliases with(Alias alias) {
    var next = new ArrayList<>(without(alias).all);
    next.add(alias);
    if (next.size() >= MAX_ADDRESSES) {
      throw Problem.invalid(
          "slug", "A link can have " + MAX_ADDRESSES + " addresses. Retire one first.");
    }
    next.sort(Comparator.comparingInt(Alias::number));
    return new Aliases(nameNumber, List.copyOf(next), true);
  }

  public Aliases without(Alias alias) {
    return new Aliases(
        nameNumber,
        all.stream().filter(other -> other.number() != alias.number()).toList(),
        everAny);
  }

  /** Once {@code chosen} is the link's name, and its former name an alias. */
  public Aliases renamed(LinkName former, Alias chosen) {
    return new Aliases(chosen.number(), without(chosen).all, true)
        .with(new Alias(nameNumber, former, null));
  }

  public @Nullable String labelOf(String shortUrl) {
    return all.stream()
        .filter(alias -> alias.name().shortUrl().equals(shortUrl))
        .findFirst()
        .map(Alias::label)
        .orElse(null);
  }

  public List<Alias.View> views() {
    return all.stream().map(Alias::view).toList();
  }
}
