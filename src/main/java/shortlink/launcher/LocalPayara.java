package shortlink.launcher;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Payara Micro with the options in {@code payara/}, as in production.
 *
 * @param project the checkout
 * @param home where it unpacks itself and keeps its state
 * @param contextPath empty for the root
 */
public record LocalPayara(Path project, Path home, int port, String contextPath) {
  private static final int FIRST_ANSWER_MILLIS = 120_000;

  public String address() {
    return "http://127.0.0.1:" + port + contextPath;
  }

  public Child start(
      Path war, Map<String, String> settings, ProcessBuilder.Redirect log, List<String> javaOptions)
      throws IOException {
    Path work = home.resolve("payara");
    DataFolder.remove(work);
    Files.createDirectories(work);
    // A copy, so that a build meanwhile cannot change the file under a running server.
    Path ownWar = Files.copy(war, work.resolve("shortlink.war"));
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("@" + project.resolve("payara/jvm.options"));
    command.add("-Djava.io.tmpdir=" + work);
    command.addAll(javaOptions);
    command.addAll(List.of("-jar", project.resolve("target/payara-micro.jar").toString()));
    command.addAll(List.of("--nohazelcast", "--disablephonehome", "--port", String.valueOf(port)));
    command.addAll(
        List.of("--prebootcommandfile", project.resolve("payara/preboot.txt").toString()));
    command.addAll(
        List.of("--postdeploycommandfile", project.resolve("payara/postdeploy.txt").toString()));
    command.addAll(
        List.of("--logproperties", project.resolve("payara/logging.properties").toString()));
    command.addAll(List.of("--contextroot", contextPath.isEmpty() ? "/" : contextPath));
    command.addAll(List.of("--deploy", ownWar.toString()));
    var server = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log);
    server.environment().keySet().removeIf(name -> name.startsWith("SHORTLINK_"));
    server.environment().put("SHORTLINK_STATE_DIR", home.resolve("state").toString());
    server.environment().putAll(settings);
    return Child.start(server, home.resolve("payara.pid"), "TERM");
  }

  /** Payara opens its port once it has tried to deploy, and stays up even if that failed. */
  public boolean awaitService(Child server) throws IOException {
    if (!server.awaitWhileRunning(() -> Programs.isListening(port))) {
      return false;
    }
    return apiStatus(Map.of()) == HttpURLConnection.HTTP_UNAUTHORIZED;
  }

  /** Only a refusal counts against a key, so that an outage cannot make the launcher forget it. */
  boolean acceptsKey(String key) {
    try {
      return apiStatus(Map.of("Authorization", "Bearer " + key))
          != HttpURLConnection.HTTP_UNAUTHORIZED;
    } catch (IOException noAnswer) {
      return true;
    }
  }

  private int apiStatus(Map<String, String> headers) throws IOException {
    var api =
        (HttpURLConnection)
            URI.create(address() + "/api/v1/links").toURL().openConnection(Proxy.NO_PROXY);
    api.setReadTimeout(FIRST_ANSWER_MILLIS);
    headers.forEach(api::setRequestProperty);
    try {
      return api.getResponseCode();
    } finally {
      api.disconnect();
    }
  }
}
