package shortlink.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.arquillian.container.spi.client.container.DeploymentException;
import org.jboss.arquillian.container.spi.event.StartContainer;
import org.jboss.arquillian.container.spi.event.StopContainer;
import org.jboss.arquillian.container.spi.event.container.AfterStart;
import org.jboss.arquillian.core.api.annotation.Observes;
import org.jboss.arquillian.core.api.event.ManagerStarted;
import org.jboss.arquillian.core.spi.EventContext;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.importer.ZipImporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import shortlink.launcher.DataFolder;
import shortlink.launcher.Programs;

/**
 * Has Arquillian deploy the real WAR once for all of {@link ServiceTest}'s subclasses, where it
 * would start a server for each. The tests run as clients, so Arquillian itself sends no request.
 */
public class DeployOnce implements LoadableExtension {
  @Override
  public void register(ExtensionBuilder builder) {
    builder.observer(Deployer.class);
  }

  /** Observes Arquillian's life cycle. */
  public static class Deployer {
    private static final String WAR = WildFly.CHOSEN ? "ROOT.war" : "shortlink.war";
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    /** Ahead of Arquillian's own reading of its configuration. */
    public void configure(@Observes(precedence = 100) ManagerStarted started) throws IOException {
      // Relative paths and a file of options, because the adapter splits its options at spaces.
      Path options = Path.of("target/nodes/shared-" + Shared.PORT + "/options");
      Files.createDirectories(options.getParent());
      var lines = new ArrayList<String>();
      lines.add("\"-Djava.io.tmpdir=" + Fixtures.folder() + "\"");
      lines.add("\"-DSHORTLINK_STATE_DIR=" + Fixtures.folder() + "\"");
      lines.add("-Xms128m -XX:+UnlockDiagnosticVMOptions");
      lines.add(
          "\"-XX:CompilerDirectivesFile="
              + Node.PROJECT.resolve("src/test/resources/compiler-directives.json")
              + "\"");
      Shared.stores()
          .settingsFor(Shared.ADDRESS)
          .forEach((name, value) -> lines.add("-D" + name + "=" + value));

      DataFolder.writePrivate(options, String.join("\n", lines));
      if (WildFly.CHOSEN) {
        configureWildFly(options);
      } else {
        configurePayara(options);
      }
    }

    private static void configureWildFly(Path options) throws IOException {
      int management = Programs.freePort();
      Map.of(
              "jbossHome",
              WildFly.HOME.toString(),
              "javaVmArguments",
              String.join(" ", WildFly.JAVA_OPTIONS)
                  + (" @" + options + " \"-Djboss.server.base.dir=" + WildFly.newBase() + "\""),
              "jbossArguments",
              "-Djboss.http.port=" + Shared.PORT + " -Djboss.management.http.port=" + management,
              "managementPort",
              String.valueOf(management),
              "startupTimeoutInSeconds",
              "180")
          .forEach(
              (name, value) ->
                  System.setProperty("arq.container.server.configuration." + name, value));
    }

    private static void configurePayara(Path options) throws IOException {
      // The adapter reads the port from Payara's banner, which has none if the port opens late.
      Path preboot =
          Files.writeString(
              options.resolveSibling("preboot.txt"),
              Files.readString(Path.of("payara/preboot.txt"))
                  .replace("http-listener.enabled=false", "http-listener.enabled=true"));
      Path logging =
          Files.writeString(
              options.resolveSibling("logging.properties"),
              Files.readString(Path.of("payara/logging.properties"))
                  + "\nPayaraMicro.level=INFO\n");
      System.setProperty("payara.microJar", "target/payara-micro.jar");
      // Otherwise the adapter adds --nocluster, which starts Hazelcast on every interface after
      // all.
      System.setProperty("payara.clusterEnabled", "true");
      System.setProperty("payara.randomHttpPort", "false");
      System.setProperty("payara.autoBindHttp", "false");

      System.setProperty("payara.cmdOptions", "@payara/jvm.options @" + options);
      System.setProperty(
          "payara.extraMicroOptions",
          "--nohazelcast --disablephonehome --contextroot ROOT --port "
              + Shared.PORT
              + (" --prebootcommandfile " + preboot + " --logproperties " + logging));
    }

    public void deploy(@Observes AfterStart started) throws DeploymentException {
      started
          .getDeployableContainer()
          .deploy(
              ShrinkWrap.create(ZipImporter.class, WAR)
                  .importFrom(Node.WAR.toFile())
                  .as(WebArchive.class));
      Shared.stores().weakenAdminsPassword();
    }

    /**
     * With several forks, Maven runs each class as a suite of its own, and Arquillian would start
     * and stop the server for each. So the first one keeps running until this JVM ends.
     */
    public void startOnce(@Observes EventContext<StartContainer> start) {
      if (!STARTED.getAndSet(true)) {
        List<ProcessHandle> others = ProcessHandle.current().children().toList();
        start.proceed();
        ProcessHandle.current()
            .children()
            .filter(child -> !others.contains(child))
            .forEach(
                server ->
                    Fixtures.atExit(
                        () -> {
                          server.destroy();
                          server.onExit().get(1, TimeUnit.MINUTES);
                        }));
      }
    }

    /** The stop is not passed on. */
    public void keepRunning(@Observes EventContext<StopContainer> stop) {}
  }
}
