package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import shortlink.api.http.Caller;
import shortlink.api.http.Parameters;
import shortlink.link.LinkSearch;
import shortlink.link.model.LinkName;
import shortlink.qr.QrImage;
import shortlink.qr.QrOptions;

/** {@code /links/{slug}/qr}: the short link as a QR code. */
@Path("links/{slug}/qr")
@Singleton
public class QrResource {
  @Inject Caller caller;
  @Inject LinkSearch search;

  @GET
  public Response get(@PathParam("slug") String slug, @Context UriInfo uri) {
    LinkName name = search.get(caller.actor(), Parameters.link(slug, uri, search)).name();
    var image = new QrImage(name, QrOptions.parse(uri.getQueryParameters()::getFirst));
    return Response.ok(image.bytes(), image.mediaType()).build();
  }
}
