package shortlink.testing;

/**
 * A domain for one test, which goes with its links when it is closed. A browser finds its host on
 * this machine.
 */
public final class OwnDomain implements AutoCloseable {
  public final String host = Fixtures.unique("brand") + ".localhost";
  private final Client admin;

  public OwnDomain(Client admin) {
    this.admin = admin;
    admin.api("POST", "/domains", new JsonOutput().put("host", host)).expect(201);
  }

  public String address() {
    return admin.address().replace("127.0.0.1", host);
  }

  public Reply edit(JsonOutput fields) {
    return admin.api("PATCH", "/domains/" + host, fields);
  }

  public Reply setLogo(byte[] file) {
    return admin.api("PUT", "/domains/" + host + "/logo", file, "Content-Type", "image/png");
  }

  /** Returns the new link's slug. */
  public String create(JsonOutput link) {
    return admin.create(link.put("domain", host));
  }

  @Override
  public void close() {
    admin.api("POST", "/bulk/delete?wait=true&domain=" + host, "").expect(200);
    admin.api("DELETE", "/domains/" + host, "").expect(204);
  }
}
