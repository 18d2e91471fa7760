package shortlink.testing;

import java.nio.file.Path;
import java.util.HashMap;
import shortlink.launcher.LocalPostgres;
import shortlink.launcher.LocalRedis;
import shortlink.launcher.Programs;
import shortlink.platform.text.Secrets;

/** The machine's own PostgreSQL and Redis programs, started as the launcher starts them. */
public final class LocalStores implements AutoCloseable {
  public final Path home = Fixtures.folder();
  public final int postgresPort = Fixtures.io(Programs::freePort);
  public final int redisPort = Fixtures.io(Programs::freePort);
  public final String password = Secrets.base62(20);
  public final Server postgres;
  public final Server redis;
  public final Stores stores;

  public LocalStores() {
    var localPostgres = new LocalPostgres(home, postgresPort, password);
    var localRedis = new LocalRedis(home, redisPort, password);
    postgres = new Server(localPostgres::start).start();
    redis = new Server(localRedis::start).start();
    var settings = new HashMap<>(localPostgres.settings());
    settings.putAll(localRedis.settings());
    stores = new Stores(settings);
  }

  @Override
  public void close() {
    redis.close();
    postgres.close();
  }
}
