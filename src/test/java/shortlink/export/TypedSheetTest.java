package shortlink.export;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import shortlink.importing.Transfers;

class TypedSheetTest {
  private static final List<String> PIECES =
      List.of(
          "007", "=1+1", "'", "'=", "-", "_x000D_", "_x005F_", "<a>&\"", "\t", "\n", " ", "é", "青",
          "😀", "\uffff", "1e5", "TRUE", ";");

  @Test
  void everyTextNumberAndTimeIsReadBackExactly() throws IOException {
    var random = new Random(28);
    var rows = new ArrayList<Object[]>();
    for (int i = 0; i < 500; i++) {
      String text =
          random
              .ints(1 + random.nextInt(5), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(joining());
      Instant time = Instant.EPOCH.plus(random.nextLong(-3L << 50, 1L << 54), ChronoUnit.MICROS);
      rows.add(
          new Object[] {
            "https://example.com/", text, random.nextLong(1, 1L << 49), time, random.nextBoolean()
          });
    }
    var bytes = new ByteArrayOutputStream();

    TypedSheet.download(
            "links.xlsx",
            List.of("targetUrl", "note", "maxClicks", "startsAt", "watch"),
            writer -> {
              for (Object[] row : rows) {
                writer.accept(row);
              }
            })
        .body()
        .writeTo(bytes);

    Transfers.Read read = Transfers.read(bytes.toByteArray(), Map.of("zone", "Asia/Tokyo"));
    assertThat(read.rows()).hasSameSizeAs(rows);
    for (int i = 0; i < rows.size(); i++) {
      List<String> cells = read.rows().get(i).cells();
      assertThat(
              new Object[] {
                cells.get(0),
                cells.get(1),
                Long.valueOf(cells.get(2)),
                read.inspection().dates().read(cells.get(3)),
                Boolean.valueOf(cells.get(4))
              })
          .containsExactly(rows.get(i));
    }
  }
}
