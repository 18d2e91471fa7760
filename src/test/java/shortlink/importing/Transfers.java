package shortlink.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import shortlink.access.Actor;
import shortlink.domain.Domain;
import shortlink.importing.file.Field;
import shortlink.importing.file.FileInspection;
import shortlink.importing.file.ImportOptions;
import shortlink.importing.file.Row;
import shortlink.importing.file.Upload;
import shortlink.platform.text.BaseUrl;
import shortlink.platform.text.Host;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;

/** Files going in and coming out. The samples are made-up rows under other shorteners' headers. */
public final class Transfers {
  public static final Instant NOW = Instant.parse("2026-06-01T00:00:00Z");

  public record Read(FileInspection inspection, List<Row> rows, RowReader reader) {
    public List<String> column(Field field) {
      return rows.stream()
          .map(row -> row.fault() == null ? inspection.table().columns().cell(row, field) : "fault")
          .toList();
    }

    public RowReader.Reading first() {
      return reading(0);
    }

    RowReader.Reading reading(int index) {
      return reader.read(rows.get(index));
    }
  }

  private Transfers() {}

  static DomainAssignment placement() {
    Host host = Host.parse("sho.example").orElseThrow();
    var domain = new Domain(1, new BaseUrl("https", host, -1, ""), Domain.Settings.NONE);
    return new DomainAssignment(List.of(domain), domain);
  }

  static String sample(String name) {
    return Fixtures.io(() -> Files.readString(Path.of("src/test/resources/imports", name)));
  }

  /** That many rows, whose slugs are the prefix and a number. Every third has no slug. */
  static String sheet(String prefix, int rows) {
    return IntStream.range(0, rows)
        .mapToObj(
            i -> (i % 3 == 2 ? "" : prefix + i) + ",https://example.com/" + prefix + i + ",1\n")
        .collect(Collectors.joining("", "slug,url,clicks\n", ""));
  }

  /** {@code options} is empty or begins with an ampersand. */
  static Reply run(Client client, String file, String options) {
    return client.api("POST", "/imports?wait=true" + options, file).expect(200);
  }

  /** Created, unchanged and rejected. */
  static List<Long> counts(Reply job) {
    return List.of(job.number("created"), job.number("unchanged"), job.number("rejectedCount"));
  }

  static String newDomain(Client admin) {
    String host = Fixtures.unique("import") + ".example";
    admin.api("POST", "/domains", new JsonOutput().put("host", host)).expect(201);
    return host;
  }

  /** Those columns of each link that the client sees, between semicolons. */
  static List<String> exported(Client client, String... columns) {
    return table(client.get("/export").expect(200).text()).stream()
        .map(link -> Stream.of(columns).map(link::get).collect(Collectors.joining(";")))
        .toList();
  }

  public static List<Map<String, String>> table(String csv) {
    CSVFormat format = CSVFormat.RFC4180.builder().setHeader().get();
    return Fixtures.io(() -> CSVParser.parse(csv.substring(1), format)).stream()
        .map(CSVRecord::toMap)
        .toList();
  }

  public static Read read(String text) {
    return read(text.getBytes(UTF_8), Map.of());
  }

  public static Read read(String text, String option, String value) {
    return read(text.getBytes(UTF_8), Map.of(option, value));
  }

  public static Read read(byte[] bytes, Map<String, String> options) {
    return read(bytes, options, ZoneOffset.UTC);
  }

  static Read read(byte[] bytes, Map<String, String> options, ZoneId usersZone) {
    return Fixtures.io(
        () -> {
          try (Upload upload = Upload.of(Upload.limited(new ByteArrayInputStream(bytes)))) {
            ImportOptions parsed = ImportOptions.parse(options::get);
            FileInspection inspection = FileInspection.of(upload, parsed, NOW.atZone(usersZone));
            var rows = new ArrayList<Row>();
            inspection.table().forEachRow(rows::add);
            var admin = Actor.of(1, "admin", true, Map.of(), null);
            var workspaces = new ImportOwnership(admin, Set.of("admin"), Set.of(), null);
            return new Read(
                inspection, rows, new RowReader(inspection, parsed, placement(), workspaces));
          }
        });
  }
}
