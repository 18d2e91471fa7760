package shortlink.link.store;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shortlink.domain.Domains;
import shortlink.platform.postgres.Condition;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Host;
import shortlink.platform.text.Percent;

/**
 * The conditions on the {@link SearchText} of the link {@code l}, in forms that its index serves.
 */
public final class TextSearch {
  /**
   * It looks up each host, where the planner would try every host on every link. The first test is
   * for the index, which takes an underscore for any character.
   */
  public static final String ON_A_BLOCKED_HOST =
      """
      l.id = any(array(select id from blocked_host b, lateral (select id from link
        where search_text like '%.' || b.host || E'\\t%' and strpos(search_text, '.' || b.host || E'\\t') > 0 offset 0) found))
      """;

  private static final int MAX_WORDS = 100;
  private static final Pattern SPACE = Pattern.compile("(?U)\\s+");

  /** Leaves out a query or fragment after a slug, such as a QR code's marker. */
  private static final Pattern HOST_AND_PATH =
      Pattern.compile("(?is)(?:https?://)?(\\[[^]]+]|[^/:]*)(?::\\d+)?(/.?[^?#]*).*");

  private static final Pattern BETWEEN_WORDS =
      Pattern.compile("(?<=\\p{Alnum}{3})[ \\p{Punct}](?=\\p{Alnum}{3})");

  private TextSearch() {}

  /** Every word must occur, in any order. */
  public static Condition words(String typed, Domains domains) {
    List<String> words = SPACE.splitAsStream(typed).distinct().toList();
    if (words.size() > MAX_WORDS) {
      throw Problem.invalid("q", "Search for at most " + MAX_WORDS + " words.");
    }
    return words.stream().map(word -> word(word, domains)).reduce(Condition.ALWAYS, Condition::and);
  }

  /** As {@link #words}, for a text that is not in the index. */
  public static Predicate<String> matcher(String typed) {
    List<String> words = SPACE.splitAsStream(SearchText.fold(typed)).distinct().toList();
    return text -> words.stream().allMatch(SearchText.fold(text)::contains);
  }

  /** Some target is on this host or below it. */
  public static Condition targetHost(String name) {
    return holds(SearchText.hostToken(name));
  }

  /** A word may be meant as it stands, as a piece of an encoded address, or as a short link. */
  private static Condition word(String word, Domains domains) {
    String plain = SearchText.fold(word);
    String decoded = SearchText.fold(Percent.decode(word));
    Condition found =
        decoded.equals(plain) || decoded.isBlank() ? holds(plain) : holds(plain).or(holds(decoded));
    return shortLink(word, domains).map(found::or).orElse(found);
  }

  /** The links whose address begins like this word. It may lack the scheme, port or host. */
  private static Optional<Condition> shortLink(String word, Domains domains) {
    Matcher parts = HOST_AND_PATH.matcher(word);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String context = domains.defaultDomain().baseUrl().path();
    String path = parts.group(2);
    boolean inContext = !context.isEmpty() && path.startsWith(context + "/");
    String slug =
        SearchText.fold(Percent.decode(inContext ? path.substring(context.length()) : path));
    if (parts.group(1).isEmpty()) {
      return inContext ? Optional.of(begins(slug, "is not null")) : Optional.empty();
    }
    return Host.parse(parts.group(1))
        .flatMap(host -> domains.find(host).or(() -> domains.behindWww(host)))
        .map(domain -> begins(slug, "= " + domain.id()));
  }

  /** The link's name begins like that or, roughly, one of its aliases. */
  private static Condition begins(String slug, String domainTest) {
    Condition name =
        Condition.of("starts_with(l.search_text, ?) and l.domain_id " + domainTest, slug);
    Condition alias =
        Condition.of(
            "strpos(l.search_text, ?) > 0 and exists (select from alias where link_id = l.id and retired_at is null and domain_id "
                + domainTest
                + ")",
            "\n" + slug);
    return candidates(slug).and(name.or(alias));
  }

  /**
   * Adds an exact test only where the pattern is inexact, since each extra condition lowers the
   * planner's estimate.
   */
  private static Condition holds(String folded) {
    boolean exact = pattern(folded).equals("%" + escaped(folded) + "%");
    return exact
        ? candidates(folded)
        : candidates(folded).and("strpos(l.search_text, ?) > 0", folded);
  }

  private static Condition candidates(String folded) {
    return Condition.of("l.search_text like ?", pattern(folded));
  }

  /**
   * For the index, with a wildcard between longer words. It would otherwise also look up each
   * word's first letter, which a large share of all links have.
   */
  private static String pattern(String folded) {
    return BETWEEN_WORDS
        .splitAsStream(SearchText.standIn(folded))
        .map(TextSearch::escaped)
        .collect(joining("_", "%", "%"));
  }

  private static String escaped(String text) {
    return text.replaceAll("[\\\\%_]", "\\\\$0");
  }
}
