package shortlink.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.launcher.Child;
import shortlink.testing.Fixtures;
import shortlink.testing.Server;

/**
 * A new Debian 13 in a folder. Once booted it has its own processes and a network with nothing but
 * a loopback, so its servers keep their usual ports.
 */
final class DebianMachine implements AutoCloseable {
  private static @Nullable Path base;

  final Path root = Fixtures.folder().resolve("root");
  private final Server init = new Server(this::startInit);

  DebianMachine() {
    Shell.script(
            """
        mkdir "$1" && tar -C "$1" -xf "$2"
        printf '#!/bin/sh\\nexit 101\\n' >"$1/usr/sbin/policy-rc.d" && chmod +x "$1/usr/sbin/policy-rc.d"
        chmod 1777 "$1/dev/shm"
        """,
            root,
            base())
        .succeeds();
  }

  /** The smallest system that has apt, as a tar file. */
  static synchronized Path base() {
    if (base == null) {
      assertThat(new UnixSystem().getUid())
          .as("These tests need root. Leave them out with -Dtests.excluded=timed,root")
          .isZero();
      Path tar = Fixtures.folder().resolve("debian.tar");
      Shell.script(
              "mmdebstrap --quiet --variant=minbase --dpkgopt=force-unsafe-io trixie \"$1\" http://deb.debian.org/debian",
              tar)
          .succeeds();
      base = tar;
    }
    return base;
  }

  /** Before the boot, with this machine's network. The packages' servers are not started. */
  Shell runOnline(String script) {
    return inRoot(
        List.of(
            "unshare", "--pid", "--fork", "--kill-child", "--mount-proc=" + root.resolve("proc")),
        script);
  }

  void boot() {
    init.start();
    await()
        .until(
            () ->
                init.child().process().children().findAny().isPresent()
                    && run("test -e /proc/1").status() == 0);
    Fixtures.io(
        () ->
            Files.copy(
                Path.of("src/test/resources/debian/systemctl"), root.resolve("tmp/systemctl")));
    run("""
        ip link set lo up
        hostname links && echo '127.0.0.1 localhost links sho.test' >/etc/hosts
        mv /usr/bin/systemctl /usr/bin/systemctl.real && install /tmp/systemctl /usr/bin
        mkdir -p /run/systemd/system
        """)
        .succeeds();
  }

  Shell run(String script) {
    long first = init.child().process().children().findAny().orElseThrow().pid();
    return inRoot(
        List.of("nsenter", "--target", String.valueOf(first), "--net", "--pid", "--mount", "--uts"),
        script);
  }

  private Shell inRoot(List<String> namespaces, String script) {
    var command = new ArrayList<>(namespaces);
    command.addAll(
        List.of(
            "chroot",
            root.toString(),
            "env",
            "-i",
            "PATH=/usr/sbin:/usr/bin",
            "HOME=/root",
            "DEBIAN_FRONTEND=noninteractive",
            "bash",
            "-ec",
            script));
    return Shell.run(Map.of(), command);
  }

  /** The first process is a shell, because it must reap the servers that end. */
  private Child startInit() throws IOException {
    var command =
        new ProcessBuilder(
            "unshare",
            "--net",
            "--uts",
            "--pid",
            "--fork",
            "--kill-child",
            "--mount-proc=" + root.resolve("proc"),
            "bash",
            "-c",
            "while :; do sleep 3600; done");
    return Child.start(command, Fixtures.folder().resolve("pid"), "KILL");
  }

  @Override
  public void close() {
    init.close();
  }
}
