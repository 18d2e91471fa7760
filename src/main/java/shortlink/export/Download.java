package shortlink.export;

import java.io.IOException;
import java.io.OutputStream;

/** A file that is ready to be sent. Whatever could refuse it has been asked already. */
public record Download(String fileName, String contentType, Body body) {
  public static Download csv(String fileName, Body body) {
    return new Download(fileName, "text/csv;charset=UTF-8", body);
  }

  /** Writes the file as it reads what goes into it. */
  public interface Body {
    void writeTo(OutputStream bytes) throws IOException;
  }

  /** The value of {@code Content-Disposition}. */
  public String disposition() {
    return "attachment; filename=\"" + fileName.replaceAll("[^\\w.-]", "_") + "\"";
  }
}
