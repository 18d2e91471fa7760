package shortlink.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.MessageBodyWriter;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import shortlink.platform.http.Responses;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;

/**
 * Writes records as JSON, and reads a body as JSON whatever its type, since {@code curl -d} calls
 * it a form.
 */
@Provider
@Produces({MediaType.APPLICATION_JSON, Responses.PROBLEM_JSON})
public class JsonBodies implements MessageBodyReader<JsonInput>, MessageBodyWriter<Record> {
  private static final int MAX_BYTES = 256 * 1024;

  /** Parsed, a value takes up to fifty times the room of its text. The largest link has 500. */
  private static final int MAX_VALUES = 10_000;

  @Override
  public boolean isReadable(
      Class<?> type, Type generic, Annotation[] annotations, MediaType media) {
    return type == JsonInput.class;
  }

  @Override
  public JsonInput readFrom(
      Class<JsonInput> type,
      Type generic,
      Annotation[] annotations,
      MediaType media,
      MultivaluedMap<String, String> headers,
      InputStream body)
      throws IOException {
    return read(body);
  }

  public static JsonInput read(InputStream body) throws IOException {
    return read(body, MAX_BYTES, MAX_VALUES);
  }

  public static JsonInput read(InputStream body, int maxBytes, int maxValues) throws IOException {
    byte[] bytes = body.readNBytes(maxBytes + 1);
    if (bytes.length > maxBytes) {
      throw Problem.tooLarge("This JSON body may be at most " + maxBytes / 1024 + " KB.");
    }
    try {
      // Strictly, because a replacement character in a target would be a wrong link.
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return JsonInput.parse(text.startsWith("\ufeff") ? text.substring(1) : text, maxValues);
    } catch (CharacterCodingException e) {
      throw new Problem(400, "malformed-json", "The body is not UTF-8. Send it in that encoding.");
    }
  }

  @Override
  public boolean isWriteable(
      Class<?> type, Type generic, Annotation[] annotations, MediaType media) {
    return type.isRecord();
  }

  @Override
  public void writeTo(
      Record answer,
      Class<?> type,
      Type generic,
      Annotation[] annotations,
      MediaType media,
      MultivaluedMap<String, Object> headers,
      OutputStream body)
      throws IOException {
    Json.write(answer, body);
    body.write('\n');
  }
}
