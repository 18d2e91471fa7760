package shortlink.api.shlink;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.domainadmin.DomainEdits;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.url.TargetUrl;

/** The domains, and where they send their root and their unknown slugs. */
@Singleton
public class ShlinkDomains {
  /** Stands for the default domain in a query. */
  static final String DEFAULT = "DEFAULT";

  private static final String ROOT = "baseUrlRedirect";
  private static final String UNKNOWN_SLUG = "invalidShortUrlRedirect";
  private static final String OTHER_PATH = "regular404Redirect";

  /** Any path can be a slug here, so the third is always null. */
  public record Redirects(
      @Nullable TargetUrl baseUrlRedirect,
      @Nullable TargetUrl invalidShortUrlRedirect,
      @Nullable TargetUrl regular404Redirect) {
    static Redirects of(Domain domain) {
      return new Redirects(domain.rootUrl(), domain.notFoundUrl(), null);
    }
  }

  private final Domains domains;
  private final DomainEdits edits;

  @Inject
  ShlinkDomains(Domains domains, DomainEdits edits) {
    this.domains = domains;
    this.edits = edits;
  }

  /** Clients put this into addresses, so it has the port too. */
  static String authority(Domain domain) {
    return domain.baseUrl().origin().replaceFirst("^https?://", "");
  }

  /** No domain falls back on the redirects of another, so there are no defaults. */
  void list(Call call) throws IOException {
    List<?> items =
        domains.all().stream()
            .map(
                domain ->
                    Map.of(
                        "domain",
                        authority(domain),
                        "isDefault",
                        domain.isDefault(),
                        "redirects",
                        Redirects.of(domain)))
            .toList();
    call.answer(
        Map.of(
            "domains", Map.of("data", items, "defaultRedirects", new Redirects(null, null, null))));
  }

  void setRedirects(Call call) throws IOException {
    call.actor().requireAdmin();
    JsonInput body = call.body();
    String other = body.string(OTHER_PATH);
    if (other != null && !other.isBlank() && !other.equals(body.string(UNKNOWN_SLUG))) {
      throw Problem.invalid(
          OTHER_PATH,
          "ShortLink sends every unknown path to one address. Set " + UNKNOWN_SLUG + " instead.");
    }
    var changes = new HashMap<String, String>();
    Map.of(ROOT, "rootUrl", UNKNOWN_SLUG, "notFoundUrl")
        .forEach(
            (theirs, ours) -> {
              if (body.has(theirs)) {
                changes.put(ours, Objects.toString(body.string(theirs), ""));
              }
            });
    call.answer(
        Redirects.of(
            edits.update(
                call.actor(), find(body.requiredString("domain")), JsonInput.of(changes))));
  }

  private Domain find(String authority) {
    try {
      return domains.named(authority);
    } catch (Problem unknown) {
      throw new ShlinkProblem(
          404, "domain-not-found", unknown.detail(), Map.of("authority", authority));
    }
  }
}
