package shortlink.importing;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.UUID;
import shortlink.access.Actor;
import shortlink.importing.file.Upload;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.Problem;

/**
 * Files between their upload in the dashboard and their import. They are in PostgreSQL because the
 * next request may reach another node. Each user has one at a time, so they cannot fill the disk.
 */
@Singleton
public class StoredUploads {
  private static final int PART_BYTES = 1024 * 1024;

  /** How many rows of up to a megabyte one transaction deletes. */
  private static final int LARGE_ROWS = 20;

  private final Database database;

  @Inject
  StoredUploads(Database database) {
    this.database = database;
  }

  public StoredUpload keep(Actor actor, String name, InputStream bytes) throws IOException {
    actor.requireWrite();
    var id = UUID.randomUUID();
    database.deleteInSteps("import_file", "owner_id = ?", LARGE_ROWS, actor.userId());
    InputStream sent = Upload.fromClient(bytes);
    for (int part = 0; ; part++) {
      byte[] read = sent.readNBytes(PART_BYTES);
      Upload.checkSize((long) part * PART_BYTES + read.length);
      database.update(
          "insert into import_file (id, part, owner_id, bytes) values (?, ?, ?, ?)",
          id,
          part,
          actor.userId(),
          read);
      if (read.length < PART_BYTES) {
        return new StoredUpload(id, name);
      }
    }
  }

  /** Only for the user who uploaded it. */
  void copy(Actor actor, StoredUpload file, OutputStream to) throws IOException {
    for (int part = 0; ; part++) {
      byte[] bytes = part(actor, file, part);
      to.write(bytes);
      if (bytes.length < PART_BYTES) {
        return;
      }
    }
  }

  void drop(StoredUpload file) {
    database.deleteInSteps("import_file", "id = ?", LARGE_ROWS, file.id());
  }

  void dropOld() {
    database.deleteInSteps("import_file", "stored_at < now() - interval '1 day'", LARGE_ROWS);
  }

  private byte[] part(Actor actor, StoredUpload file, int part) {
    return database
        .one(
            "select bytes from import_file where id = ? and part = ? and owner_id = ?",
            row -> row.getBytes(1),
            file.id(),
            part,
            actor.userId())
        .orElseThrow(() -> Problem.notFound("This file is no longer kept. Upload it again."));
  }
}
