package shortlink.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import shortlink.export.LinkExport;
import shortlink.export.Spreadsheet;
import shortlink.importing.file.Cells;
import shortlink.importing.file.DateOrder;
import shortlink.importing.file.Dates;
import shortlink.importing.file.Field;
import shortlink.importing.file.Row;
import shortlink.platform.problem.Problem;

class TransferPropertiesTest {
  @Provide
  Arbitrary<List<String>> texts() {
    return joined(
            8, "=", "+", "-", "@", "'", "\"", ",", ";", "\t", "\n", " ", "a", "é", "😀", "＝", "#")
        .map(String::strip)
        .list()
        .ofMinSize(1)
        .ofMaxSize(8);
  }

  @Provide
  Arbitrary<String> fileish() {
    return joined(
        25,
        "url",
        "slug",
        "created",
        "https://example.com/",
        ",",
        ";",
        "\t",
        "\n",
        "\r",
        "\"",
        "[",
        "{",
        "}",
        "]",
        ":",
        "\"data\"",
        "\"url\"",
        "1/2/2024",
        "é",
        "\0",
        " ");
  }

  @Property(seed = "1", tries = 300)
  void whatIsWrittenIsReadBackAndIsNeverAFormula(
      @ForAll("texts") List<String> titles, @ForAll boolean spreadsheet) {
    List<String> header = spreadsheet ? LinkExport.SPREADSHEET_HEADER : LinkExport.HEADER;
    String file =
        titles.stream()
            .map(title -> new Object[] {"", "", "", "u", title})
            .map(spreadsheet ? Spreadsheet::fullyGuardedLine : Spreadsheet::line)
            .collect(Collectors.joining("", "\ufeff" + Spreadsheet.line(header.toArray()), ""));

    assertThat(Transfers.read(file).column(Field.TITLE)).isEqualTo(titles);
    String formula = "(?s)" + (spreadsheet ? "(.*;)?" : "") + "\"*[=+@＝-].*";
    assertThat(Transfers.table(file)).noneMatch(row -> row.get("title").matches(formula));
  }

  @Property(seed = "2", tries = 1_000)
  void anyFileIsReadOrRefusedWithAReason(
      @ForAll("fileish") String start, @ForAll("fileish") String end, @ForAll boolean header) {
    byte[] file = ((header ? "url,created\n" : "") + start + end).getBytes(UTF_8);
    Throwable thrown =
        catchThrowable(
            () -> {
              Transfers.Read read = Transfers.read(file, Map.of());
              assertThat(read.rows())
                  .hasSize((int) read.inspection().rows())
                  .extracting(Row::number)
                  .isSorted()
                  .doesNotHaveDuplicates();
            });
    if (thrown != null) {
      assertThat(thrown).isInstanceOf(Problem.class);
    }
  }

  @Property(seed = "3", tries = 300)
  void countsSurviveEveryLocale(@ForAll @LongRange(max = 999_999_999_999L) long count) {
    for (String locale : List.of("en-US", "de-DE", "fr-FR", "de-CH", "en-IN")) {
      assertThat(Cells.count(String.format(Locale.forLanguageTag(locale), "%,d", count)))
          .isEqualTo(count);
    }
  }

  @Property(seed = "4", tries = 300)
  void datesSurviveEverySpelling(
      @ForAll @LongRange(min = 1_000_000_000, max = 4_000_000_000L) long second) {
    Instant time = Instant.ofEpochSecond(second);
    var dates = new Dates(ZoneOffset.UTC, DateOrder.DAY_FIRST, DateOrder.DAY_FIRST, Transfers.NOW);
    for (String form :
        List.of(
            "uuuu-MM-dd'T'HH:mm:ssXXX",
            "d/M/uuuu H:mm:ss",
            "dd.MM.uu HH:mm:ss",
            "MMMM d, uuuu h:mm:ss a")) {
      assertThat(
              dates.read(
                  DateTimeFormatter.ofPattern(form, Locale.ENGLISH)
                      .format(time.atZone(ZoneOffset.UTC))))
          .isEqualTo(time);
    }
  }

  private static Arbitrary<String> joined(int most, String... parts) {
    return Arbitraries.of(parts).list().ofMaxSize(most).map(chosen -> String.join("", chosen));
  }
}
