package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Named;
import java.util.stream.Stream;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Rgb;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.qr.QrImage;
import shortlink.qr.QrOptions;

/** A link's QR code for print. The form is a GET, so the address holds the whole design. */
@Named
@RequestScoped
public class QrCodePage extends OneLinkPage {
  private String text = "";
  private String refusal = "";

  @Override
  protected void load() {
    UrlEncoded query = viewer.query();
    QrOptions.NAMES.forEach(name -> form.replace(name, query.get(name)));
    form.replace("color", Rgb.BLACK);
    form.replace("background", Rgb.WHITE);
    try {
      // A colour picker shows black for anything but #rrggbb.
      Stream.of("color", "background")
          .filter(name -> !query.get(name).isEmpty())
          .forEach(name -> form.replace(name, Rgb.parse(name, query.get(name))));
      text = new QrImage(link().name(), QrOptions.parse(query)).text();
      // The download buttons come through here, so that a refusal leaves the user at the form.
      if (query.has("format")) {
        viewer.redirect(
            viewer.url("qr")
                + design().with("format", query.get("format")).with("download", "true").toQuery());
      }
    } catch (Problem problem) {
      refusal = problem.detail();
    }
  }

  /** What a scanner reads. */
  public String text() {
    return text;
  }

  /** Why this design cannot be drawn, or nothing. */
  public String refusal() {
    return refusal;
  }

  public String previewUrl() {
    return viewer.url("qr") + design().toQuery();
  }

  /** Also true if the logo has gone since it was ticked, so that the user can untick it. */
  public boolean offersLogo() {
    return link().name().domain().branding().logo() != null || form.checked("logo");
  }

  private UrlEncoded design() {
    UrlEncoded design = Viewer.queryFor(link());
    for (String name : QrOptions.NAMES) {
      design = design.with(name, viewer.query().get(name));
    }
    return design;
  }
}
