package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.text.Collator;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.search.Scope;
import shortlink.link.search.Tags;

/** What the link form and the list offer to pick from. */
@Named
@RequestScoped
public class LinkChoices {
  /** A country or a language, with its English name. */
  public record Coded(String code, String name) {}

  private static final List<Coded> COUNTRIES =
      byName(
          Stream.of(Locale.getISOCountries())
              .map(code -> new Coded(code, Locale.of("", code).getDisplayCountry(Locale.ENGLISH))));

  /** The field also takes any other language tag. */
  private static final List<Coded> LANGUAGES =
      byName(
          Stream.concat(
                  Stream.of(Locale.getISOLanguages()),
                  Stream.of("en-GB", "en-US", "pt-BR", "pt-PT", "zh-Hans", "zh-Hant"))
              .map(Locale::forLanguageTag)
              .distinct()
              .map(
                  language ->
                      new Coded(
                          language.toLanguageTag(), language.getDisplayName(Locale.ENGLISH))));

  @Inject Viewer viewer;
  @Inject Domains domains;
  @Inject Tags tags;
  @Inject Users users;

  private List<String> tagNames = List.of();
  private List<User> owners = List.of();

  void load() {
    tagNames = tags.list(viewer.actor(), Scope.ofTeam(viewer.workspace()));
    owners = viewer.admin() ? users.list(viewer.actor()) : List.of();
  }

  public List<String> tags() {
    return tagNames;
  }

  /** Empty unless the viewer is an admin. */
  public List<User> owners() {
    return owners;
  }

  public List<String> hosts() {
    return domains.all().stream().map(Domain::host).toList();
  }

  /** With the chosen one, even if Java does not know it, so that saving does not drop it. */
  public List<Coded> countries(String chosen) {
    return chosen.isEmpty() || COUNTRIES.stream().anyMatch(country -> country.code().equals(chosen))
        ? COUNTRIES
        : Stream.concat(Stream.of(new Coded(chosen, chosen)), COUNTRIES.stream()).toList();
  }

  public List<Coded> languages() {
    return LANGUAGES;
  }

  private static List<Coded> byName(Stream<Coded> all) {
    return all.sorted(Comparator.comparing(Coded::name, Collator.getInstance(Locale.ENGLISH)))
        .toList();
  }
}
