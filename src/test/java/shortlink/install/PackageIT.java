package shortlink.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import shortlink.platform.text.Secrets;
import shortlink.testing.Slow;

/**
 * The life of one installation, as the manual has it. That also runs Java 21, PostgreSQL 17 and
 * Redis 8.
 */
@Slow
@Tag("root")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 15, unit = TimeUnit.MINUTES)
class PackageIT {
  private static final String KEY = Secrets.base62(40);
  private static final String CURL = "curl --silent --show-error --insecure ";

  /** The machine reaches no public authority, so Caddy signs for itself. */
  private static final String OWN_CERTIFICATES =
      "sed -i 's/on_demand_tls {/local_certs\\n&/' usr/share/shortlink/Caddyfile";

  private static DebianMachine machine;

  @BeforeAll
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  static void install() {
    machine = new DebianMachine();
    Shell.script("cp target/shortlink_*_all.deb \"$1/tmp/shortlink.deb\"", machine.root).succeeds();
    assertThat(
            machine
                .runOnline(
                    "apt-get update -qq && apt-get install -y -qq --no-install-recommends systemd iproute2 && apt-get install -y -qq /tmp/shortlink.deb")
                .succeeds())
        .contains("shortlink setup");
    machine
        .runOnline(
            "systemd-analyze verify --recursive-errors=no shortlink@8080.service shortlink-backup.service shortlink-backup.timer")
        .succeeds();
    machine.boot();
    machine.run(OWN_CERTIFICATES).succeeds();
  }

  @AfterAll
  static void shutDown() {
    machine.close();
  }

  @Test
  @Order(1)
  void oneCommandGivesANodeWithHttpsAndAFirstBackup() {
    assertThat(machine.run("shortlink setup 'sho.rt/go'").fails()).contains("name alone");
    String done = machine.run("shortlink setup sho.test").succeeds();
    assertThat(done)
        .contains("https://sho.test/admin/", "restored its 0 links")
        .containsPattern("Password +\\p{XDigit}{24}");
    sql(
        "insert into api_key (user_id, name, key_hash, can_write) select id, 'test', encode(sha256('"
            + KEY
            + "'), 'hex'), true from app_user");

    await()
        .until(
            () ->
                machine
                    .run(CURL + "--fail https://sho.test/health/ready")
                    .output()
                    .contains("\"degraded\":[]"));
    assertThat(api("POST", "/links", "{\"slug\":\"menu\",\"targetUrl\":\"https://example.com/1\"}"))
        .contains("\"https://sho.test/menu\"");
    assertThat(visit()).isEqualTo("https://example.com/1");
    assertThat(machine.run(CURL + "--write-out '%{redirect_url}' http://sho.test/menu").succeeds())
        .isEqualTo("https://sho.test/menu");
    assertThat(
            machine
                .run(
                    CURL
                        + "--fail --output /tmp/code -H 'Authorization: Bearer "
                        + KEY
                        + "' 'https://sho.test/api/v1/links/menu/qr?format=png' && head -c 4 /tmp/code")
                .succeeds())
        .endsWith("PNG");
    await().until(() -> sql("select clicks + bot_clicks from link_total").equals("1"));
    assertThat(machine.run("stat -c %U /proc/$(cat /run/units/shortlink@8080.service)").succeeds())
        .isEqualTo("shortlink");

    String settings = settings();
    machine.run("shortlink setup sho.test").succeeds();
    assertThat(machine.run("shortlink setup other.test").fails())
        .contains("is set up for https://sho.test");
    assertThat(settings()).isEqualTo(settings);
  }

  @Test
  @Order(2)
  void rehearsalRunsACopyThatSendsNoWebhook() {
    machine
        .run(
            """
            sed -n 's/^SHORTLINK_DB_URL=//p' /etc/shortlink/env >/etc/shortlink/url=
            sed -i 's|^SHORTLINK_DB_URL=.*|SHORTLINK_DB_URL_FILE=/etc/shortlink/url=|' /etc/shortlink/env
            echo SHORTLINK_OUTBOUND_ALLOW=127.0.0.1 >>/etc/shortlink/env && systemctl start shortlink-backup
            """)
        .succeeds();
    String copy =
        machine
            .run(
                """
        setsid shortlink rehearse "$(ls /var/backups/shortlink/* | tail -n 1)" >/tmp/rehearsal 2>&1 &
        until /usr/share/shortlink/bin/is-live 8079; do kill -0 $! || { cat /tmp/rehearsal; exit 1; }; sleep 1; done
        curl --silent --write-out '%%{redirect_url}' http://127.0.0.1:8079/menu
        curl --silent -H 'Authorization: Bearer %s' http://127.0.0.1:8079/api/v1/subscriptions -d '{"types":["link.updated"],"url":"http://127.0.0.1:8080/"}'
        kill -- -$! && while pgrep -g $! >/dev/null; do sleep 0.2; done
        """
                    .formatted(KEY))
            .succeeds();

    assertThat(copy).contains("https://example.com/1", "not public");
    assertThat(sql("select clicks + bot_clicks from link_total")).isEqualTo("1");
    assertThat(
            sql("select string_agg(datname, ' ') from pg_database where datname like 'shortlink%'"))
        .isEqualTo("shortlink");
  }

  @Test
  @Order(3)
  void upgradeTakesABackupAndKeepsEverySettingAndARestoreGoesBack() {
    machine
        .run(
            "printf 'SHORTLINK_LISTEN_ADDRESS=0.0.0.0\\nSHORTLINK_JAVA_OPTIONS=-Xmx600m -XX:TieredStopAtLevel=1\\n' >>/etc/shortlink/env")
        .succeeds();
    String settings = settings();
    visit();
    String upgrade =
        machine
            .run(
                """
                dpkg-deb --raw-extract /tmp/shortlink.deb /tmp/next && sed -i 's/^Version: .*/&+1/' /tmp/next/DEBIAN/control
                cd /tmp/next && %s
                dpkg-deb -Znone --build /tmp/next /tmp/next.deb && apt-get install -y -qq /tmp/next.deb
                """
                    .formatted(OWN_CERTIFICATES))
            .succeeds();

    assertThat(upgrade).contains("restored its 1 links");
    assertThat(settings()).isEqualTo(settings);
    assertThat(sql("select clicks + bot_clicks from link_total")).isEqualTo("2");
    assertThat(machine.run("ss -Hltn sport = 8080").succeeds())
        .containsPattern("(0.0.0.0|\\*):8080");
    assertThat(machine.run("cat /proc/$(cat /run/units/shortlink@8080.service)/cmdline").succeeds())
        .contains("-Xmx600m");

    api("PATCH", "/links/menu", "{\"targetUrl\":\"https://example.com/2\"}");
    assertThat(visit()).isEqualTo("https://example.com/2");
    assertThat(
            machine.run("shortlink restore $(ls /var/backups/shortlink/* | tail -n 1)").succeeds())
        .contains("is kept as shortlink_until_");
    assertThat(visit()).isEqualTo("https://example.com/1");
  }

  @Test
  @Order(4)
  void hostNameThatDoesNotResolveGetsOneLine() {
    Shell start =
        machine.run(
            "unshare --uts sh -c 'hostname nameless && /usr/share/shortlink/bin/node 8081 /nonexistent'");
    assertThat(start.status()).isEqualTo(78);
    assertThat(start.output()).hasLineCount(1).endsWith("/etc/hosts: 127.0.1.1 nameless");
  }

  @Test
  @Order(5)
  void removalStopsTheNodeAndKeepsTheData() {
    String settings = settings();
    machine.run("apt-get purge -y -qq shortlink").succeeds();

    assertThat(machine.run("ss -Hltn sport = 8080").succeeds()).isEmpty();
    assertThat(settings()).isEqualTo(settings);
    assertThat(sql("select slug from link")).isEqualTo("menu");
    assertThat(machine.run("ls /var/backups/shortlink").succeeds()).contains(".dump");
    assertThat(machine.run("cat /var/log/shortlink@8080.service.log").succeeds())
        .doesNotContain("\tat ");
  }

  private static String visit() {
    return await()
        .until(
            () ->
                machine
                    .run(
                        CURL
                            + "--user-agent 'Mozilla/5.0 Firefox/130.0' --output /dev/null --write-out '%{redirect_url}' https://sho.test/menu")
                    .output(),
            answer -> answer.startsWith("https:"));
  }

  private static String api(String method, String path, String body) {
    return machine
        .run(
            CURL
                + "--fail-with-body -X %s -H 'Authorization: Bearer %s' -d '%s' https://sho.test/api/v1%s"
                    .formatted(method, KEY, body, path))
        .succeeds();
  }

  private static String sql(String statement) {
    return machine
        .run("runuser -u postgres -- psql -XAt shortlink -c \"" + statement + "\"")
        .succeeds();
  }

  private static String settings() {
    return machine.run("cat /etc/shortlink/env").succeeds();
  }
}
