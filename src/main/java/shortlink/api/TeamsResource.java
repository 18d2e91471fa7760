package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import shortlink.access.TeamRole;
import shortlink.api.http.Items;
import shortlink.platform.json.JsonInput;
import shortlink.team.TeamMembers;
import shortlink.team.Teams;

/** {@code /teams} and their members. A slash in a team's name is sent as {@code %2F}. */
@Path("teams")
@Singleton
public class TeamsResource extends ApiResource {
  @Inject Teams teams;
  @Inject TeamMembers members;

  @GET
  public Items<Teams.Details> list() {
    return new Items<>(teams.list(actor()));
  }

  @POST
  public Response add(JsonInput body) {
    actor().requireAdmin();
    body.only(List.of("name", "group"));
    return created(teams.add(actor(), body.requiredString("name"), body.string("group")));
  }

  @GET
  @Path("{name}")
  public Teams.Details get(@PathParam("name") String name) {
    return teams.get(actor(), name);
  }

  @PATCH
  @Path("{name}")
  public Teams.Details change(@PathParam("name") String name, JsonInput body) {
    actor().requireAdmin();
    return body.only(List.of("group")).has("group")
        ? teams.setGroup(actor(), name, body.string("group"))
        : get(name);
  }

  @DELETE
  @Path("{name}")
  public void remove(@PathParam("name") String name) {
    teams.remove(actor(), name);
  }

  @GET
  @Path("{name}/members")
  public Items<TeamMembers.Member> members(@PathParam("name") String name) {
    return new Items<>(members.list(actor(), name));
  }

  @PUT
  @Path("{name}/members/{user: .+}")
  public TeamMembers.Member putMember(
      @PathParam("name") String name, @PathParam("user") String user, JsonInput body) {
    return members.put(
        actor(), name, user, TeamRole.named(body.only(List.of("role")).requiredString("role")));
  }

  @DELETE
  @Path("{name}/members/{user: .+}")
  public void removeMember(@PathParam("name") String name, @PathParam("user") String user) {
    members.remove(actor(), name, user);
  }
}
