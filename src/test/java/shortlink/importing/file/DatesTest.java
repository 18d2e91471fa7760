package shortlink.importing.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.importing.Transfers;

class DatesTest {
  @ParameterizedTest
  @CsvSource({
    "03.04.2030, month-first, 2030-03-04",
    "03.04.2030, day-first, 2030-04-03",
    "03.04.2030, '', 2030-04-03",
    "03.14.2030, '', 2030-03-14",
    "03.04.2030 03.14.2030, '', 2030-03-04",
    "03.04.2030 3/14/2030, '', 2030-04-03",
    "27-03-14, year-first, 2027-03-14",
    "27.03.14, year-first, 2027-03-14",
    "27-03-14, day-first, 2014-03-27",
    "27-03-14 35-01-20, '', 2027-03-14",
    "27/03/14 1/2/24, '', 2014-03-27",
    "05/05/2030, '', 2030-05-05",
    "12/31/99, '', 2099-12-31"
  })
  void firstExpiryFollowsTheOptionOrElseTheFile(String cells, String order, String day) {
    Transfers.Read read = read("expires", cells, order);
    assertThat(read.inspection().dates().read(read.column(Field.EXPIRES).getFirst()))
        .isEqualTo(Instant.parse(day + "T00:00:00Z"));
  }

  @ParameterizedTest
  @CsvSource({
    "27-03-14, day-first or year-first",
    "27/03/14, day-first or year-first",
    "05/05/24, year-first",
    "14.03.2030 03.14.2030, day-first or month-first"
  })
  void fileWhoseOrderIsOpenIsRefusedWithTheChoices(String cells, String choices) {
    assertThatThrownBy(() -> read("expires", cells, ""))
        .hasMessageContainingAll("row 2", "option dateOrder", choices);
  }

  @ParameterizedTest
  @CsvSource({"03.14.2030, day-first", "14/03/2030, month-first", "03/04/2030, year-first"})
  void dateAgainstTheOptionNamesTheOption(String cell, String order) {
    assertThatThrownBy(read("expires", cell, order)::first)
        .hasMessageContainingAll(cell, "dateOrder", order);
  }

  @Test
  void dottedDateThatOnlyCustomSettlesGetsAWarning() {
    assertThat(read("expires", "27.03.14", "").inspection().warnings())
        .singleElement()
        .asString()
        .contains("27.03.14", "dateOrder");
    assertThat(read("expires", "27.03.2014", "").inspection().warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "12/31/99, 1999-12-31",
    "31-Dec-99, 1999-12-31",
    "3/14/24, 2024-03-14",
    "12/31/2099, 2099-12-31"
  })
  void twoDigitCreationYearIsInThePast(String cell, String day) {
    assertThat(read("created", cell, "").first().links().getFirst().past().createdAt())
        .isEqualTo(Instant.parse(day + "T00:00:00Z"));
  }

  @ParameterizedTest
  @CsvSource({
    "31.12.2035, 2035-12-31T23:00:00Z", "2035-12-31, 2035-12-31T23:00:00Z",
        "49674, 2035-12-31T23:00:00Z", "20351231, 2035-12-31T23:00:00Z",
    "2035-03-25, 2035-03-25T22:00:00Z", "2035-12-31 00:00, 2035-12-30T23:00:00Z",
        "49674.5, 2035-12-31T11:00:00Z", "9999-12-31, 9999-12-31T23:00:00Z"
  })
  void expiryWithoutATimeLastsThroughItsDay(String cell, Instant end) {
    var dates =
        new Dates(
            ZoneId.of("Europe/Vienna"), DateOrder.DAY_FIRST, DateOrder.DAY_FIRST, Transfers.NOW);
    assertThat(dates.readEnd(cell)).isEqualTo(end);
  }

  /** Each word of {@code cells} is a row. */
  private static Transfers.Read read(String column, String cells, String order) {
    String file = "url," + column + "\nu," + cells.replace(" ", "\nu,");
    return Transfers.read(file.getBytes(UTF_8), Map.of("dateOrder", order));
  }
}
