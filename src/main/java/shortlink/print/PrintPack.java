package shortlink.print;

import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import shortlink.link.model.LinkName;
import shortlink.qr.QrImage;
import shortlink.qr.QrOptions;

/** The addresses to print, and how their codes look. Making one refuses what could not be drawn. */
public final class PrintPack {
  /** One address of a link. {@code aliasLabel} is empty for the link's own. */
  public record Label(LinkName address, String title, String aliasLabel) {}

  private final List<Label> labels;
  private final QrOptions options;
  private final int mostModules;

  public PrintPack(List<Label> labels, QrOptions options) {
    this.labels = labels;
    this.options = options;
    // The longest address has the densest code, and each domain has a logo of its own.
    this.mostModules =
        labels.stream()
            .map(Label::address)
            .collect(
                Collectors.toMap(
                    address -> address.domain().id(),
                    address -> address,
                    BinaryOperator.maxBy(
                        Comparator.comparingInt(address -> address.shortUrl().length()))))
            .values()
            .stream()
            .mapToInt(longest -> new QrImage(longest, options).modules())
            .max()
            .orElse(0);
  }

  public List<Label> labels() {
    return labels;
  }

  QrOptions options() {
    return options;
  }

  /** The width of the densest code. */
  int mostModules() {
    return mostModules;
  }

  QrImage code(Label label) {
    return new QrImage(label.address(), options);
  }
}
