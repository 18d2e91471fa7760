package shortlink.click;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import java.util.logging.Logger;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.CannotStart;
import shortlink.platform.settings.Settings;

/**
 * Batches that wait in the node's state folder, one file each: the full ones of a long outage, and
 * those that a stop left unwritten. A file never changes, and is deleted once PostgreSQL has its
 * batch. Writing a batch twice is harmless, so nodes may share a folder.
 */
@Singleton
class DiskBatches {
  private static final Logger LOG = Logger.getLogger(DiskBatches.class.getName());
  private static final String SUFFIX = ".gz";

  private record Entry(UUID id, long clicks) {}

  private final Deque<Entry> queue = new ArrayDeque<>();
  private final Path stateFolder;
  private volatile Path folder;

  @Inject
  DiskBatches(Settings settings) {
    this(settings.stateDir);
  }

  DiskBatches(Path stateFolder) {
    this.stateFolder = stateFolder;
    this.folder = stateFolder;
  }

  /**
   * Queues what earlier runs left. Each installation has a folder of its own, since a link's id
   * means another link in another database.
   */
  synchronized void open(String installation) {
    folder = stateFolder.resolve("clicks-" + installation);
    try {
      // An outage is too late to find out that the folder is closed to this user.
      Files.delete(Files.createTempFile(Files.createDirectories(folder), null, null));
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
        for (Path file : files) {
          Batch batch = read(file);
          if (batch != null) {
            queue.add(new Entry(batch.id, batch.clicks()));
          }
        }
      }
    } catch (IOException e) {
      throw new CannotStart(
          "SHORTLINK_STATE_DIR must be a folder that this user can write to, and that a reboot keeps.");
    }
  }

  /** Saves a batch that the caller then forgets, and gets back from {@link #poll}. */
  synchronized void add(Batch batch) {
    save(batch);
    queue.add(new Entry(batch.id, batch.clicks()));
  }

  /** Writes the file, whole or not at all. No click may be added to the batch afterwards. */
  void save(Batch batch) {
    try {
      var bytes = new ByteArrayOutputStream();
      try (var gzip = new GZIPOutputStream(bytes)) {
        gzip.write(ClickKey.encode(batch.counts()).getBytes(UTF_8));
      }
      Path partial = Files.createTempFile(Files.createDirectories(folder), null, null);
      try {
        Files.move(
            Files.write(partial, bytes.toByteArray(), WRITE, SYNC), file(batch.id), ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The next batch, or null if there is none. Its file stays until {@link #delete}. */
  synchronized @Nullable Batch poll() {
    Batch batch = null;
    while (batch == null && !queue.isEmpty()) {
      batch = read(file(queue.remove().id()));
    }
    return batch;
  }

  /** Does nothing if the batch was never saved. */
  void delete(UUID id) {
    try {
      Files.deleteIfExists(file(id));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  synchronized long clicks() {
    return queue.stream().mapToLong(Entry::clicks).sum();
  }

  /** A file that cannot be read is left for the next start, so that it holds up no other. */
  private static @Nullable Batch read(Path file) {
    try (InputStream bytes = Files.newInputStream(file);
        var gzip = new GZIPInputStream(bytes)) {
      return new Batch(
          UUID.fromString(file.getFileName().toString().replace(SUFFIX, "")),
          ClickKey.decode(new String(gzip.readAllBytes(), UTF_8)));
    } catch (NoSuchFileException writtenByAnotherNode) {
      return null;
    } catch (IOException | RuntimeException e) {
      LOG.warning("The clicks in " + file + " cannot be read: " + e);
      return null;
    }
  }

  private Path file(UUID id) {
    return folder.resolve(id + SUFFIX);
  }
}
