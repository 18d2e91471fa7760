package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.web.Viewer;
import shortlink.link.model.LinkName;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.qr.QrImage;
import shortlink.qr.QrOptions;

/** A link's QR code for print. The form is a GET, so the address holds the whole design. */
@Named
@RequestScoped
public class QrCodePage extends OneLinkPage {
  @Inject CodeStyle styles;

  private @Nullable LinkName address;
  private UrlEncoded design = new UrlEncoded();
  private String text = "";
  private String refusal = "";

  @Override
  protected void load() {
    address = link().addressAt(viewer.linkAskedFor(search));
    try {
      design = Viewer.queryFor(address).with(styles.open(QrOptions.NAMES, hasLogo()));
      text = new QrImage(address, QrOptions.parse(design)).text();
      styles.remember(QrOptions.NAMES);
      // The download buttons come through here, so that a refusal leaves the user at the form.
      if (viewer.query().has("format")) {
        viewer.redirect(
            viewer.url("qr")
                + CodeStyle.inFormat(design, viewer.query().get("format"))
                    .with("download", "true")
                    .toQuery());
      }
    } catch (Problem problem) {
      refusal = problem.detail();
    }
  }

  /** The link's name or one of its aliases, each of which has its own code. */
  public LinkName address() {
    return Objects.requireNonNull(address);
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
    return viewer.url("qr") + design.toQuery();
  }

  /** Also true if the logo has gone since it was ticked, so that the user can untick it. */
  public boolean offersLogo() {
    return hasLogo() || form.checked("logo");
  }

  private boolean hasLogo() {
    return address().domain().branding().logo() != null;
  }
}
