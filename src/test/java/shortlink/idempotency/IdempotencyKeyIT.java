package shortlink.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import jakarta.json.JsonObject;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;

class IdempotencyKeyIT extends ServiceTest {
  private static final String LINK = "{\"targetUrl\":\"https://example.com/\"}";

  private final String name = unique("member");
  private final Client member = admin.withKey(stores.addMember(name));

  @Test
  void repeatsAtOnceOnTwoNodesMakeOneLinkAndGetOneAnswer() {
    Client elsewhere = Shared.secondNode().admin().withKey(member.key());

    List<Reply> replies =
        Fixtures.together(
            6, i -> post(i % 2 == 0 ? member : elsewhere, "/links", LINK).expect(201));

    assertThat(
            replies.stream()
                .map(
                    r ->
                        List.of(r.text(), r.location(), r.header("ETag"), r.header("Content-Type")))
                .distinct())
        .hasSize(1);
    assertThat(replies.getFirst().header("Content-Type")).startsWith("application/json");
    assertThat(member.get("/links").objects("items")).hasSize(1);
  }

  @Test
  void keyBelongsToOneRequestOfOneCaller() {
    String slug = post(member, "/links", LINK).expect(201).string("slug");

    post(member, "/links", LINK + " ").expectProblem(422, "idempotency-key-reused");
    post(member, "/links", "{}").expectProblem(422, "idempotency-key-reused");
    post(member, "/links?domain=a.example", LINK).expectProblem(422, "idempotency-key-reused");
    post(member, "/keys", LINK).expectProblem(422, "idempotency-key-reused");
    assertThat(post(newMember(), "/links", LINK).expect(201).string("slug")).isNotEqualTo(slug);
    assertThat(post(member, "/links", LINK).expect(201).string("slug")).isEqualTo(slug);
    member
        .api("POST", "/links", LINK, "Idempotency-Key", "k".repeat(256))
        .expectProblem(400, "invalid-field");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /links                       | {"targetUrl":"https://example.com/"}             | 201 | 409
          /keys                        | {"name":"Once"}                                  | 201 | 409
          /imports?wait=true           | https://example.com/                             | 200 | 409
          /bulk/edit?tag=a&wait=true   | {"addTags":["b"]}                                | 200 | 409
          /bulk/edit?tag=a&dryRun=true | {"addTags":["b"]}                                | 200 | 200
          /links                       | {}                                               | 400 | 400
          """)
  void callWhoseAnswerWasLostRunsAgainOnlyIfItChangedNothing(
      String path, String body, int first, int repeat) {
    post(member, path, body).expect(first);
    stores.loseAnswersOf(name);

    assertThat(post(member, path, body).expect(repeat).text().contains("answer-lost"))
        .isEqualTo(repeat == 409);
  }

  @Test
  void refusalIsAnAnswerToo() {
    String refused = post(member, "/links", "{}").expectProblem(400, "invalid-target").text();

    assertThat(post(member, "/links", "{}").expectProblem(400, "invalid-target").text())
        .isEqualTo(refused);
    post(member, "/links", LINK).expectProblem(422, "idempotency-key-reused");
  }

  @Test
  void importIsComparedToItsLastByte() {
    String file = "url\n" + "https://example.com/a\n".repeat(2_000);
    String job = post(member, "/imports?wait=true&dryRun=true", file).expect(200).string("id");

    assertThat(post(member, "/imports?wait=true&dryRun=true", file).expect(200).string("id"))
        .isEqualTo(job);
    post(member, "/imports?wait=true&dryRun=true", file + "b").expect(422);
  }

  @Test
  void newKeyIsRepeatedButNotStoredInTheClear() {
    String secret = post(member, "/keys", "{\"name\":\"Once\"}").expect(201).string("key");

    assertThat(post(member, "/keys", "{\"name\":\"Once\"}").string("key")).isEqualTo(secret);
    assertThat(
            stores.sql(
                "select encode(answer, 'hex') from idempotent_request where answer is not null"))
        .isNotEmpty()
        .noneMatch(stored -> stored.contains(HexFormat.of().formatHex(secret.getBytes(UTF_8))));
  }

  @Test
  void answerIsWithheldOnceTheLinkIsAnothers() {
    admin.edit(post(member, "/links", LINK).string("slug"), "{\"owner\":\"admin\"}").expect(200);

    post(member, "/links", LINK).expectProblem(404, "not-found");
    assertThat(member.get("/links").objects("items")).isEmpty();
  }

  @Test
  void adminsAnswerIsWithheldOnceTheyAreAMember() {
    String user = "{\"name\":\"%s\",\"password\":\"a long password\"}".formatted(unique("new"));
    admin.api("PATCH", "/users/" + name, "{\"role\":\"admin\"}").expect(200);
    post(member, "/users", user).expect(201);
    post(member, "/users", user).expect(201);

    admin.api("PATCH", "/users/" + name, "{\"role\":\"member\"}").expect(200);

    post(member, "/users", user).expectProblem(403, "forbidden");
  }

  @Test
  void everyPostInTheDocumentTakesTheHeader() {
    JsonObject paths = admin.visit("openapi").json().getJsonObject("paths");

    assertThat(
            paths.values().stream()
                .map(path -> path.asJsonObject().get("post"))
                .filter(post -> post != null))
        .isNotEmpty()
        .allMatch(post -> post.toString().contains("\"name\":\"Idempotency-Key\""));
  }

  private static Reply post(Client client, String path, String body) {
    return client.api("POST", path, body, "Idempotency-Key", "the same");
  }
}
