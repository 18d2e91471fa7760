package shortlink.qr;

/**
 * The QR code of any text, for a page that draws it: its width in modules, and its dark ones as an
 * SVG path.
 */
public record QrOutline(int side, String path) {
  public static QrOutline of(String text) {
    var grid = new QrGrid(text, null);
    return new QrOutline(grid.side(), QrSvg.path(grid));
  }
}
