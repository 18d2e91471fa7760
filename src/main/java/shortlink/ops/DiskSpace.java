package shortlink.ops;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.settings.Settings;

/**
 * What a node can know of disks. PostgreSQL tells its database's size, but not the room that is
 * left beside it.
 */
@Singleton
public class DiskSpace {
  /** The bytes of one disk. */
  public record Room(long free, long total) {
    public boolean isLow() {
      return free < total / 10;
    }
  }

  private final Database database;
  private final Path stateFolder;
  private volatile long databaseBytes;

  @Inject
  DiskSpace(Database database, Settings settings) {
    this.database = database;
    this.stateFolder = settings.stateDir;
  }

  /** As last measured, so that it can be shown while PostgreSQL is down. */
  public long databaseBytes() {
    return databaseBytes;
  }

  /** Empty if the folder has gone, or cannot be read. */
  public Optional<Room> ofStateFolder() {
    try {
      FileStore disk = Files.getFileStore(stateFolder);
      return Optional.of(new Room(disk.getUsableSpace(), disk.getTotalSpace()));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  void watch(@Observes NodeStarted started, Scheduler scheduler) {
    measure();
    scheduler.every(Duration.ofMinutes(1), "database-size", this::measure);
  }

  private void measure() {
    databaseBytes = database.number("select pg_database_size(current_database())");
  }
}
