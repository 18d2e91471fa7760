package shortlink.redirect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class LanguageTest {
  private static final Path FOLDER = Path.of("src/main/resources/pages");

  @Test
  void everyLanguageHasAFileAndEveryFileALanguage() {
    assertThat(FOLDER.toFile().list((folder, name) -> name.endsWith(".properties")))
        .containsExactlyInAnyOrderElementsOf(
            Language.TAGS.stream().map(LanguageTest::fileOf).toList());
  }

  @Test
  void everyTranslationHasTheSameKeysWithTextsOfItsOwn() throws IOException {
    Properties english = read("en");
    for (VisitorPage page : VisitorPage.values()) {
      assertThat(english).containsKeys(page.key + ".heading", page.key + ".advice");
    }
    for (String tag : Language.TAGS.subList(1, Language.TAGS.size())) {
      Properties texts = read(tag);
      assertThat(texts.stringPropertyNames()).as(tag).isEqualTo(english.stringPropertyNames());
      for (String key : english.stringPropertyNames()) {
        assertThat(Language.of(tag).texts().getString(key))
            .as("%s in %s", key, tag)
            .isNotBlank()
            .isEqualTo(texts.get(key))
            .isNotEqualTo(english.get(key));
      }
      assertThat(texts.getProperty("password.tooMany")).contains("{seconds}");
    }
  }

  @Test
  void theMostPreferredLanguageThatExistsWins() {
    Map.of(
            "pt-BR",
            "pt",
            "zh-Hans-CN,en;q=0.5",
            "zh",
            "sv, DE;q=0.4, fr;q=0.8",
            "fr",
            "de;q=0, ja;q=0.1",
            "ja",
            "en-GB,vi;q=0.9",
            "en")
        .forEach((header, tag) -> assertThat(Language.of(header).tag()).as(header).isEqualTo(tag));
    for (String header :
        Arrays.asList(null, "", "*", "sv", "de;q=0", "-", "de;q=x", "<de>", "de,".repeat(200))) {
      assertThat(Language.of(header).tag()).as(header).isEqualTo("en");
    }
  }

  private static String fileOf(String tag) {
    return tag.equals("en")
        ? "messages.properties"
        : "messages_" + tag.replace('-', '_') + ".properties";
  }

  private static Properties read(String tag) throws IOException {
    var texts = new Properties();
    texts.load(new StringReader(Files.readString(FOLDER.resolve(fileOf(tag)))));
    return texts;
  }
}
