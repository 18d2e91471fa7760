package shortlink.dashboard;

import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.MultipartConfig;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.Part;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Submission;
import shortlink.dashboard.web.Viewer;
import shortlink.importing.StoredUploads;
import shortlink.importing.file.Upload;
import shortlink.platform.problem.Problem;

/** Receives the import page's file or pasted cells, and starts its preview. */
@WebServlet("/admin/import-upload")
@MultipartConfig(maxRequestSize = ImportUploadServlet.MAX_REQUEST)
public class ImportUploadServlet extends HttpServlet {
  /** The file, and the lines that a browser puts around it. */
  static final long MAX_REQUEST = Upload.MAX_BYTES + 4_096;

  private static final String PASTED = "cells";

  private final Viewer viewer;
  private final Form form;
  private final ImportPage page;
  private final StoredUploads files;
  private final Submission submission;

  @Inject
  ImportUploadServlet(
      Viewer viewer, Form form, ImportPage page, StoredUploads files, Submission submission) {
    this.viewer = viewer;
    this.form = form;
    this.page = page;
    this.files = files;
    this.submission = submission;
  }

  /** A refused file leaves the browser at this address. */
  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response) {
    viewer.redirect(viewer.url("import"));
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    // Both refusals redirect, because Faces would try to read the same body again.
    if (request.getContentLengthLong() > MAX_REQUEST) {
      viewer.redirect(viewer.urlWith("import", "upload", "too-large"));
      return;
    }
    Part part;
    try {
      Part pasted = request.getPart(PASTED);
      part = pasted != null ? pasted : request.getPart("file");
    } catch (IOException | ServletException | IllegalStateException notAWholeForm) {
      if (notAWholeForm instanceof IOException failure && !isTheClients(failure)) {
        throw failure;
      }
      viewer.redirect(viewer.urlWith("import", "upload", "broken"));
      return;
    }
    try {
      preview(part);
    } catch (Problem refusal) {
      form.refuse(refusal);
      viewer.answerWith(refusal);
      viewer.render("/pages/import.xhtml");
    }
  }

  /** The container reads an upload past the outer filter, and may also fail to write it to disk. */
  private static boolean isTheClients(IOException failure) {
    return failure instanceof EOFException
        || failure instanceof SocketException
        || failure.getCause() instanceof TimeoutException;
  }

  private void preview(@Nullable Part part) throws IOException {
    if (part == null || nameOf(part).isEmpty()) {
      throw Problem.invalid("file", "Choose a file first.");
    }
    try (InputStream bytes = part.getInputStream()) {
      if (!repeats(part)) {
        Map<String, String> options = page.optionsOfUpload();
        page.preview(files.keep(viewer.actor(), nameOf(part), bytes), options);
      }
    } finally {
      part.delete();
    }
  }

  private static String nameOf(Part part) {
    return part.getName().equals(PASTED)
        ? "Pasted cells"
        : Objects.toString(part.getSubmittedFileName(), "");
  }

  private boolean repeats(Part part) throws IOException {
    try (InputStream bytes = part.getInputStream()) {
      return viewer.query().has(Submission.ID)
          && submission.repeats(DigestUtils.sha256Hex(bytes) + nameOf(part));
    }
  }
}
