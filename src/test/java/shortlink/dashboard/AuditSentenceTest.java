package shortlink.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.audit.AuditLog;
import shortlink.platform.json.Json;

class AuditSentenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          report.shared | 1 | {"byTag":true,"team":"Press"} | ann shared report number 1. It is for one tag. It is for the team Press.
          link.banned | https://sho.rt/caf%C3%A9 | {} | ann banned the link sho.rt/café.
          bulk.edit | links | {"links":1200,"filters":[],"fields":["targetUrl","tags"]} | ann edited 1,200 links. The change was to: target URL, tags.
          team.member-set | $1 {user} | {"user":"{subject}","role":"editor"} | ann made {subject} an editor in the team $1 {user}.
          team.added | Press | {"group":null} | ann added the team Press.
          moon.landed | Eagle | {"onTime":true} | ann did “moon.landed” to Eagle. On time: yes.
          """)
  void entryReadsAsSentences(String action, String subject, String details, String expected) {
    assertThat(inWords(action, subject, details)).isEqualTo(expected);
  }

  @Test
  void everyActionOfARouteHasWords() throws IOException {
    String routes =
        Files.readString(Path.of("src/test/resources/roles/api.txt"))
            + Files.readString(Path.of("src/test/resources/roles/pages.txt"));
    List<String> actions =
        Pattern.compile("(?m)^[A-Z]+ +[A-Z]+ +\\S+ +([a-z-]+\\.[a-z-]+)")
            .matcher(routes)
            .results()
            .map(found -> found.group(1))
            .toList();

    assertThat(actions)
        .isNotEmpty()
        .noneMatch(action -> inWords(action, "a subject", "{}").contains(action));
  }

  private static String inWords(String action, String subject, String details) {
    var entry =
        new AuditLog.Entry(
            1, Instant.EPOCH, "ann", null, null, action, subject, Json.object(details));
    AuditSentence words = AuditSentence.of(entry, Instant::toString);
    return String.join(" ", words.who(), words.did(), words.more()).strip();
  }
}
