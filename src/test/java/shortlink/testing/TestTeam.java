package shortlink.testing;

import static shortlink.testing.Fixtures.unique;

/** A team with one member in each role, made straight in the database. */
public record TestTeam(String name, Member viewer, Member editor, Member manager) {
  /** A user with the admin's password, and their key. */
  public record Member(String name, Client client) {}

  public static TestTeam create(Stores stores, Client admin) {
    String name = unique("team");
    stores.sql("insert into team (name) values ('" + name + "')");
    return new TestTeam(
        name,
        add(stores, admin, name, "viewer"),
        add(stores, admin, name, "editor"),
        add(stores, admin, name, "manager"));
  }

  /** The body of a link in this team. */
  public JsonOutput link(String targetUrl) {
    return new JsonOutput().put("targetUrl", targetUrl).put("team", name);
  }

  private static Member add(Stores stores, Client admin, String team, String role) {
    String name = unique(role);
    String key = stores.addMember(name);
    stores.sql(
        "insert into team_member select t.id, u.id, '%s' from team t, app_user u where t.name = '%s' and u.name = '%s'"
            .formatted(role, team, name));
    return new Member(name, admin.withKey(key));
  }
}
