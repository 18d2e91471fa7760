package shortlink.platform.outbound;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import inet.ipaddr.IPAddressString;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.commons.io.IOUtils;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.HttpsSupport;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.net.URIAuthority;
import org.apache.hc.core5.util.TimeValue;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.settings.Settings;
import shortlink.platform.settings.TlsTrust;

/**
 * Makes one request and says how it ended. It keeps no cookies, uses no proxy, and neither retries
 * nor follows a redirect. A caller that follows one calls again, and so has that address checked
 * too.
 */
@Singleton
public class Outbound {
  /** For a whole request, so that a server which trickles its answer gains nothing. */
  public static final Duration DEADLINE = Duration.ofSeconds(10);

  /** More than all {@link Workers} together, so that no request waits for a connection. */
  private static final int CONNECTIONS = 128;

  /** A receiver's answer is read only so that its connection can be used again. */
  private static final int RECEIPT_BYTES = 4 * 1024;

  private static final Duration LONGEST_RETRY_AFTER = Duration.ofDays(1);

  private final AddressPolicy policy;
  private final Duration deadline;
  private final PoolingHttpClientConnectionManager connections;
  private final CloseableHttpClient client;

  @Inject
  Outbound(Settings settings) {
    this(
        settings.rehearsal ? AddressPolicy.NONE : new AddressPolicy(settings.outboundAllow),
        SystemDefaultDnsResolver.INSTANCE,
        TlsTrust.ofThisMachine(),
        DEADLINE,
        "ShortLinkBot (+" + settings.baseUrl + ")");
  }

  Outbound(
      AddressPolicy policy,
      DnsResolver names,
      SSLContext trust,
      Duration deadline,
      String userAgent) {
    this.policy = policy;
    this.deadline = deadline;
    connections =
        PoolingHttpClientConnectionManagerBuilder.create()
            .setDnsResolver(new GuardedResolver(names, policy))
            .setTlsSocketStrategy(
                new DefaultClientTlsStrategy(
                    trust,
                    HostnameVerificationPolicy.CLIENT,
                    HttpsSupport.getDefaultHostnameVerifier()))
            .setConnectionFactory(
                ManagedHttpClientConnectionFactory.builder()
                    .http1Config(
                        Http1Config.custom()
                            .setMaxLineLength(16 * 1024)
                            .setMaxHeaderCount(100)
                            .build())
                    .build())
            .setDefaultConnectionConfig(
                ConnectionConfig.custom()
                    // Leaves time to try a host's second address.
                    .setConnectTimeout(deadline.toMillis() / 2, TimeUnit.MILLISECONDS)
                    .setValidateAfterInactivity(TimeValue.ofMilliseconds(100))
                    .build())
            .setMaxConnTotal(CONNECTIONS)
            .setMaxConnPerRoute(CONNECTIONS)
            .build();
    client =
        HttpClients.custom()
            .setConnectionManager(connections)
            .setRoutePlanner(new DefaultRoutePlanner(null))
            .setDefaultRequestConfig(
                RequestConfig.custom()
                    .setAuthenticationEnabled(false)
                    .setProtocolUpgradeEnabled(false)
                    .build())
            .setUserAgent(userAgent)
            .disableAutomaticRetries()
            .disableCookieManagement()
            .disableRedirectHandling()
            .build();
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(
        Duration.ofSeconds(30),
        "close-outbound",
        () -> connections.closeIdle(TimeValue.ofSeconds(30)));
  }

  /**
   * Whether the host is an address that would be refused. What a name means shows only on
   * connecting.
   */
  public boolean refusesOutright(Endpoint to) {
    return to.host().ascii().matches("\\[.*|[\\d.]+")
        && !policy.permits(new IPAddressString(to.hostName()).getAddress());
  }

  /** Reads at most that many bytes of the page, and drops the rest unread. */
  public Exchange get(Endpoint to, int mostBytes) {
    HttpUriRequestBase request = request("GET", to);
    request.setHeader("Accept", "text/html, */*;q=0.8");
    request.setHeader("Connection", "close");
    return send(request, mostBytes);
  }

  public Exchange postJson(Endpoint to, Map<String, String> headers, String json) {
    HttpUriRequestBase request = request("POST", to);
    headers.forEach(request::setHeader);
    request.setEntity(
        new ByteArrayEntity(json.getBytes(UTF_8), ContentType.create("application/json")));
    return send(request, RECEIPT_BYTES);
  }

  @PreDestroy
  void close() {
    client.close(CloseMode.IMMEDIATE);
  }

  /** Made of its parts, because {@link URI} refuses URLs that browsers and servers accept. */
  private static HttpUriRequestBase request(String method, Endpoint to) {
    var request = new HttpUriRequestBase(method, URI.create("/"));
    request.setScheme(to.scheme());
    request.setAuthority(new URIAuthority(to.hostName(), to.port()));
    request.setPath(to.path());
    return request;
  }

  private Exchange send(HttpUriRequestBase request, int mostBytes) {
    if (Workload.current().servesRequests()) {
      throw new IllegalStateException("An outbound request may not hold a request thread.");
    }
    var timer = new CompletableFuture<Boolean>();
    var unused =
        timer
            .completeOnTimeout(true, deadline.toMillis(), TimeUnit.MILLISECONDS)
            .thenApply(late -> late && request.cancel());
    try {
      return answer(client.executeOpen(null, request, null), mostBytes);
    } catch (IOException | RuntimeException failure) {
      // The client reports some malformed answers, and a cancelled request, as unchecked
      // exceptions.
      return timer.getNow(false) ? Exchange.Failure.TIMED_OUT : reasonOf(failure);
    } finally {
      timer.complete(false);
      // Closing the response would read an endless body to its end. A connection whose answer was
      // read whole is back in the pool by now.
      request.cancel();
    }
  }

  private static Exchange.Answer answer(ClassicHttpResponse response, int mostBytes) {
    var body = new ByteArrayOutputStream();
    HttpEntity entity = response.getEntity();
    try {
      if (entity != null && mostBytes > 0) {
        IOUtils.copyLarge(entity.getContent(), body, 0, mostBytes);
      }
    } catch (IOException cutShort) {
      // The status stands, and what has arrived may be all that the caller needs.
    }
    String location = header(response, "Location");
    return new Exchange.Answer(
        response.getCode(),
        // Servers send UTF-8 there, and the client reads each byte of a header as one character.
        location.isEmpty() ? null : new String(location.getBytes(ISO_8859_1), UTF_8),
        retryAfter(header(response, "Retry-After"), Instant.now()),
        header(response, "Content-Type"),
        new ByteArrayInputStream(body.toByteArray()));
  }

  private static String header(ClassicHttpResponse response, String name) {
    Header header = response.getFirstHeader(name);
    return header == null ? "" : header.getValue();
  }

  /** The header gives seconds or a date. */
  static Duration retryAfter(String header, Instant now) {
    Instant until =
        header.matches("\\d{1,15}")
            ? now.plusSeconds(Long.parseLong(header))
            : DateUtils.parseStandardDate(header);
    if (until == null || until.isBefore(now)) {
      return Duration.ZERO;
    }
    return Collections.min(List.of(Duration.between(now, until), LONGEST_RETRY_AFTER));
  }

  private static Exchange.Failure reasonOf(Exception failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
        return Exchange.Failure.BAD_CERTIFICATE;
      }
    }
    return switch (failure) {
      case GuardedResolver.NotPublic refused -> Exchange.Failure.NOT_PUBLIC;
      case UnknownHostException unknown -> Exchange.Failure.UNKNOWN_NAME;
      case InterruptedIOException late -> Exchange.Failure.TIMED_OUT;
      default -> Exchange.Failure.BROKEN_OFF;
    };
  }
}
