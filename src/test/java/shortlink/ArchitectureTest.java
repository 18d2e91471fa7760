package shortlink;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shortlink.link.write.LinkChange;
import shortlink.testing.Fixtures;

class ArchitectureTest {
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("api", "dashboard", "redirect", "ops"),
          List.of(
              "admission",
              "cache",
              "domainadmin",
              "importing",
              "event",
              "watch",
              "report",
              "missed",
              "print"),
          List.of("export", "qr"),
          List.of("stats"),
          List.of("click"),
          List.of("link"),
          List.of("domain"),
          List.of("account", "team"),
          List.of("abuse", "idempotency", "job"),
          List.of("audit"),
          List.of("access"),
          List.of("feed", "url"),
          List.of("platform"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("shortlink");

  @Test
  void importsPointDownwards() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.subList(layer, layer + 1)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(0, layer)))
          .check(CLASSES);
    }
  }

  /** Others only observe its events. */
  @Test
  void onlyTheLinkPackageReachesTheStoredLinks() {
    noClasses()
        .that()
        .resideOutsideOfPackage("shortlink.link..")
        .should()
        .dependOnClassesThat(
            DescribedPredicate.describe(
                "read or write links",
                (JavaClass type) ->
                    type.getPackageName().matches("shortlink.link.(store|write)")
                        && !type.getName().startsWith(LinkChange.class.getName())))
        .check(CLASSES);
  }

  @Test
  void onlyTheWritePathHasSqlThatWritesALink() throws IOException {
    Pattern write =
        Pattern.compile(
            "(?i)\\b(update|into|delete\\s+from|truncate)\\s+link(_version|_tag)?\\b(?! set uses = [^;\"]*? where id = \\?)");
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      assertThat(
              files
                  .filter(Files::isRegularFile)
                  .filter(file -> write.matcher(Fixtures.io(() -> Files.readString(file))).find())
                  .map(file -> file.getFileName().toString()))
          .as("The files that write a link, other than its count of uses. Call LinkWriter instead.")
          .containsExactlyInAnyOrder("LinkTable.java", "VersionTable.java");
    }
  }

  /** At each depth, a package with all that is below it counts as one. */
  @Test
  void packagesFormNoCycle() {
    int deepest = CLASSES.stream().mapToInt(type -> partsOf(type).size()).max().orElseThrow();
    for (int depth = 2; depth <= deepest; depth++) {
      slices().assignedFrom(packagesAt(depth)).should().beFreeOfCycles().check(CLASSES);
    }
  }

  @Test
  void noPackageHasMoreThanThirtyClasses() {
    assertThat(
            CLASSES.stream()
                .filter(
                    type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting())))
        .allSatisfy((name, classes) -> assertThat(classes).as(name).isLessThanOrEqualTo(30));
  }

  @Test
  void noConstructorTakesTenArguments() {
    assertThat(
            CLASSES.stream()
                .flatMap(type -> type.getConstructors().stream())
                .filter(constructor -> constructor.getParameters().size() >= 10))
        .isEmpty();
  }

  @Test
  void launcherAndServiceKnowNothingOfEachOther() {
    noClasses()
        .that()
        .resideInAPackage("shortlink.launcher")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(LAYERS))
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAnyPackage(packages(LAYERS))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("shortlink.launcher")
        .check(CLASSES);
  }

  private static String[] packages(List<List<String>> layers) {
    return layers.stream()
        .flatMap(List::stream)
        .map(name -> "shortlink." + name + "..")
        .toArray(String[]::new);
  }

  private static SliceAssignment packagesAt(int depth) {
    return new SliceAssignment() {
      @Override
      public SliceIdentifier getIdentifierOf(JavaClass type) {
        return SliceIdentifier.of(partsOf(type).stream().limit(depth).collect(joining(".")));
      }

      @Override
      public String getDescription() {
        return "the packages at depth " + depth;
      }
    };
  }

  private static List<String> partsOf(JavaClass type) {
    return List.of(type.getPackageName().split("\\."));
  }
}
