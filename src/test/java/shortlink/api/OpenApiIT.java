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
import shortlink.platform.Json;
import shortlink.testing.ApiContract;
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
