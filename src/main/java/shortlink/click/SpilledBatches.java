package shortlink.click;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Full batches that wait out a long outage on disk, oldest first, so that memory does not grow with
 * it. On Unix their file has no name, so a node that is killed leaves nothing behind.
 */
final class SpilledBatches {
  private record Entry(UUID id, long clicks, long position, int length) {}

  private final Deque<Entry> entries = new ArrayDeque<>();
  private @Nullable FileChannel file;

  synchronized void add(Batch batch) throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("shortlink-clicks", null), READ, WRITE, DELETE_ON_CLOSE);
    }
    var bytes = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(bytes)) {
      gzip.write(ClickKey.encode(batch.counts()).getBytes(UTF_8));
    }
    long position =
        entries.isEmpty() ? 0 : entries.getLast().position() + entries.getLast().length();
    bytes.writeTo(Channels.newOutputStream(file.position(position)));
    entries.add(new Entry(batch.id, batch.clicks(), position, bytes.size()));
  }

  /** Takes out the oldest; null if there is none. */
  synchronized @Nullable Batch poll() throws IOException {
    if (entries.isEmpty()) {
      return null;
    }
    Batch batch = read(entries.getFirst());
    entries.remove();
    if (entries.isEmpty()) {
      Objects.requireNonNull(file).truncate(0);
    }
    return batch;
  }

  /** Whether every batch passes the test. They are read one at a time, and stay in the file. */
  synchronized boolean allMatch(Predicate<Batch> test) throws IOException {
    for (Entry entry : entries) {
      if (!test.test(read(entry))) {
        return false;
      }
    }
    return true;
  }

  private Batch read(Entry entry) throws IOException {
    byte[] bytes =
        Channels.newInputStream(Objects.requireNonNull(file).position(entry.position()))
            .readNBytes(entry.length());
    try (var gzip = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
      return new Batch(entry.id(), ClickKey.decode(new String(gzip.readAllBytes(), UTF_8)));
    }
  }

  synchronized long clicks() {
    return entries.stream().mapToLong(Entry::clicks).sum();
  }
}
