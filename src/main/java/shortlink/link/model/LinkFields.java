package shortlink.link.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.Flat;
import shortlink.platform.json.Json;
import shortlink.platform.json.Records;
import shortlink.platform.problem.Problem;
import shortlink.url.PathForwarding;
import shortlink.url.TargetUrl;

/**
 * The values of everything that a link's owner can edit, one for each {@link LinkField}. The table,
 * the cache and the history store them under the components' names.
 */
public record LinkFields(
    @Flat.Inline RedirectPolicy policy,
    @Nullable String title,
    List<String> tags,
    @Nullable String externalId,
    boolean watch,
    @Nullable String note) {

  private static final int MAX_BRANCH_BYTES = 40 * 1024;

  /** An import's record of 64 KB, less room for the link's name, owner, counts and times. */
  private static final int MAX_EXPORTED_BYTES = 60 * 1024;

  /** From the JSON of a link's row or of a version. */
  public static LinkFields stored(String json) {
    return Json.read(Json.object(json), LinkFields.class);
  }

  /** The targets of every kind, and where visitors go once the link is gone. */
  public List<TargetUrl> urls() {
    return LinkField.ALL.stream().flatMap(field -> field.urlsIn(this)).toList();
  }

  /** Refuses values that cannot go together. */
  public LinkFields check() {
    Limits limits = policy.limits();
    if (limits.startsAt() != null
        && limits.expiresAt() != null
        && !limits.expiresAt().isAfter(limits.startsAt())) {
      throw Problem.invalid("expiresAt", "The link must expire after it starts.");
    }
    if (policy.permanent()
        && LinkField.with(LinkField.Trait.NEVER_PERMANENT).stream()
            .anyMatch(field -> field.isSetIn(this))) {
      throw Problem.invalid(
          "permanent",
          "Browsers keep a permanent link, so it cannot have an expiry, a click limit, a password, rules or a split. Remove those, or turn permanent off.");
    }
    if (policy.forwardPath()) {
      policy
          .targets()
          .forEach(
              target ->
                  PathForwarding.check(
                      target.equals(policy.targetUrl()) ? "targetUrl" : "forwardPath", target));
    }
    return checkSize();
  }

  /**
   * Refuses a link so large that a page of its like would fill the heap, or that its line in an
   * export could not be imported. Only rules and a split can make it so.
   */
  public LinkFields checkSize() {
    if (!policy.branches()) {
      return this;
    }
    String field = policy.split().isEmpty() ? "rules" : "split";
    if (policy.targets().skip(1).mapToInt(target -> target.text().length()).sum()
        > MAX_BRANCH_BYTES) {
      throw Problem.invalid(
          field,
          "The targets of the rules and the split may be 40 KB together. Shorten or remove some.");
    }
    String json = Json.text(shown());
    // CSV doubles a quotation mark, and may guard what follows a semicolon.
    long escapes = json.chars().filter(c -> c == '"' || c == ';').count();
    if (json.getBytes(UTF_8).length + escapes > MAX_EXPORTED_BYTES) {
      throw Problem.invalid(
          field,
          "The link would be over 60 KB in an export. Shorten its targets, title, note or tags.");
    }
    return this;
  }

  /**
   * The fields as the API and the history show them. A password shows only as {@code hasPassword}.
   */
  public Map<String, @Nullable Object> shown() {
    Map<String, @Nullable Object> values = Records.values(this);
    values.put("hasPassword", values.remove(LinkField.PASSWORD_HASH.name()) != null);
    return values;
  }
}
