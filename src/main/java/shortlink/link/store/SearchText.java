package shortlink.link.store;

import com.ibm.icu.text.Normalizer2;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import shortlink.abuse.BlockedHosts;
import shortlink.link.model.Alias;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.platform.text.Percent;
import shortlink.platform.text.Text;
import shortlink.url.TargetUrl;

/**
 * The column {@code search_text}, in which a search looks for its words. It is made here, as those
 * words are, so that no locale of PostgreSQL's has a say. Its lines are:
 *
 * <ol>
 *   <li>a slash and the slug, the same for each alias with its label, the searched fields, and
 *       every target as an address bar shows it, all {@link #fold folded};
 *   <li>the {@link #standIn} of each of those that is not ASCII;
 *   <li>a {@link #hostToken} for each target.
 * </ol>
 */
public final class SearchText {
  private static final Normalizer2 CASE_FOLD = Normalizer2.getNFKCCasefoldInstance();

  private static final List<LinkField<?>> SEARCHED = LinkField.with(LinkField.Trait.SEARCHED);

  /**
   * The scripts whose marks people leave out when they type. Elsewhere a mark makes another letter,
   * as in the Cyrillic й, the Japanese が and the vowels of Indic scripts.
   */
  private static final Pattern ACCENTS =
      Pattern.compile("(?<=[\\p{IsLatin}\\p{IsGreek}\\p{IsHebrew}\\p{IsArabic}])\\p{Mn}+");

  /** From here on are the scripts of East Asia, in which two characters make a word. */
  private static final int FIRST_WIDE = 0x2e80;

  private SearchText() {}

  public static String of(Link link) {
    var lines = new LinkedHashSet<String>();
    var hosts = new LinkedHashSet<String>();
    lines.add(fold("/" + link.name().slug()));
    for (Alias alias : link.aliases().all()) {
      lines.add(fold("/" + alias.name().slug()));
      Stream.ofNullable(alias.label()).forEach(label -> lines.add(fold(label)));
    }
    for (LinkField<?> field : SEARCHED) {
      Stream.ofNullable(field.valueIn(link.fields()))
          .flatMap(value -> value instanceof List<?> items ? items.stream() : Stream.of(value))
          .forEach(text -> lines.add(fold(text.toString())));
    }
    for (TargetUrl target : link.policy().targets().toList()) {
      String shown = fold(Percent.decode(target.text()));
      lines.add(shown);
      target
          .host()
          .ifPresent(
              host -> {
                hosts.add(hostToken(BlockedHosts.nameOf(host)));
                if (host.name().contains("xn--")) {
                  lines.add(shown.replace(host.name(), fold(host.inUnicode())));
                }
              });
    }
    lines.addAll(lines.stream().map(SearchText::standIn).toList());
    lines.addAll(hosts);
    return String.join("\n", lines);
  }

  /** One form for every letter case and width, without accents. */
  static String fold(String text) {
    if (Text.isPrintableAscii(text)) {
      return text.toLowerCase(Locale.ROOT);
    }
    String decomposed = Normalizer2.getNFDInstance().normalize(CASE_FOLD.normalize(text));
    String bare =
        Normalizer2.getNFCInstance().normalize(ACCENTS.matcher(decomposed).replaceAll(""));
    var folded = new StringBuilder();
    for (int i = 0; i < bare.length(); i++) {
      char c = bare.charAt(i);
      switch (c) {
        // Other letters that people type in a plainer form.
        case 'æ' -> folded.append("ae");
        case 'đ', 'ð' -> folded.append('d');
        case 'ħ' -> folded.append('h');
        case 'ı' -> folded.append('i');
        case 'ł' -> folded.append('l');
        case 'ø' -> folded.append('o');
        case 'œ' -> folded.append("oe");
        case 'ŧ' -> folded.append('t');
        case 'þ' -> folded.append("th");
        case 'ё' -> folded.append('е');
        default -> folded.append(Character.isISOControl(c) ? ' ' : c);
      }
    }
    return folded.toString();
  }

  /**
   * Folded text with capitals in place of all that is not ASCII, which the trigram index would skip
   * in the C locale. Many texts share a stand-in, so it only narrows a search. No folded word can
   * match those capitals by accident.
   */
  static String standIn(String folded) {
    if (Text.isPrintableAscii(folded)) {
      return folded;
    }
    var ascii = new StringBuilder();
    for (int c : folded.codePoints().toArray()) {
      ascii.append((char) (c < 0x80 ? c : 'A' + c % 26));
      if (c >= FIRST_WIDE) {
        ascii.append((char) ('A' + c / 26 % 26));
      }
    }
    return ascii.toString();
  }

  /**
   * A subdomain's token ends in its parent's, so one search finds both. No other text holds a tab.
   */
  static String hostToken(String name) {
    return "." + name + "\t";
  }
}
