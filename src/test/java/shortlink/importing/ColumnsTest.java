package shortlink.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shortlink.importing.Transfers.read;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.importing.file.Column;
import shortlink.importing.file.Field;
import shortlink.importing.file.UndecidedColumns;

class ColumnsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "url;Kód|a1|may hold the slugs",
        "url;Short name|1234|may hold the slugs",
        "url;Lien|https://old.example/abc|may hold the slugs",
        "url;Fin|31.12.2035|when links end",
        "url;Expiry (UTC)|2020-01-01|when links end",
        "url;Link password|open sesame|protect or disable",
        "url;Is deactivated?|yes|protect or disable",
        "url;URL|https://example.com/b|could both be the target"
      })
  void columnThatMattersStopsTheFileUntilItIsDecided(String header, String cell, String reason) {
    String file =
        header
            + "\n"
            + "https://example.com/;\n".repeat(100)
            + "https://example.com/;"
            + cell
            + "\n";
    assertThatThrownBy(() -> read(file))
        .hasMessageContainingAll(reason, "option columns")
        .isInstanceOfSatisfying(
            UndecidedColumns.class,
            open ->
                assertThat(
                        read(file, "columns", open.undecided().getFirst().reference() + "=ignore")
                            .rows())
                    .hasSize(101));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/|/menu", "menu|menu|jobs|team", "no slug?|menu|jobs"})
  void oddCellDoesNotHideAColumnOfSlugs(String cells) {
    String file = "source,destination\n" + (cells + "|").replace("|", ",https://example.com/\n");
    assertThatThrownBy(() -> read(file)).hasMessageContaining("\"source\" may hold the slugs");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id|17",
        "Remarks|See the folder",
        "Last edit|2024-03-14",
        "Link password|",
        "Is deactivated|no",
        "Site|shop.example",
        "Mail|a@b.example"
      })
  void harmlessColumnIsLeftOutWithAWordAboutSlugs(String column) {
    String[] parts = column.split("\\|", -1);
    assertThat(
            read("url;" + parts[0] + "\nhttps://example.com/;" + parts[1] + "\n")
                .inspection()
                .warnings())
        .singleElement()
        .asString()
        .contains("each link gets a new one");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Kürzel=slug,Ziel (neu, lang)=targetUrl,Name=ignore",
        "KÜRZEL = slug, #2=targetUrl, #3=ignore"
      })
  void anyColumnCanBeAssignedByNameOrNumber(String option) {
    String file =
        "Meine Links\n\nKürzel;Ziel (neu, lang);Name\nkarte;https://example.com/karte;Karte\n";
    assertThatThrownBy(() -> read(file))
        .isInstanceOfSatisfying(
            UndecidedColumns.class,
            open ->
                assertThat(open.columns())
                    .extracting(Column::example)
                    .containsExactly("karte", "https://example.com/karte", "Karte"));
    Transfers.Read read = read(file, "columns", option);
    assertThat(read.inspection().columns())
        .extracting(Column::field)
        .containsExactly("slug", "targetUrl", null);
    assertThat(read.column(Field.SLUG)).containsExactly("karte");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "c=slug|no column \"c\"",
        "#4=slug|no column",
        "a=slugg|is no field",
        "a|Write pairs",
        "a=slug,b=slug|could both be the slug"
      })
  void wrongAssignmentIsNamed(String option, String cause) {
    assertThatThrownBy(() -> read("url,a,b\nhttps://example.com/,x,y\n", "columns", option))
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "v1.2/notes|||v1.2/notes",
        "go.example/menu|sho.example||go.example/menu",
        "go.example/menu||https://sho.example/go.example/menu|go.example/menu",
        "go.example/menu|||menu",
        "||https://sho.example/2030/report|2030/report",
        "mail+|||mail+",
        "||https://sho.example/go/a|a"
      })
  void slugKeepsItsSlashesAndSigns(
      @Nullable String slug, @Nullable String domain, @Nullable String shortUrl, String expected) {
    assertThat(
            Address.own(
                    Objects.toString(slug, ""),
                    Objects.toString(shortUrl, ""),
                    Objects.toString(domain, ""),
                    "/go")
                .slug())
        .hasToString(expected);
  }
}
