package shortlink.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import shortlink.access.Actor;
import shortlink.platform.http.CursorPage;
import shortlink.platform.postgres.Database;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

class PagedDownloadsIT {
  @Test
  void downloadEndsVisiblyOnceItsKeyIsRevoked() {
    Stores stores = Shared.stores().another(1);
    var database = new Database(stores.asSettings());
    database.open();
    try {
      stores.addMember("ann");
      long keyId = stores.number("select id from api_key");
      Actor ann =
          Actor.of(
              stores.number("select id from app_user"),
              "ann",
              false,
              Map.of(),
              new Actor.Key(keyId, true, null, null));
      Download download =
          new PagedDownloads(database)
              .csv(
                  ann,
                  "pages.csv",
                  List.of("page"),
                  (actor, cursor) -> {
                    if (cursor.equals("x")) {
                      stores.sql("delete from api_key");
                    }
                    return new CursorPage<>(
                        List.of(cursor.length() + 1), cursor.length() < 5 ? cursor + "x" : null);
                  },
                  Spreadsheet::line);
      var file = new ByteArrayOutputStream();

      assertThatThrownBy(() -> download.body().writeTo(file))
          .hasMessageContaining("lost its access");

      assertThat(file.toString(UTF_8).lines().skip(1))
          .containsExactly("1", "2", "INCOMPLETE: the export failed here. Download it again.");
    } finally {
      database.close();
    }
  }
}
