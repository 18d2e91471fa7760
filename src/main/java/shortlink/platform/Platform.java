package shortlink.platform;

import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.servlet.ServletContext;
import java.time.Clock;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.microprofile.config.ConfigProvider;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.payara.PayaraMicro;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.CannotStart;
import shortlink.platform.settings.Settings;

/** Starts the service: settings, then PostgreSQL and its migrations, then everything else. */
@Singleton
public class Platform {
  private static final Logger LOG = Logger.getLogger(Platform.class.getName());
  private static final int EXIT_BAD_CONFIGURATION = 78;

  @Produces
  @Singleton
  static Settings settings() {
    // The raw value, because a password may contain what MicroProfile Config would expand.
    return new Settings(
        name -> {
          for (var source : ConfigProvider.getConfig().getConfigSources()) {
            String value = source.getValue(name);
            if (value != null) {
              return Optional.of(value);
            }
          }
          return Optional.empty();
        });
  }

  @Produces
  @Singleton
  static Clock clock() {
    return Clock.systemUTC();
  }

  void start(
      @Observes @Priority(0) @Initialized(ApplicationScoped.class) ServletContext first,
      Instance<Database> database,
      Instance<Scheduler> scheduler,
      Event<NodeStarted> started) {
    try {
      database.get().open();
      started.fire(new NodeStarted());
      PayaraMicro.guardTheListener(scheduler.get());
    } catch (RuntimeException failure) {
      if (failure instanceof CannotStart) {
        LOG.severe("ShortLink cannot start: " + failure.getMessage());
      } else {
        LOG.log(Level.SEVERE, "ShortLink cannot start.", failure);
      }
      // A supervisor restarts the node after status 1, but not after a bad setting.
      PayaraMicro.exit(failure instanceof CannotStart ? EXIT_BAD_CONFIGURATION : 1);
      throw failure;
    }
  }
}
