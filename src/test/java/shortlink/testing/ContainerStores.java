package shortlink.testing;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.util.Map;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import shortlink.platform.text.Secrets;

/** PostgreSQL and Redis from Testcontainers, for the profile {@code containers}. */
final class ContainerStores {
  private ContainerStores() {}

  static Stores start() {
    String password = Secrets.base62(20);
    GenericContainer<?> postgres = onLoopback("postgres:17", 5432);
    postgres.withEnv(Map.of("POSTGRES_USER", "shortlink", "POSTGRES_PASSWORD", password));
    postgres.waitingFor(Wait.forLogMessage(".*ready to accept connections.*", 2)).start();
    GenericContainer<?> redis = onLoopback("redis:7", 6379);
    redis
        .withCommand("redis-server", "--requirepass", password, "--maxmemory-policy", "allkeys-lfu")
        .start();
    return new Stores(
        Map.of(
            "SHORTLINK_DB_URL",
            "jdbc:postgresql://127.0.0.1:" + postgres.getFirstMappedPort() + "/shortlink",
            "SHORTLINK_DB_USER",
            "shortlink",
            "SHORTLINK_DB_PASSWORD",
            password,
            "SHORTLINK_REDIS_URL",
            "redis://:" + password + "@127.0.0.1:" + redis.getFirstMappedPort()));
  }

  private static GenericContainer<?> onLoopback(String image, int port) {
    GenericContainer<?> container = new GenericContainer<>(image);
    Fixtures.atExit(container);
    var binding = new PortBinding(Ports.Binding.bindIp("127.0.0.1"), ExposedPort.tcp(port));
    container
        .withExposedPorts(port)
        .withCreateContainerCmdModifier(create -> create.getHostConfig().withPortBindings(binding));
    return container;
  }
}
