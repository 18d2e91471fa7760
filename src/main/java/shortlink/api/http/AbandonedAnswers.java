package shortlink.api.http;

import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.WriterInterceptor;
import jakarta.ws.rs.ext.WriterInterceptorContext;
import java.io.IOException;
import shortlink.platform.http.ClientGone;

/** Ends an answer quietly when its client has gone. The server would log a stack trace. */
@Provider
public class AbandonedAnswers implements WriterInterceptor {
  @Override
  public void aroundWriteTo(WriterInterceptorContext context) throws IOException {
    try {
      context.proceed();
    } catch (IOException | RuntimeException failure) {
      if (!(failure instanceof ClientGone || failure.getCause() instanceof ClientGone)) {
        throw failure;
      }
    }
  }
}
