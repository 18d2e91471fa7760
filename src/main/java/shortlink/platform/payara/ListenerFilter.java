package shortlink.platform.payara;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.CharConversionException;
import java.util.function.BooleanSupplier;
import org.glassfish.grizzly.Transport;
import org.glassfish.grizzly.filterchain.BaseFilter;
import org.glassfish.grizzly.filterchain.FilterChain;
import org.glassfish.grizzly.filterchain.FilterChainContext;
import org.glassfish.grizzly.filterchain.NextAction;
import org.glassfish.grizzly.http.HttpContent;
import org.glassfish.grizzly.http.HttpPacket;
import org.glassfish.grizzly.http.HttpRequestPacket;
import org.glassfish.grizzly.http.HttpResponsePacket;
import org.glassfish.grizzly.http.server.FileCacheFilter;
import org.glassfish.grizzly.http.util.HttpStatus;
import org.glassfish.grizzly.memory.Buffers;

/**
 * Corrects two answers that Payara gives before any servlet filter runs. A path or {@code Host}
 * that it cannot decode gets 400 in place of an empty 200, and a request during the deployment gets
 * 503 in place of 404 or 500.
 */
final class ListenerFilter extends BaseFilter {
  private final BooleanSupplier deployed;

  private ListenerFilter(BooleanSupplier deployed) {
    this.deployed = deployed;
  }

  private static final byte[] BODY =
      "The request's path or Host header is malformed.\n".getBytes(UTF_8);

  /**
   * Takes the place of the file cache, which the service does not use. Adding a filter would move
   * the others under the connections that are already open.
   */
  static void install(Object transport, BooleanSupplier deployed) {
    var chain = (FilterChain) ((Transport) transport).getProcessor();
    int index =
        Math.max(chain.indexOfType(FileCacheFilter.class), chain.indexOfType(ListenerFilter.class));
    chain.set(index, new ListenerFilter(deployed));
  }

  @Override
  public NextAction handleWrite(FilterChainContext context) {
    if (!deployed.getAsBoolean()
        && context.<Object>getMessage() instanceof HttpPacket packet
        && packet.getHttpHeader() instanceof HttpResponsePacket response
        && (response.getStatus() == 404 || response.getStatus() == 500)) {
      response.setStatus(HttpStatus.SERVICE_UNAVAILABLE_503);
    }
    return context.getInvokeAction();
  }

  @Override
  public NextAction handleRead(FilterChainContext context) {
    Object message = context.getMessage();
    if (!(message instanceof HttpContent content
            && content.getHttpHeader() instanceof HttpRequestPacket request)
        || isWellFormed(request)) {
      return context.getInvokeAction();
    }
    HttpResponsePacket response = request.getResponse();
    if (!response.isCommitted()) {
      response.setStatus(HttpStatus.BAD_REQUEST_400);
      response.setContentType("text/plain");
      response.setContentLength(BODY.length);
      response.setHeader("Cache-Control", "no-store");
      request.getProcessingState().setError(true);
      context.write(
          HttpContent.create(response, true, Buffers.wrap(context.getMemoryManager(), BODY)));
      context.getConnection().closeSilently();
    }
    return context.getStopAction();
  }

  /** Grizzly keeps both results, so a good request pays for neither twice. */
  private static boolean isWellFormed(HttpRequestPacket request) {
    try {
      request.getRequestURIRef().getDecodedRequestURIBC(true);
      return request.serverName().getLength() > 0
          && request.getServerPort() >= 0
          && request.getServerPort() <= 65_535;
    } catch (CharConversionException | RuntimeException malformed) {
      return false;
    }
  }
}
