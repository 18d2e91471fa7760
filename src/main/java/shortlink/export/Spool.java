package shortlink.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;

/** Named texts that wait in temporary files, since a ZIP takes one entry at a time. */
final class Spool implements Closeable {
  private record Section(FileChannel file, Writer text) {}

  private final Map<String, SortedMap<Integer, Section>> texts = new HashMap<>();

  /** Adds to that section of the text. Sections are copied in the order of their numbers. */
  void append(String name, int number, String more) throws IOException {
    SortedMap<Integer, Section> sections = texts.computeIfAbsent(name, none -> new TreeMap<>());
    Section section = sections.get(number);
    if (section == null) {
      FileChannel file =
          FileChannel.open(
              Files.createTempFile("shortlink-export", null), READ, WRITE, DELETE_ON_CLOSE);
      section = new Section(file, Channels.newWriter(file, UTF_8));
      sections.put(number, section);
    }
    section.text().write(more);
  }

  void copy(String name, Writer to) throws IOException {
    for (Section section : texts.getOrDefault(name, Collections.emptySortedMap()).values()) {
      section.text().flush();
      Channels.newReader(section.file().position(0), UTF_8).transferTo(to);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(
        texts.values().stream()
            .flatMap(sections -> sections.values().stream())
            .map(Section::file)
            .toArray(Closeable[]::new));
  }
}
