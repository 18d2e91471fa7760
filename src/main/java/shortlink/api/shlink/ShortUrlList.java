package shortlink.api.shlink;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domains;
import shortlink.link.numbered.NumberedFilter;
import shortlink.link.numbered.NumberedFilter.Order;
import shortlink.link.numbered.NumberedSearch;
import shortlink.platform.json.Json;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** The list of links, which is written as it is read, since one page may be all of them. */
@Singleton
class ShortUrlList {
  private static final Map<String, Order> ORDERS =
      Map.of(
          "longUrl",
          Order.TARGET,
          "shortCode",
          Order.SLUG,
          "dateCreated",
          Order.CREATED,
          "title",
          Order.TITLE,
          "visits",
          Order.ALL_CLICKS,
          "nonBotVisits",
          Order.PEOPLES_CLICKS);

  private final NumberedSearch search;
  private final Domains domains;

  @Inject
  ShortUrlList(NumberedSearch search, Domains domains) {
    this.search = search;
    this.domains = domains;
  }

  void list(Call call) throws IOException {
    Paging<Order> paging = Paging.of(call, 10, ORDERS, "dateCreated-DESC");
    NumberedSearch.Found found =
        search.search(call.actor(), filter(call), paging.order(), paging.page());
    call.response().setContentType(MediaType.APPLICATION_JSON);
    OutputStream json = call.response().getOutputStream();
    var shown = new AtomicInteger();
    json.write("{\"shortUrls\":{\"data\":[".getBytes(UTF_8));
    found.forEach(
        link ->
            json.write(
                ((shown.getAndIncrement() == 0 ? "" : ",") + Json.text(ShortUrl.of(link)))
                    .getBytes(UTF_8)));
    json.write(
        ("],\"pagination\":" + Json.text(paging.pagination(found.total(), shown.get())) + "}}")
            .getBytes(UTF_8));
  }

  private NumberedFilter filter(Call call) {
    if (call.text("apiKeyName") != null) {
      throw Problem.invalid(
          "apiKeyName", "ShortLink does not record which key made a link. Leave this filter out.");
    }
    String domain = call.text("domain");
    return new NumberedFilter(
        call.text("searchTerm"),
        domain == null
            ? null
            : domain.equals(ShlinkDomains.DEFAULT)
                ? domains.defaultDomain()
                : domains.named(domain),
        tags(call, "tags"),
        tags(call, "excludeTags"),
        time(call, "startDate", 0),
        time(call, "endDate", 1),
        "true".equals(call.text("excludeMaxVisitsReached")),
        "true".equals(call.text("excludePastValidUntil")));
  }

  private static NumberedFilter.TagSet tags(Call call, String parameter) {
    String mode = Objects.requireNonNullElse(call.text(parameter + "Mode"), "any");
    if (!mode.matches("any|all")) {
      throw Problem.invalid(parameter + "Mode", "Use any or all.");
    }
    return new NumberedFilter.TagSet(call.tags(parameter), mode.equals("all"));
  }

  private static @Nullable Instant time(Call call, String parameter, int daysLater) {
    String typed = call.text(parameter);
    return typed == null ? null : Text.timeOrDay(parameter, typed, ZoneOffset.UTC, daysLater);
  }
}
