package shortlink.importing;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shortlink.importing.Transfers.read;
import static shortlink.importing.Transfers.sample;

import java.io.OutputStream;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.input.NullInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.export.LinkExport;
import shortlink.export.Spreadsheet;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Field;
import shortlink.importing.file.Row;
import shortlink.importing.file.UndecidedColumns;
import shortlink.importing.file.UnknownEncoding;
import shortlink.importing.file.Upload;
import shortlink.platform.problem.Problem;

class FileShapesTest {

  private static final String CLEAN =
      "slug,url,title\ncafé,https://example.com/crème,Menü – 5 €\nb,https://example.com/b,Two\n";

  static Stream<byte[]> savedForms() {
    return Stream.concat(
        Stream.of(
            ("\ufeff" + CLEAN.replace(',', '\t')).getBytes(UTF_16LE),
            ("\ufeff" + CLEAN).getBytes(UTF_16BE)),
        Stream.of(
                CLEAN,
                "\ufeff" + CLEAN,
                CLEAN.replace(',', ';'),
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace('\n', '\r'),
                CLEAN.strip(),
                CLEAN.replace("\n", "\n,,\n \n"),
                CLEAN.replace(",", " ,\u00a0"),
                CLEAN.replace("\n", ",\n"),
                CLEAN.replace("slug,url,title", "Short_Code,LONG URL, Title"),
                "sep=;\n" + CLEAN.replace(',', ';'),
                "Links\nAll of them, as of May\n\n" + CLEAN)
            .map(text -> text.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void savedFormsGiveTheSameCells(byte[] file) {
    Transfers.Read read = read(file, Map.of());
    assertThat(read.column(Field.SLUG)).containsExactly("café", "b");
    assertThat(read.column(Field.TARGET))
        .containsExactly("https://example.com/crème", "https://example.com/b");
    assertThat(read.column(Field.TITLE)).containsExactly("Menü – 5 €", "Two");
  }

  @Test
  void fileThatIsNotUtf8ShowsItsFirstSuchLineInEachEncoding() {
    String file =
        "url,title\n"
            + "https://example.com/,Plain\n".repeat(2_000)
            + "https://example.com/,Меню\n";
    assertThatThrownBy(() -> read(file.getBytes(Charset.forName("windows-1251")), Map.of()))
        .isInstanceOfSatisfying(
            UnknownEncoding.class,
            unknown ->
                assertThat(unknown.readings())
                    .extracting(reading -> reading.encoding() + " " + reading.line())
                    .contains(
                        "windows-1251 https://example.com/,Меню",
                        "windows-1252 https://example.com/,Ìåíþ"));
  }

  @Test
  void byteOrderMarkOverridesTheOption() {
    assertThat(read("\ufeff" + CLEAN, "encoding", "windows-1251").column(Field.SLUG))
        .containsExactly("café", "b");
  }

  @Test
  void utf8WithAStrayByteNeedsTheOption() {
    byte[] file = "url,title\nhttps://example.com/café,A\nhttps://example.com/,?".getBytes(UTF_8);
    file[file.length - 1] = (byte) 0xe9;
    assertThatThrownBy(() -> read(file, Map.of()))
        .isInstanceOfSatisfying(
            Problem.class,
            problem -> {
              assertThat(problem.code()).isEqualTo("ambiguous-file");
              assertThat(problem.field()).isEqualTo("encoding");
            });
    assertThat(read(file, Map.of("encoding", "UTF-8")).column(Field.TARGET))
        .containsExactly("https://example.com/café", "https://example.com/");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Links",
        "Links,",
        "Links;",
        "Links,May",
        "Links,\n,\nURLs,",
        "Target,https://a.example"
      })
  void titleThatIsAColumnNameIsNotTheHeader(String title) {
    for (String delimiter : List.of(",", ";", "\t")) {
      String sheet = "Site,URL\nshop.example,https://example.com/a\n".replace(",", delimiter);
      assertThat(read(title + "\n" + sheet).column(Field.TARGET))
          .filteredOn(target -> !target.equals("fault"))
          .containsExactly("https://example.com/a");
    }
  }

  @Test
  void firstRowWithoutATargetIsNotTheHeader() {
    String file = "Code;Wohin;Text\nflyer;;Flyer\nkarte;https://example.com/karte;Karte\n";
    Transfers.Read read = read(file, "columns", "#1=slug,#2=targetUrl");
    assertThat(read.column(Field.SLUG)).containsExactly("flyer", "karte");
  }

  @Test
  void onlyATitleAboveTheHeaderIsPassedOver() {
    Transfers.Read read = read("My links\nhttps://example.com/a\nb,c\nurl,slug\nexample.com/d,d\n");
    assertThat(read.rows()).extracting(Row::number).containsExactly(2L, 3L, 5L);
    assertThat(read.rows().getFirst().fault()).contains("above the header", "row 4", "headerRow");
    assertThat(read.column(Field.TARGET)).containsExactly("fault", "fault", "example.com/d");
  }

  @Test
  void headerRowCanBeChosen() {
    String file =
        "Meine Links;Mai;2024\n" + "Notiz\n".repeat(60) + "Code;Wohin\na;https://example.com/a\n";
    Transfers.Read read =
        read(file.getBytes(UTF_8), Map.of("headerRow", "62", "columns", "#1=slug,#2=targetUrl"));
    assertThat(read.inspection().table().columns().names()).containsExactly("Code", "Wohin");
    assertThat(read.column(Field.SLUG)).containsExactly("fault", "a");

    assertThatThrownBy(() -> read(file, "headerRow", "63")).hasMessageContaining("holds a link");
    assertThatThrownBy(() -> read(file, "headerRow", "64"))
        .hasMessageContaining("nothing in that row");
    assertThatThrownBy(() -> read(file, "headerRow", "-1")).hasMessageContaining("whole number");
  }

  @Test
  void sheetWithoutAHeaderKeepsItsFirstRow() {
    byte[] file = "flyer;;Flyer\nkarte;https://example.com/karte;Karte\n".getBytes(UTF_8);
    assertThat(
            read(file, Map.of("headerRow", "0", "columns", "#1=slug,#2=targetUrl"))
                .column(Field.SLUG))
        .containsExactly("flyer", "karte");
    assertThat(read("links\nexample.com/a\n", "headerRow", "0").column(Field.TARGET))
        .containsExactly("links", "example.com/a");
  }

  @Test
  void jsonItemThatLooksLikeAWrapperIsStillARow() {
    assertThat(
            read("[{\"type\":\"view\",\"url\":\"a\"},{\"url\":\"b\",\"slug\":\"b\"}]")
                .column(Field.TARGET))
        .containsExactly("a", "b");
    assertThat(
            read("{\"Ziel\":\"a\",\"items\":[]}\n{\"Ziel\":\"b\"}\n", "columns", "Ziel=targetUrl")
                .column(Field.TARGET))
        .containsExactly("a", "b");
  }

  @Test
  void jsonListThatIsNotReadIsNamed() {
    assertThat(
            read("{\"links\":[{\"url\":\"a\"}],\"archived\":[{\"url\":\"b\"}]}")
                .inspection()
                .warnings())
        .singleElement()
        .asString()
        .contains("\"archived\" is not read");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Links,,",
        "Links,example.com/b,",
        "Links,https://example.com/b,Name",
        "B,example.com/b,\nSite,URL,Note"
      })
  void rowThatHoldsAColumnNameIsNotTheHeader(String rows) {
    Transfers.Read read =
        read(
            "Site,URL,Note\n" + rows + "\nA,https://example.com/a,\n",
            "columns",
            "Site=ignore,Note=ignore");
    assertThat(read.rows().getFirst().number()).isEqualTo(2);
    assertThat(read.column(Field.TARGET)).endsWith("https://example.com/a");
  }

  @Test
  void apostropheInsideACellIsAGuardOnlyInOurOwnFiles() {
    String target = "https://example.com/q?a=1;'-1'";
    Transfers.Read theirs = read("url,title\n" + target + ",'=1+1\n");
    assertThat(theirs.column(Field.TARGET)).containsExactly(target);
    assertThat(theirs.column(Field.TITLE)).containsExactly("=1+1");

    for (List<String> header : List.of(LinkExport.SPREADSHEET_HEADER, Columns.REPORT_HEADER)) {
      String ours =
          Spreadsheet.line(header.toArray()) + Spreadsheet.fullyGuardedLine("", "", "", target);
      assertThat(read(ours).column(Field.TARGET)).containsExactly(target);
    }
  }

  @Test
  void exportOfTheFirstReleaseIsReadExactly() {
    String file =
        """
        \ufeffslug,domain,shortUrl,targetUrl,title,tags,owner,state,enabled,startsAt,expiresAt,maxClicks,\
        hasPassword,forwardQuery,permanent,rules,split,clicks,botClicks,importedClicks,version,createdAt,updatedAt
        a,sho.rt,https://sho.rt/a,https://example.com/a;'-b;''-c,'=1;'@2,,admin,active,true,,,,\
        false,false,false,,,0,0,0,1,2026-01-01T00:00:00Z,2026-01-01T00:00:00Z
        """;
    assertThat(read(file).column(Field.TARGET)).containsExactly("https://example.com/a;-b;'-c");
    assertThat(read(file).column(Field.TITLE)).containsExactly("=1;@2");
  }

  @Test
  void jsonHasNoFormulaGuards() {
    assertThat(read("[{\"url\":\"u\",\"title\":\"'-1';'-2'\"}]").column(Field.TITLE))
        .containsExactly("'-1';'-2'");
  }

  @Test
  void byteOrderMarkOfAnAppendedFileIsNoPartOfACell() {
    assertThat(read("example.com/a\n\ufeffexample.com/b\n").column(Field.TARGET))
        .containsExactly("example.com/a", "example.com/b");
  }

  @Test
  void anotherEncodingCanBeNamed() {
    byte[] file = "url,title\nhttps://example.com/,Меню".getBytes(Charset.forName("windows-1251"));
    assertThat(read(file, Map.of("encoding", "windows-1251")).column(Field.TITLE))
        .containsExactly("Меню");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "URL\n"})
  void listKeepsCommasAndSemicolonsInItsUrls(String header) {
    assertThat(
            read(header
                    + "https://example.com/1,2\n\nexample.org/a;b\n\"https://example.com/3,4\"\n")
                .column(Field.TARGET))
        .containsExactly("https://example.com/1,2", "example.org/a;b", "https://example.com/3,4");
  }

  @Test
  void sheetWithoutAHeaderIsNotTakenForAList() {
    String file = "https://example.com/a,promo\nhttps://example.com/b,sale\n";
    assertThatThrownBy(() -> read(file)).hasMessageContainingAll("header row", "delimiter");
    assertThat(read(file.getBytes(UTF_8), Map.of("delimiter", "none")).rows()).hasSize(2);
  }

  @Test
  void linkIsTheTargetOnlyWhereNothingElseIs() {
    assertThat(read("link,slug\na,b").column(Field.TARGET)).containsExactly("a");
    assertThat(read("link,url\na,b").column(Field.TARGET)).containsExactly("b");
    assertThatThrownBy(() -> read("Link,Custom Link,Engagements\nbit.ly/a,,1"))
        .isInstanceOf(UndecidedColumns.class);
    assertThatThrownBy(() -> read("target,destination\na,b")).hasMessageContaining("could both be");
  }

  @Test
  void campaignSourceIsNotTakenForASlug() {
    assertThat(read("url,source\na,newsletter\nb,newsletter").column(Field.SLUG)).containsOnly("");
  }

  @Test
  void strayCommaSpoilsOnlyItsOwnRow() {
    Transfers.Read read = read("slug,title,url\nb,B,u2\nc,\"two\nlines\",u3\nd,D,u4,5\nf,F,u6\n");
    assertThat(read.column(Field.TARGET)).containsExactly("u2", "u3", "fault", "u6");
    assertThat(read.rows()).extracting(Row::number).containsExactly(2L, 3L, 4L, 5L);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5, 50_000})
  void brokenQuoteRefusesTheFileAndNamesItsRow(int rowsAfter) {
    String rest = "https://example.com/,fine\n".repeat(rowsAfter);
    for (String broken : List.of("\"Open", "\"a\"b")) {
      assertThatThrownBy(() -> read("url,title\nu,fine\nu," + broken + "\n" + rest))
          .hasMessageContainingAll("Row 3", "quotation mark");
    }
  }

  @Test
  void orderOfDayAndMonthComesFromTheFileOrTheOption() {
    String file = "url,created\nu,03/04/2024\n";
    Instant april = Instant.parse("2024-04-03T00:00:00Z");
    assertThatThrownBy(() -> read(file))
        .hasMessageContainingAll("03/04/2024", "row 2", "dateOrder");
    assertThatThrownBy(() -> read(file + "u,13/04/2024\nu,04/13/2024"))
        .hasMessageContainingAll("row 3", "row 4");
    assertThat(read(file + "u,13/04/2024").inspection().dates().read("03/04/2024"))
        .isEqualTo(april);
    assertThat(
            read(file.getBytes(UTF_8), Map.of("dateOrder", "day-first"))
                .inspection()
                .dates()
                .read("03/04/2024"))
        .isEqualTo(april);
  }

  @Test
  void kuttPageSaysHowManyLinksAreMissing() {
    assertThat(read(sample("kutt.json")).inspection().warnings()).isEmpty();
    assertThat(
            read(sample("kutt.json").replace("\"total\": 2", "\"total\": 120"))
                .inspection()
                .warnings())
        .singleElement()
        .asString()
        .contains("118 are missing");
  }

  @Test
  void unfitFilesAreRefusedWithTheirCause() {
    assertThatThrownBy(() -> read("PK\3\4 and so on")).hasMessageContaining("damaged workbook");
    assertThatThrownBy(
            () -> read(new byte[] {(byte) 0xd0, (byte) 0xcf, 0x11, (byte) 0xe0}, Map.of()))
        .hasMessageContaining("old .xls");
    assertThatThrownBy(() -> read("")).hasMessageContaining("empty");
    assertThatThrownBy(() -> read("name,age\nx,1"))
        .hasMessageContaining("No column holds the targets");
    assertThatThrownBy(() -> read(sample("kutt.json").substring(0, 500)))
        .hasMessageContaining("not valid JSON");
  }

  @Test
  void limitsAreExactAndNothingIsReadPastThem() {
    String longest = "https://example.com/" + "a".repeat(Row.MAX_BYTES - 20);
    assertThat(read("url\n" + longest).rows()).hasSize(1);
    assertThatThrownBy(() -> read("url\n" + longest + "a"))
        .hasMessageContainingAll("Row 2", "64 KB");
    assertThatThrownBy(() -> read("[{\"url\":\"" + longest.repeat(9) + "\"}]"))
        .hasMessageContainingAll("Row 1", "64 KB");

    var endless = new NullInputStream(Long.MAX_VALUE);
    assertThatThrownBy(() -> Upload.limited(endless).copyTo(OutputStream.nullOutputStream()))
        .hasMessageContaining("256 MB");
    assertThat(endless.getPosition()).isEqualTo(Upload.MAX_BYTES + 1);
  }

  @Test
  void wholeLineMayLeaveOutItsLastCells() {
    assertThat(read("url,slug,password\nu1,a,\nu2,b\nu3,c,secret\n").column(Field.TARGET))
        .containsExactly("u1", "u2", "u3");
    assertThat(read("url,slug,\nu1,a,\nu2,b\n").column(Field.TARGET)).containsExactly("u1", "u2");
  }

  @Test
  void raggedFileLosesOnlyAShortLastRowWithoutALineEnd() {
    String file = "url,slug,title\nu1,a,Title\nu2,b\nu3";
    assertThat(read(file + "\n").column(Field.TARGET)).containsExactly("u1", "u2", "u3");
    assertThat(read(file).column(Field.TARGET)).containsExactly("u1", "u2", "fault");
  }

  @Test
  void listWhoseLinesCouldBeColumnsGetsAWarning() {
    String file = "https://example.com/\n".repeat(60) + "https://example.com/a,promo\n";
    assertThat(read(file).inspection().warnings())
        .singleElement()
        .asString()
        .contains("row 61", "header row");
    assertThat(read(file.getBytes(UTF_8), Map.of("delimiter", "none")).inspection().warnings())
        .isEmpty();
    assertThat(read("url\n" + file).inspection().warnings()).isEmpty();
  }

  @Test
  void jsonLineWithATargetIsARowWhateverListsItHas() {
    String file =
        """
        {"items":[],"url":"https://example.com/","slug":"a"}
        {"url":"https://example.com/","slug":"b","data":[1,2]}
        {"data":[{"url":"https://example.com/","slug":"c"}]}
        """;
    assertThat(read(file).column(Field.SLUG)).containsExactly("a", "b", "c");
  }

  @Test
  void utf16WithoutAMarkNeedsTheOption() {
    byte[] file = CLEAN.getBytes(UTF_16LE);
    assertThatThrownBy(() -> read(file, Map.of()))
        .hasMessageContainingAll("UTF-16", "option encoding");
    assertThat(read(file, Map.of("encoding", "UTF-16LE")).column(Field.SLUG))
        .containsExactly("café", "b");
  }

  @Test
  void rowsAreLimited() {
    assertThatThrownBy(() -> read("url\n" + "\n".repeat(Row.MAX_PER_FILE + 1)))
        .hasMessageContaining("5,000,000 rows");
  }

  @Test
  void onlyColumnFullOfUrlsIsProposedAsTheTarget() {
    String file = "Art.Nr.;Kürzel;Wohin\n1;a;https://example.com/a\n2;b;www.example.com/b\n3;c;\n";

    Transfers.Read read = read(file, "columns", "Kürzel=slug");

    assertThat(read.column(Field.TARGET))
        .containsExactly("https://example.com/a", "www.example.com/b", "");
    assertThat(read.inspection().choices()).hasToString("Kürzel=slug,Wohin=targetUrl");
    assertThatThrownBy(() -> read("Alt;Neu\nhttps://example.com/a;https://example.com/b\n"))
        .isInstanceOf(UndecidedColumns.class);
  }

  @Test
  void cellsPastedWithoutAHeaderKeepTheirFirstRow() {
    Transfers.Read read =
        read("Eine Maske\thttps://example.com/a\r\nEin Spiegel\thttps://example.com/b");

    assertThat(read.column(Field.TARGET))
        .containsExactly("https://example.com/a", "https://example.com/b");
  }

  @Test
  void columnOfUrlsThatIsLeftOutIsNamed() {
    String file =
        "slug,url,Tablet\na,https://example.com/a,\nb,https://example.com/b,https://example.com/t\n";

    assertThat(read(file).inspection().warnings())
        .containsExactly("The URLs in \"Tablet\" are left out.");
    assertThat(read(file, "columns", "Tablet=ignore").inspection().warnings()).isEmpty();
  }

  @Test
  void updateNeedsNoTargetAndGuessesNone() {
    assertThat(
            read("slug,title\nmenu,Menu\ncode,Note\nlink,Shop\n", "update", "true")
                .column(Field.SLUG))
        .containsExactly("menu", "code", "link");
    assertThatThrownBy(() -> read("slug,Bild\na,https://example.com/a.png\n", "update", "true"))
        .hasMessageContaining("may hold the new targets");
  }
}
