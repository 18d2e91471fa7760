package shortlink.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import shortlink.launcher.Child;
import shortlink.launcher.DataFolder;
import shortlink.launcher.PostgresPrograms;
import shortlink.launcher.Programs;
import shortlink.platform.text.Secrets;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Node;
import shortlink.testing.Server;
import shortlink.testing.Stores;

/** A primary and a synchronous standby under Patroni, with etcd. */
final class Patroni implements AutoCloseable {
  /** One PostgreSQL with the Patroni that runs it. */
  final class Member {
    final int port = Fixtures.io(Programs::freePort);
    final Server patroni = new Server(this::start);
    private final int apiPort = Fixtures.io(Programs::freePort);
    private final String name = "at" + port;
    private final Client api = new Client("http://127.0.0.1:" + apiPort, null);

    /** Patroni does not keep PostgreSQL as its child. */
    void signalPostgres(String signal) {
      Path lock = home.resolve(name + "/postmaster.pid");
      if (Files.exists(lock)) {
        ProcessHandle.of(Long.parseLong(Fixtures.io(() -> Files.readAllLines(lock)).getFirst()))
            .ifPresent(
                postmaster -> {
                  Child.signal("STOP", List.of(postmaster));
                  Child.signal(
                      signal,
                      Stream.concat(postmaster.descendants(), Stream.of(postmaster)).toList());
                });
      }
    }

    void kill() {
      if (patroni.isRunning()) {
        patroni.kill();
      }
      signalPostgres("KILL");
    }

    /**
     * With its data, so that it comes back as a new copy of the primary. Whether Patroni can rewind
     * a former primary is not on trial.
     */
    void discard() {
      kill();
      await().until(() -> !Programs.isListening(port));
      Fixtures.io(() -> Files.move(home.resolve(name), home.resolve(Fixtures.unique(name))));
    }

    /** The role is {@code primary} or {@code synchronous}. */
    boolean is(String role) {
      try {
        return api.visit(role).status() == 200;
      } catch (UncheckedIOException noAnswer) {
        return false;
      }
    }

    private List<String> lastWords() {
      List<String> lines = Fixtures.io(() -> Files.readAllLines(log(name)));
      return lines.subList(Math.max(0, lines.size() - 4), lines.size());
    }

    Stores stores(String account) {
      return Patroni.this.stores(account, List.of(this));
    }

    void switchOverTo(Member other) {
      api.send(
              "POST",
              "/switchover",
              new JsonOutput()
                  .put("leader", name)
                  .put("candidate", other.name)
                  .toString()
                  .getBytes(UTF_8))
          .expect(200);
    }

    private Child start() throws IOException {
      Path configuration =
          Files.writeString(
              home.resolve(name + ".yml"),
              """
          scope: links
          name: %1$s
          restapi: {listen: '127.0.0.1:%3$d', connect_address: '127.0.0.1:%3$d'}
          etcd3: {host: '127.0.0.1:%4$d'}
          watchdog: {mode: 'off'}
          bootstrap:
            dcs: {ttl: 10, loop_wait: 1, retry_timeout: 4, synchronous_mode: true, postgresql: {use_pg_rewind: true, parameters: {wal_keep_size: 256MB}}}
            initdb: [encoding: UTF8, locale: C.UTF-8, data-checksums, no-sync]
          postgresql:
            listen: 127.0.0.1:%2$d
            connect_address: 127.0.0.1:%2$d
            data_dir: %5$s/%1$s
            pgpass: %5$s/%1$s.pgpass
            bin_dir: %6$s
            pg_hba: [host all all 127.0.0.1/32 scram-sha-256, host replication all 127.0.0.1/32 scram-sha-256]
            parameters: {unix_socket_directories: ''} # a killed server's lock file would stop the next
            basebackup: {checkpoint: fast}
            authentication:
              superuser: {username: postgres, password: '%7$s'}
              replication: {username: replicator, password: '%7$s'}
          """
                  .formatted(
                      name,
                      port,
                      apiPort,
                      etcdPort,
                      home,
                      PostgresPrograms.byVersion().lastEntry().getValue(),
                      password));
      var command = new ArrayList<String>();
      if (new UnixSystem().getUid() == 0) {
        Files.setOwner(
            home,
            home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
        command.addAll(
            List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"));
      }
      command.addAll(List.of(Programs.require("patroni").toString(), configuration.toString()));
      return run(name, new ProcessBuilder(command));
    }
  }

  private final String password = Secrets.base62(20);

  /** Without a space, which Patroni does not quote. */
  private final Path home = Fixtures.io(() -> Files.createTempDirectory("shortlink-patroni"));

  private final int etcdPort = Fixtures.io(Programs::freePort);
  private final Server etcd = new Server(this::startEtcd);

  /** In the order of the JDBC URL. */
  final List<Member> members = List.of(new Member(), new Member());

  Patroni() {
    Fixtures.atExit(this);
    etcd.start();
    members.getFirst().patroni.start();
    await().atMost(Installation.PATIENCE).until(() -> members.getFirst().is("primary"));
    mend();
    Stores superuser = members.getFirst().stores("postgres");
    superuser.sql("create role shortlink login password '" + password + "'");
    superuser.sql("create database shortlink owner shortlink");
  }

  /** The account, and its database of the same name. */
  Stores stores(String account, List<Member> named) {
    String hosts = named.stream().map(member -> "127.0.0.1:" + member.port).collect(joining(","));
    return new Stores(
        Map.of(
            "SHORTLINK_DB_URL",
            "jdbc:postgresql://" + hosts + "/" + account,
            "SHORTLINK_DB_USER",
            account,
            "SHORTLINK_DB_PASSWORD",
            password));
  }

  /** Starts what has stopped, and waits for a primary and a synchronous standby. */
  void mend() {
    for (Member member : members) {
      member.signalPostgres("CONT");
      member.patroni.resume();
      member.patroni.start();
    }
    await()
        .atMost(Installation.PATIENCE.multipliedBy(2))
        .untilAsserted(
            () ->
                assertThat(with("primary").isPresent() && with("synchronous").isPresent())
                    .as(
                        "a primary and a synchronous standby, where Patroni says %s",
                        members.stream().map(Member::lastWords).toList())
                    .isTrue());
  }

  Optional<Member> with(String role) {
    return members.stream().filter(member -> member.is(role)).findAny();
  }

  private Child startEtcd() throws IOException {
    String clients = "http://127.0.0.1:" + etcdPort;
    String peers = "http://127.0.0.1:" + Programs.freePort();
    var command =
        new ProcessBuilder(
            Programs.require("etcd").toString(),
            "--data-dir=etcd",
            "--listen-client-urls=" + clients,
            "--advertise-client-urls=" + clients,
            "--listen-peer-urls=" + peers,
            "--initial-advertise-peer-urls=" + peers,
            "--initial-cluster=default=" + peers);
    command.environment().put("ETCD_UNSUPPORTED_ARCH", "arm64");
    Child child = run("etcd", command);
    child.awaitWhileRunning(() -> Programs.isListening(etcdPort));
    return child;
  }

  private static Path log(String name) throws IOException {
    return Files.createDirectories(Node.PROJECT.resolve("target/nodes"))
        .resolve("patroni-" + name + ".log");
  }

  private Child run(String name, ProcessBuilder command) throws IOException {
    return Child.start(
        command
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log(name).toFile())),
        home.resolve(name + ".pid"),
        "TERM");
  }

  @Override
  public void close() throws IOException {
    members.forEach(Member::kill);
    etcd.close();
    DataFolder.remove(home);
  }
}
