package shortlink.print;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import shortlink.export.Download;
import shortlink.export.Spreadsheet;
import shortlink.link.model.LinkName;

/** A ZIP with one file for each code, and a table for a layout program's data merge. */
public final class CodeArchive {
  /** InDesign takes a column whose name begins with an at sign for images. */
  private static final String HEADER = "file,address,shortUrl,slug,title,label,@image\r\n";

  /** How many codes are drawn side by side, and so are in memory at once. */
  private static final int AT_ONCE = 32;

  private CodeArchive() {}

  public static Download of(PrintPack pack) {
    return new Download("qr-codes.zip", "application/zip", bytes -> write(pack, bytes));
  }

  private static void write(PrintPack pack, OutputStream bytes) throws IOException {
    var names = new FileNames();
    String extension = pack.options().png() ? ".png" : ".svg";
    List<PrintPack.Label> labels = pack.labels();
    List<String> files =
        labels.stream()
            .map(label -> names.next(label.address().slug().text()) + extension)
            .toList();
    var zip = new ZipOutputStream(new BufferedOutputStream(bytes, 64 * 1024));
    zip.setLevel(Deflater.BEST_SPEED);
    zip.putNextEntry(new ZipEntry("codes.csv"));
    Writer table = Spreadsheet.open(zip, HEADER);
    for (int i = 0; i < labels.size(); i++) {
      table.write(line(labels.get(i), files.get(i)));
    }
    table.flush();
    Iterator<String> file = files.iterator();
    for (int from = 0; from < labels.size(); from += AT_ONCE) {
      List<PrintPack.Label> some = labels.subList(from, Math.min(from + AT_ONCE, labels.size()));
      for (byte[] code : some.parallelStream().map(label -> pack.code(label).bytes()).toList()) {
        zip.putNextEntry(new ZipEntry(file.next()));
        zip.write(code);
      }
    }
    zip.close();
  }

  private static String line(PrintPack.Label label, String file) {
    LinkName address = label.address();
    return Spreadsheet.fullyGuardedLine(
        file,
        address.readable(),
        address.shortUrl(),
        address.slug(),
        label.title(),
        label.aliasLabel(),
        file);
  }
}
