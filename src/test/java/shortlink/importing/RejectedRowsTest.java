package shortlink.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.importing.Transfers.read;

import java.nio.charset.Charset;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.importing.file.Field;

class RejectedRowsTest {
  @Provide
  Arbitrary<String> cells() {
    return Arbitraries.of("=", "-", "@", "'", "\"", ",", ";", "\n", " ", "a", "é", "😀")
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "5", tries = 300)
  void rejectedRowReadsAsItDidInItsFile(
      @ForAll("cells") String target, @ForAll("cells") String title) {
    Transfers.Read first =
        read(
            "slug;url;title\n"
                + CSVFormat.RFC4180.builder().setDelimiter(';').get().format("a", target, title)
                + "\n");
    Transfers.Read again = read(rejected(read(rejected(first), "delimiter", "semicolon")));
    assertThat(again.inspection().table().columns().names())
        .containsExactly("slug", "url", "title", "rejectionReason");
    assertThat(again.column(Field.TARGET)).isEqualTo(first.column(Field.TARGET));
    assertThat(again.column(Field.TITLE)).isEqualTo(first.column(Field.TITLE));
  }

  @Test
  void passwordsAndAddressesAreLeftOutEvenOfARowWhoseCellsHaveMoved() {
    String file =
        rejected(
            read(
                "slug,url,password,title,ip\na,u,hunter2,A,2001:db8::1\nb,u,v,hunter2,B,198.51.100.7\n"));
    assertThat(file).doesNotContain("hunter2", "2001", "198.51").contains("a,u,yes,A,,Wrong");
    assertThat(read(file).column(Field.TARGET)).containsExactly("u", "fault");
    assertThat(read(file).first().whyDisabled()).contains("password");
  }

  @Test
  void dateKeepsTheOrderThatOtherRowsShowed() {
    Transfers.Read read = read("url,expires\nu,03.04.2030 9:30\nu,03.14.2030\n");
    assertThat(new RejectedRows(read.inspection()).line(read.rows().getFirst(), "Wrong"))
        .startsWith("u,2030-03-04 9:30,");
  }

  @ParameterizedTest
  @CsvSource({"0, UTF-8", "2, UTF-8", "2, windows-1252"})
  void mendedRowsAreReadRightlyWithTheOptionsOfTheirFile(String headerRow, Charset savedAs) {
    String top = headerRow.equals("0") ? "" : "Liste\nCode;Wohin\n";
    Map<String, String> options =
        Map.of(
            "encoding", "windows-1252", "headerRow", headerRow, "columns", "#1=slug,#2=targetUrl");
    byte[] file = (top + "müsli;Müsli\n").getBytes(Charset.forName("windows-1252"));

    Transfers.Read mended = read(rejected(read(file, options)).getBytes(savedAs), options);

    assertThat(mended.column(Field.SLUG)).containsExactly("müsli");
    assertThat(mended.column(Field.TARGET)).containsExactly("Müsli");
  }

  private static String rejected(Transfers.Read read) {
    var rows = new RejectedRows(read.inspection());
    return rows.header()
        + read.rows().stream().map(row -> rows.line(row, "Wrong")).collect(Collectors.joining());
  }
}
