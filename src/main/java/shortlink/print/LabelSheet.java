package shortlink.print;

import java.io.IOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import shortlink.domain.Logo;
import shortlink.domain.Rgb;
import shortlink.platform.text.Html;
import shortlink.qr.Caption;

/** A print pack as one HTML page, which a browser prints or saves as a PDF. */
public record LabelSheet(PrintPack pack, SheetLayout layout) {
  /** The page's whole style, which its Content-Security-Policy must allow. */
  public String style() {
    SheetLayout.Axis across = layout.across();
    SheetLayout.Axis down = layout.down();
    return String.format(
        Locale.ROOT,
        """
        @page { size: %1$.2fmm %2$.2fmm; margin: 0; }
        * { box-sizing: border-box; }
        body { margin: 0; font: 15px/1.5 system-ui, sans-serif; }
        .page { display: grid; grid-template-columns: repeat(%3$d, %4$.3fmm); grid-auto-rows: %5$.3fmm; align-content: start;
          gap: %6$.3fmm %7$.3fmm; width: %1$.2fmm; height: calc(%2$.2fmm - .3mm); padding: %8$.3fmm 0 0 %9$.3fmm; overflow: hidden; background: #fff; }
        .page + .page { break-before: page; }
        .label { display: flex; flex-direction: column; align-items: center; justify-content: center; padding: %10$.1fmm; overflow: hidden; }
        .label > * { flex: none; }
        .code { width: %11$.3fmm; height: %11$.3fmm; }
        .address { width: 100%%; height: %12$.3fmm; }
        .label p { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: %13$d; height: calc(%13$d * %12$.3fmm); margin: 0; overflow: hidden;
          font-size: calc(.75 * %12$.3fmm); line-height: %12$.3fmm; text-align: center; overflow-wrap: anywhere; color: #000; }
        .logos { position: absolute; width: 0; height: 0; }
        @media screen {
          body { background: #e3e3e9; }
          header { position: sticky; top: 0; display: flex; flex-wrap: wrap; align-items: center; gap: .5rem 1rem; padding: .75rem 1rem; background: #fff; }
          header > * { margin: 0; font: inherit; }
          header strong { color: #854d0e; }
          header button { padding: .4rem 1.2rem; border: 0; border-radius: 8px; background: #4f46e5; color: #fff; cursor: pointer; }
          .page { margin: 1rem auto; content-visibility: auto; }
          .label { outline: 1px dashed #c3c3cf; }
        }
        @media print { header { display: none; } }
        """,
        across.page(),
        down.page(),
        across.count(),
        across.label(),
        down.label(),
        down.gap(),
        across.gap(),
        down.margin(),
        across.margin(),
        SheetLayout.PADDING,
        layout.code(),
        layout.line(),
        layout.titleLines());
  }

  /** {@code scriptUrl} makes the Print button work. */
  public void write(Writer html, String backUrl, String scriptUrl) throws IOException {
    html.write(
        """
        <!DOCTYPE html>
        <html lang="en"><head><meta charset="utf-8"><title>Labels</title><style>%s</style><script defer src="%s"></script></head>
        <body><header><a href="%s">Back</a><button type="button" data-print>Print</button>\
        <h1>Print at a scale of 100%%, without margins, or save as a PDF.</h1><strong>%s</strong></header><main>
        """
            .formatted(
                style(), Html.escape(scriptUrl), Html.escape(backUrl), layout.warning(pack)));
    writeLogos(html);
    List<PrintPack.Label> labels = pack.labels();
    for (int from = 0; from < labels.size(); from += layout.perPage()) {
      html.write("<section class=\"page\">\n");
      for (PrintPack.Label label :
          labels.subList(from, Math.min(from + layout.perPage(), labels.size()))) {
        html.write(label(label));
      }
      html.write("</section>\n");
    }
    html.write("</main></body></html>\n");
  }

  private void writeLogos(Writer html) throws IOException {
    var written = new HashSet<String>();
    for (PrintPack.Label label : pack.labels()) {
      Logo logo = label.address().domain().branding().logo();
      if (pack.options().logo() && logo != null && written.add(logoId(label))) {
        html.write(
            "<svg class=\"logos\"><symbol id=\"%s\"><image width=\"100%%\" height=\"100%%\" href=\"%s\"/></symbol></svg>\n"
                .formatted(logoId(label), logo.dataUri()));
      }
    }
  }

  private String label(PrintPack.Label label) {
    var html =
        new StringBuilder("<div class=\"label\">")
            .append(pack.code(label).svgElement(logoId(label)));
    if (layout.address()) {
      // As a drawing, a long address shrinks to fit, and is never cut.
      var caption = new Caption(label.address().readable());
      double width = caption.width() * 10;
      html.append(
          String.format(Locale.ROOT, "<svg class=\"address\" viewBox=\"0 0 %.1f 13\">", width));
      html.append(caption.svg(width / 2, 9.5, 10, Rgb.BLACK)).append("</svg>");
    }
    if (layout.title()) {
      html.append("<p dir=\"auto\">").append(Html.escape(label.title())).append("</p>");
    }
    return html.append("</div>\n").toString();
  }

  private static String logoId(PrintPack.Label label) {
    return "logo-" + label.address().domain().id();
  }
}
