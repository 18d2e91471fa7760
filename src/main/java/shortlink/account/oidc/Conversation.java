package shortlink.account.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;

/**
 * The calls to the provider that one page makes, under one deadline. Nimbus's own client limits
 * only each read, so a provider that sent slowly could hold a request thread for ever.
 */
final class Conversation implements AutoCloseable {
  static final int MAX_BYTES = 512 * 1024;

  private final HttpClient client;
  private final long deadline;

  Conversation(SSLContext trust, Duration patience) {
    client = HttpClient.newBuilder().sslContext(trust).version(HttpClient.Version.HTTP_1_1).build();
    deadline = System.nanoTime() + patience.toNanos();
  }

  HTTPResponse get(URI address) throws IOException {
    HTTPResponse answer = send(new HTTPRequest(HTTPRequest.Method.GET, address));
    if (!answer.indicatesSuccess()) {
      throw new IOException(address + " answered with status " + answer.getStatusCode());
    }
    return answer;
  }

  HTTPResponse send(HTTPRequest call) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(call.getURI())
            .header("Accept", "application/json")
            .method(
                call.getMethod().name(),
                HttpRequest.BodyPublishers.ofString(Objects.toString(call.getBody(), "")));
    call.getHeaderMap()
        .forEach((name, values) -> values.forEach(value -> request.setHeader(name, value)));
    var body = new ByteArrayOutputStream();
    HttpResponse<Void> response =
        await(
            call.getURI(),
            client.sendAsync(
                request.build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(
                    part ->
                        part.filter(any -> body.size() <= MAX_BYTES).ifPresent(body::writeBytes))));
    if (body.size() > MAX_BYTES) {
      throw new IOException(call.getURI() + " sent more than " + MAX_BYTES + " bytes");
    }
    var answer = new HTTPResponse(response.statusCode());
    response
        .headers()
        .firstValue("Content-Type")
        .ifPresent(type -> answer.setHeader("Content-Type", type));
    answer.setBody(body.toString(UTF_8));
    return answer;
  }

  private <T> T await(URI address, CompletableFuture<T> answer) throws IOException {
    try {
      return answer.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw new IOException(address + " did not answer in time", e);
    } catch (ExecutionException e) {
      throw new IOException(address + " could not be reached, with " + e.getCause(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the service is stopping", e);
    }
  }

  @Override
  public void close() {
    client.shutdownNow();
  }
}
