package shortlink.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static shortlink.importing.Transfers.read;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.function.IOBiConsumer;
import org.junit.jupiter.api.Test;
import shortlink.importing.file.Field;
import shortlink.importing.file.Row;
import shortlink.importing.file.UndecidedSheet;
import shortlink.platform.problem.Problem;
import shortlink.testing.Fixtures;

/**
 * LibreOffice 7.4 saved the two samples. The other workbooks are one of them with a part changed.
 */
class WorkbookTest {
  private static final byte[] EXHIBITS = sample("exhibits.xlsx");
  private static final String SHEET = "xl/worksheets/sheet2.xml";
  private static final String TEXTS = "xl/sharedStrings.xml";

  @Test
  void cellsAreReadAsTheyAreMeant() {
    Transfers.Read read = read(EXHIBITS, Map.of());

    assertThat(read.rows()).extracting(Row::number).containsExactly(4L, 5L, 6L, 7L);
    assertThat(read.column(Field.SLUG)).containsExactly("007", "008", "1234567890123", "mar-1");
    assertThat(read.column(Field.TITLE))
        .containsExactly("Maske, 1.200 v. Chr.", "青銅の鏡", "=1+1", "a_x0041_b");
    assertThat(read.column(Field.TARGET))
        .containsExactly(
            "https://example.com/objekt/7",
            "https://example.com/objekt/8#text",
            "https://example.com/objekt/1234567890123",
            "https://example.com/objekt/10");
    assertThat(read.column(Field.EXPIRES))
        .containsExactly("2031-04-03", "2031-04-03T18:30", "", "");
    assertThat(read.column(Field.CLICKS)).containsExactly("1204", "42", "", "");
    assertThat(String.join(" ", read.inspection().warnings()))
        .contains("\"Wohin\" is full of URLs", "not \"Hinweise\"", "header is in row 3");
  }

  @Test
  void oneOfSeveralSheetsWithUrlsMustBeChosen() {
    byte[] rooms = sample("rooms.xlsx");

    for (String unfit : List.of("", "Saal 9")) {
      assertThatThrownBy(() -> read(rooms, Map.of("sheet", unfit)))
          .isInstanceOfSatisfying(
              UndecidedSheet.class,
              open -> assertThat(open.sheets()).containsExactly("Saal 1", "Säle 2 & 3"));
    }
    assertThat(read(rooms, Map.of("sheet", "säle 2 & 3")).column(Field.TARGET))
        .containsExactly("https://example.com/2", "https://example.com/3");
  }

  @Test
  void titleWithAHyperlinkStaysATitleInAnUpdate() {
    assertThat(
            read(EXHIBITS, Map.of("update", "true", "columns", "Wohin=ignore")).column(Field.TITLE))
        .contains("青銅の鏡");
  }

  @Test
  void datesOfAnOldMacintoshCountFrom1904() {
    byte[] file =
        changed("xl/workbook.xml", xml -> xml.replace("date1904=\"false\"", "date1904=\"true\""));

    assertThat(read(file, Map.of()).column(Field.EXPIRES)).startsWith("2035-04-04");
  }

  @Test
  void formulaWithoutItsResultIsNamed() {
    byte[] file = changed(SHEET, xml -> xml.replace("</f><v>42</v>", "</f>"));

    assertThat(read(file, Map.of()).inspection().warnings())
        .anyMatch(text -> text.contains("without their results"));
  }

  @Test
  void workbookPastALimitIsRefusedWithThatLimit() {
    String wide = "<row r=\"9\"><c r=\"XFD9\"/></row>";
    assertRefused(
        SHEET,
        "</sheetData>",
        "<row><c><v>1</v></c></row>".replace("1", "1".repeat(1 << 16)),
        4_200,
        "256 MB");
    assertRefused(
        TEXTS, "</sst>", "<si><t>" + "a".repeat(1_000) + "</t></si>", 70_000, "more texts");
    assertRefused(SHEET, "</sheetData>", wide, 70_000, "more texts");
    assertRefused(
        SHEET, "</hyperlinks>", "<hyperlink ref=\"A1:XFD99999\" r:id=\"rId1\"/>", 1, "hyperlinks");
    assertRefused(TEXTS, "</sst>", "<row><si><t>a</t></si></row>", 1, "damaged");
    assertRefused(SHEET, "</row>", "<c/>", 100_000, "array formulas");
    assertRefused(
        SHEET, "</sheetData>", "<row r=\"2000000000\"><c><v>1</v></c></row>", 1, "5,000,000 rows");
    assertRefused(
        SHEET, "</sheetData>", "<row r=\"9\"><c t=\"s\"><v>2000000000</v></c></row>", 1, "damaged");
    assertRefused(
        SHEET, "</sheetData>", "<row r=\"9\"><c><v>1E999999999</v></c></row>", 1, "damaged");
  }

  @Test
  void damagedFileIsReadOrRefusedButNeverFails() {
    var random = new Random(28);
    for (int round = 0; round < 150; round++) {
      byte[] file =
          round % 3 == 0
              ? Arrays.copyOf(EXHIBITS, 4 + random.nextInt(EXHIBITS.length - 1_000))
              : changed(
                  List.of(SHEET, TEXTS, "xl/styles.xml", "xl/workbook.xml").get(random.nextInt(4)),
                  xml -> {
                    int at = random.nextInt(xml.length() - 9);
                    return xml.substring(0, at)
                        + "-9x".charAt(random.nextInt(3))
                        + xml.substring(at + random.nextInt(9));
                  });
      assertThat(catchThrowable(() -> read(file, Map.of())))
          .as("round %s", round)
          .satisfiesAnyOf(
              failure -> assertThat(failure).isNull(),
              failure -> assertThat(failure).isInstanceOf(Problem.class));
    }
  }

  /** Puts that many copies of the text before the first {@code place} in the part. */
  private static void assertRefused(
      String part, String place, String text, int copies, String cause) {
    byte[] file =
        rewritten(
            part,
            (xml, zip) -> {
              zip.write(xml.substring(0, xml.indexOf(place)).getBytes(UTF_8));
              byte[] copy = text.getBytes(UTF_8);
              for (int i = 0; i < copies; i++) {
                zip.write(copy);
              }
              zip.write(xml.substring(xml.indexOf(place)).getBytes(UTF_8));
            });
    assertThatThrownBy(() -> read(file, Map.of()))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(cause);
  }

  private static byte[] changed(String part, UnaryOperator<String> change) {
    return rewritten(part, (xml, zip) -> zip.write(change.apply(xml).getBytes(UTF_8)));
  }

  private static byte[] rewritten(String part, IOBiConsumer<String, OutputStream> writer) {
    return Fixtures.io(
        () -> {
          var bytes = new ByteArrayOutputStream();
          try (var from = new ZipInputStream(new ByteArrayInputStream(EXHIBITS));
              var to = new ZipOutputStream(bytes)) {
            to.setLevel(1);
            for (ZipEntry entry = from.getNextEntry(); entry != null; entry = from.getNextEntry()) {
              to.putNextEntry(new ZipEntry(entry.getName()));
              if (entry.getName().equals(part)) {
                writer.accept(new String(from.readAllBytes(), UTF_8), to);
              } else {
                from.transferTo(to);
              }
            }
          }
          return bytes.toByteArray();
        });
  }

  static byte[] sample(String name) {
    return Fixtures.io(() -> Files.readAllBytes(Path.of("src/test/resources/imports", name)));
  }
}
