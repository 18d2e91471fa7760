package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import jakarta.json.JsonObject;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shortlink.platform.json.Json;
import shortlink.testing.ApiContract;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

class OpenApiIT extends ServiceTest {
  @Test
  void documentHasExactlyTheRoutesThatExist() {
    JsonObject paths = admin.visit("openapi").expect(200).json().getJsonObject("paths");
    Stream<String> documented =
        paths.keySet().stream()
            .flatMap(
                path -> paths.getJsonObject(path).keySet().stream().map(verb -> verb + " " + path));

    assertThat(documented)
        .containsExactlyInAnyOrderElementsOf(
            new ClassFileImporter()
                .importPackages("shortlink.api").stream()
                    .filter(type -> type.isAnnotatedWith(Path.class))
                    .flatMap(type -> Arrays.stream(type.reflect().getMethods()))
                    .flatMap(OpenApiIT::routes)
                    .toList());
  }

  @Test
  void everyReferenceResolves() {
    JsonObject document = admin.visit("openapi").json();
    assertThat(Pattern.compile("\"\\$ref\":\"#([^\"]+)\"").matcher(document.toString()).results())
        .isNotEmpty()
        .allMatch(
            reference -> Json.PROVIDER.createPointer(reference.group(1)).containsValue(document));
  }

  @Test
  void everyCallRefusesAParameterThatItDoesNotTake() {
    admin
        .visit("openapi")
        .json()
        .getJsonObject("paths")
        .forEach(
            (template, operations) -> {
              String path = template.replaceAll("\\{\\w+}", "0") + "?misspelt=1";
              for (String verb : operations.asJsonObject().keySet()) {
                Reply refusal =
                    admin
                        .api(verb.toUpperCase(Locale.ROOT), path, "")
                        .expectProblem(400, "unknown-field");
                assertThat(refusal.string("field")).isEqualTo("misspelt");
              }
            });
  }

  @Test
  void misspeltBlankRepeatedOrMisplacedParameterWidensNoCall() {
    String tag = Fixtures.unique("tag");
    String slug =
        admin.create(new JsonOutput().put("targetUrl", "example.com").put("tags", List.of(tag)));
    String erase = "/links/" + slug + "/erase";

    admin.api("POST", erase + "?deletedid=7", "").expectProblem(400, "unknown-field");
    admin.api("POST", erase + "?deletedId=", "").expectProblem(400, "invalid-field");
    admin.api("POST", erase, "{\"deletedId\": 7}").expectProblem(400, "bad-request");
    admin.api("DELETE", "/tags/" + tag + "?teams=a", "").expectProblem(400, "unknown-field");
    for (String query : List.of("tag", "tag=", "tag=%20", "q=%E2%80%8B", "tag=a&tag=b")) {
      admin.get("/export?" + query).expectProblem(400, "invalid-field");
    }
    admin
        .api("POST", "/subscriptions", "{\"types\": [\"link.created\"], \"tag\": \"\"}")
        .expectProblem(400, "invalid-field");

    assertThat(admin.get("/links?cursor=&tag=" + tag).each("slug")).containsExactly(slug);
    admin.api("HEAD", "/links?tag=" + tag, "").expect(200);
    admin.api("POST", erase, "{}").expect(204);
  }

  private static Stream<String> routes(Method method) {
    Path own = method.getAnnotation(Path.class);
    return Arrays.stream(method.getAnnotations())
        .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
        .filter(verb -> verb != null)
        .map(
            verb -> {
              String path =
                  "/"
                      + method.getDeclaringClass().getAnnotation(Path.class).value()
                      + (own == null ? "" : "/" + own.value());
              return verb.value().toLowerCase(Locale.ROOT)
                  + " "
                  + path.replaceAll("/+", "/").replaceAll(":[^/]*}", "}");
            });
  }

  @Test
  void answerThatDiffersFromTheDocumentIsNoticed() {
    String link = admin.get("/links/" + admin.shorten("https://example.com/")).text();
    assertThat(ApiContract.faults("GET", "/links/a", 200, "application/json", link)).isEmpty();
    assertThat(ApiContract.faults("GET", "/links/a", 201, "application/json", link)).isNotEmpty();
    for (String changed :
        List.of(
            link.replace("\"enabled\":true", "\"enabled\":1"),
            link.replace("\"title\"", "\"name\""))) {
      assertThat(ApiContract.faults("GET", "/links/a", 200, "application/json", changed))
          .isNotEmpty();
    }
  }
}
