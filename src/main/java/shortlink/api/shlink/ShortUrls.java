package shortlink.api.shlink;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domains;
import shortlink.link.LinkEdit;
import shortlink.link.Links;
import shortlink.link.NewLink;
import shortlink.link.ReusedLinks;
import shortlink.link.model.FieldType;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkName;
import shortlink.link.search.LinkSearch;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.Text;
import shortlink.url.Slug;

/** Creating, reading, editing and deleting one link. */
@Singleton
class ShortUrls {
  private final Links links;
  private final ReusedLinks reused;
  private final LinkSearch search;
  private final Domains domains;
  private final Settings settings;

  @Inject
  ShortUrls(
      Links links, ReusedLinks reused, LinkSearch search, Domains domains, Settings settings) {
    this.settings = settings;
    this.links = links;
    this.reused = reused;
    this.search = search;
    this.domains = domains;
  }

  void create(Call call) throws IOException {
    JsonInput body = call.body();
    String prefix = Objects.toString(body.string("pathPrefix"), "").strip();
    String custom = Objects.toString(body.string("customSlug"), "").strip();
    Slug chosen = custom.isEmpty() ? null : Slug.chosen(prefix + custom);
    long wanted =
        Objects.requireNonNullElse(body.number("shortCodeLength"), (long) settings.slugLength);
    int length = Math.clamp(wanted, Settings.SHORTEST_SLUG, Settings.LONGEST_SLUG);
    Slug slug =
        chosen == null && !prefix.isEmpty() ? Slug.chosen(prefix + Slug.random(length)) : chosen;
    LinkEdit fields =
        changes(body)
            .targetUrl(body.requiredString("longUrl"))
            .set(LinkField.FORWARD_QUERY, body.bool("forwardQuery", true))
            .set(LinkField.REPLACE_QUERY, true);
    var request =
        new NewLink(domains.named(body.string("domain")), slug, fields).withSlugLength(length);
    try {
      call.answer(
          ShortUrl.of(
              body.bool("findIfExists", false)
                  ? reused.findOrCreate(call.actor(), request, chosen)
                  : links.create(call.actor(), request)));
    } catch (Problem refusal) {
      throw refusal.code().equals("slug-taken")
          ? new ShlinkProblem(
              400,
              "non-unique-slug",
              refusal.detail(),
              about("customSlug", prefix + custom, body.string("domain")))
          : refusal;
    }
  }

  void get(Call call) throws IOException {
    call.answer(ShortUrl.of(find(call)));
  }

  void edit(Call call) throws IOException {
    call.answer(ShortUrl.of(update(call, changes(call.body()))));
  }

  void delete(Call call) {
    named(
        call,
        name -> {
          links.delete(call.actor(), name, null);
          return name;
        });
    call.answerNothing();
  }

  Link find(Call call) {
    return named(call, name -> search.get(call.actor(), name));
  }

  Link update(Call call, LinkEdit edit) {
    return named(call, name -> links.update(call.actor(), name, edit, null));
  }

  /** Does the work on the link that the call names. */
  private <T> T named(Call call, Function<LinkName, T> work) {
    String domain = call.text("domain");
    try {
      return work.apply(
          search.name(ShlinkDomains.DEFAULT.equals(domain) ? null : domain, call.name()));
    } catch (Problem refusal) {
      throw refusal.status() == 404 || refusal.code().equals("unknown-domain")
          ? new ShlinkProblem(
              404, "short-url-not-found", refusal.detail(), about("shortCode", call.name(), domain))
          : refusal;
    }
  }

  private static Map<String, String> about(String field, String slug, @Nullable String domain) {
    return domain == null ? Map.of(field, slug) : Map.of(field, slug, "domain", domain);
  }

  /** Only the fields that the body has, so that what Shlink does not know stays as it is. */
  private static LinkEdit changes(JsonInput body) {
    var edit = new LinkEdit();
    Optional.ofNullable(body.string("longUrl")).ifPresent(edit::targetUrl);
    for (String field : body.raw().keySet()) {
      switch (field) {
        case "validSince" -> edit.set(LinkField.STARTS_AT, body.time(field));
        case "validUntil" -> edit.set(LinkField.EXPIRES_AT, body.time(field));
        case "maxVisits" -> edit.set(LinkField.MAX_CLICKS, body.number(field));
        // A browser extension sends the tab's title, however long, and Shlink cuts it.
        case "title" ->
            edit.set(
                LinkField.TITLE,
                Text.cut(Objects.toString(body.string(field), ""), FieldType.MAX_TEXT_LENGTH));
        case "forwardQuery" -> edit.set(LinkField.FORWARD_QUERY, body.bool(field, true));
        case "tags" -> edit.tags(body.strings(field));
        default -> {}
      }
    }
    return edit;
  }
}
