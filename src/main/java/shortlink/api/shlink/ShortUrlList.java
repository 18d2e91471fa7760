package shortlink.api.shlink;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.search.Criterion;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkOrder;
import shortlink.link.search.LinkSearch;
import shortlink.link.search.Scope;
import shortlink.platform.json.Json;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** The list of links, which is written as it is read, since one page may be all of them. */
@Singleton
class ShortUrlList {
  private static final Map<String, LinkOrder> ORDERS =
      Map.of(
          "longUrl",
          LinkOrder.TARGET,
          "shortCode",
          LinkOrder.SLUG,
          "dateCreated",
          LinkOrder.CREATED,
          "title",
          LinkOrder.TITLE,
          "visits",
          LinkOrder.ALL_CLICKS,
          "nonBotVisits",
          LinkOrder.PEOPLES_CLICKS);

  private final LinkSearch search;
  private final Domains domains;
  private final Clock clock;

  @Inject
  ShortUrlList(LinkSearch search, Domains domains, Clock clock) {
    this.search = search;
    this.domains = domains;
    this.clock = clock;
  }

  void list(Call call) throws IOException {
    Paging<LinkOrder> paging = Paging.of(call, 10, ORDERS, "dateCreated-DESC");
    LinkSearch.Ids found = search.search(call.actor(), filter(call), paging.order(), paging.page());
    call.response().setContentType(MediaType.APPLICATION_JSON);
    OutputStream json = call.response().getOutputStream();
    var shown = new AtomicInteger();
    json.write("{\"shortUrls\":{\"data\":[".getBytes(UTF_8));
    search.forEach(
        call.actor(),
        found.ids(),
        link ->
            json.write(
                ((shown.getAndIncrement() == 0 ? "" : ",") + Json.text(ShortUrl.of(link)))
                    .getBytes(UTF_8)));
    json.write(
        ("],\"pagination\":" + Json.text(paging.pagination(found.total(), shown.get())) + "}}")
            .getBytes(UTF_8));
  }

  private LinkFilter filter(Call call) {
    if (call.text("apiKeyName") != null) {
      throw Problem.invalid(
          "apiKeyName", "ShortLink does not record which key made a link. Leave this filter out.");
    }
    var criteria = new TreeMap<String, Criterion>();
    BiConsumer<String, Function<String, Criterion>> ifGiven =
        (parameter, criterion) ->
            Optional.ofNullable(call.text(parameter))
                .ifPresent(typed -> criteria.put(parameter, criterion.apply(typed)));
    ifGiven.accept("searchTerm", typed -> Criterion.words(typed, domains));
    ifGiven.accept("startDate", typed -> Criterion.createdFrom(time("startDate", typed, 0)));
    // Shlink includes the end.
    ifGiven.accept(
        "endDate",
        typed -> Criterion.createdBefore(time("endDate", typed, 1).plus(1, ChronoUnit.MICROS)));
    addTags(criteria, call, "tags", Criterion::tagged);
    addTags(criteria, call, "excludeTags", Criterion::notTagged);
    if ("true".equals(call.text("excludeMaxVisitsReached"))) {
      criteria.put("excludeMaxVisitsReached", Criterion.notUsedUp());
    }
    if ("true".equals(call.text("excludePastValidUntil"))) {
      criteria.put("excludePastValidUntil", Criterion.notExpired(clock.instant()));
    }
    return new LinkFilter(
        new Scope(null, null, null, domain(call.text("domain"))), null, criteria, false);
  }

  private @Nullable Domain domain(@Nullable String typed) {
    if (typed == null) {
      return null;
    }
    return typed.equals(ShlinkDomains.DEFAULT) ? domains.defaultDomain() : domains.named(typed);
  }

  private static void addTags(
      Map<String, Criterion> criteria,
      Call call,
      String parameter,
      BiFunction<List<String>, Boolean, Criterion> criterion) {
    String mode = Objects.requireNonNullElse(call.text(parameter + "Mode"), "any");
    if (!mode.matches("any|all")) {
      throw Problem.invalid(parameter + "Mode", "Use any or all.");
    }
    List<String> tags = call.tags(parameter);
    if (!tags.isEmpty()) {
      criteria.put(parameter, criterion.apply(tags, mode.equals("all")));
    }
  }

  private static Instant time(String parameter, String typed, int daysLater) {
    return Text.timeOrDay(parameter, typed, ZoneOffset.UTC, daysLater);
  }
}
