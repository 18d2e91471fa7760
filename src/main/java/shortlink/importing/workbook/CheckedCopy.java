package shortlink.importing.workbook;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.TeeInputStream;
import org.dhatim.fastexcel.reader.CellAddress;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/**
 * Copies a workbook's XML for the library, and refuses one that the library could not read in
 * bounded time and memory. The library streams the rows, but it has no limits, and it keeps all
 * else.
 */
final class CheckedCopy {
  private static final int MAX_PARTS = 10_000;
  private static final int MAX_COLUMNS = 16_384;

  /** Memory is counted in characters, and an element or an attribute takes about this many. */
  private static final int OBJECT = 24;

  private static final long MAX_KEPT = 60_000_000;
  private static final int MAX_ROW = 2_000_000;

  /** The library sizes each row like the widest, and compares each cell with each array formula. */
  private static final long MAX_STEPS = 1_000_000_000;

  /** What the library keeps must not stand among rows, which are not counted as kept. */
  private static final Set<String> KEPT = Set.of("si", "sheet", "xf", "numFmt", "Relationship");

  private final long maxBytes;
  private final XMLInputFactory parsers = new InputFactoryImpl();
  private final Hyperlinks hyperlinks = new Hyperlinks();
  private long bytes;
  private long bytesOfEvent;
  private long kept;
  private long steps;
  private long widest;
  private long arrayFormulas;
  private long sharedTexts;
  private long lastTextUsed = -1;

  private CheckedCopy(long maxBytes) {
    this.maxBytes = maxBytes;
    parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
  }

  static Hyperlinks write(InputStream workbook, long maxBytes, Path copy)
      throws IOException, XMLStreamException {
    var check = new CheckedCopy(maxBytes);
    try (var from =
            new ZipArchiveInputStream(new BufferedInputStream(workbook), "UTF-8", true, true);
        var to = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
      to.setLevel(Deflater.NO_COMPRESSION);
      check.copy(from, to);
    }
    return check.hyperlinks;
  }

  private void copy(ZipArchiveInputStream from, ZipOutputStream to)
      throws IOException, XMLStreamException {
    var names = new HashSet<String>();
    for (ZipEntry part = next(from); part != null; part = next(from)) {
      String name = part.getName();
      if (!names.add(name) || names.size() > MAX_PARTS || name.length() > 500) {
        throw Workbook.damaged();
      }
      requireSize(bytes + part.getSize());
      if (name.endsWith(".xml") || name.endsWith(".rels")) {
        to.putNextEntry(new ZipEntry(name));
        check(name, parsers.createXMLStreamReader(counted(new TeeInputStream(from, to))));
      } else {
        InputStream unused = counted(from);
        for (byte[] buffer = new byte[8_192]; unused.read(buffer) >= 0; ) {
          bytesOfEvent = 0;
        }
      }
    }
    if (lastTextUsed >= sharedTexts) {
      throw Workbook.damaged();
    }
  }

  private static @Nullable ZipEntry next(ZipArchiveInputStream from) {
    try {
      return from.getNextEntry();
    } catch (IOException cutOff) {
      throw Workbook.damaged();
    }
  }

  private void check(String part, XMLStreamReader xml) throws XMLStreamException {
    boolean inRow = false;
    boolean hasRows = false;
    boolean hasKept = false;
    boolean sharedCell = false;
    long row = 0;
    long column = 0;
    while (xml.hasNext()) {
      bytesOfEvent = 0;
      xml.next();
      long size = size(xml);
      row += inRow ? size : 0;
      keep(inRow ? 0 : size);
      if (row > MAX_ROW) {
        throw Problem.tooLarge(
            "A row of this workbook is far longer than 64 KB, the most for one record.");
      }
      if (xml.isEndElement() && xml.getLocalName().equals("row")) {
        inRow = false;
      } else if (xml.isStartElement()) {
        hasRows |= xml.getLocalName().equals("row");
        hasKept |= KEPT.contains(xml.getLocalName());
        if (hasRows && hasKept) {
          throw Workbook.damaged();
        }
        switch (xml.getLocalName()) {
          case "row" -> {
            kept -= inRow ? 0 : size;
            row = inRow ? row : 0;
            inRow = true;
            column = 0;
            step(widest);
          }
          case "c" -> {
            String address = xml.getAttributeValue(null, "r");
            column = address == null ? column + 1 : new CellAddress(address).getColumn() + 1L;
            widest = Math.max(widest, column);
            sharedCell = "s".equals(xml.getAttributeValue(null, "t"));
            step(arrayFormulas);
          }
          case "v" -> {
            String index = sharedCell ? xml.getElementText() : "";
            lastTextUsed = Math.max(lastTextUsed, index.isEmpty() ? -1 : Integer.parseInt(index));
          }
          case "f" -> {
            if (xml.getAttributeValue(null, "ref") != null) {
              arrayFormulas += "array".equals(xml.getAttributeValue(null, "t")) ? 1 : 0;
              keep(size + xml.getElementText().length());
            }
          }
          case "si" -> sharedTexts++;
          case "hyperlink" -> hyperlinks.add(part, xml, () -> keep(4 * OBJECT));
          case "Relationship" -> hyperlinks.addRelationship(part, xml);
          default -> {}
        }
      }
    }
  }

  private static long size(XMLStreamReader xml) {
    if (!xml.isStartElement()) {
      return xml.hasText() ? xml.getTextLength() : 0;
    }
    long size = OBJECT;
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      size += xml.getAttributeValue(i).length();
    }
    return size;
  }

  private void keep(long characters) {
    kept += characters;
    if (kept > MAX_KEPT) {
      throw tooMuch();
    }
  }

  private void step(long count) {
    steps += count;
    if (steps > MAX_STEPS || widest > MAX_COLUMNS) {
      throw tooMuch();
    }
  }

  private static Problem tooMuch() {
    return Problem.tooLarge(
        "This workbook has more texts, hyperlinks or array formulas than an import can hold. Save the sheet as CSV, or split it.");
  }

  private void requireSize(long unpacked) {
    if (unpacked > maxBytes) {
      throw Problem.tooLarge(
          "A workbook may unpack to at most "
              + (maxBytes >> 20)
              + " MB. Save the sheet as CSV, or split it.");
    }
  }

  /** A part may hold more than it declares, and a parser holds one tag or text whole. */
  private InputStream counted(InputStream part) {
    return new ProxyInputStream(part) {
      @Override
      protected void afterRead(int count) {
        bytes += Math.max(0, count);
        bytesOfEvent += Math.max(0, count);
        requireSize(bytes);
        if (bytesOfEvent > MAX_ROW) {
          throw tooMuch();
        }
      }

      @Override
      protected void handleIOException(IOException cutOff) {
        throw Workbook.damaged();
      }

      @Override
      public void close() {
        // The next part follows in the same stream.
      }
    };
  }
}
