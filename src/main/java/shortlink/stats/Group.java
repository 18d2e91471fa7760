package shortlink.stats;

import java.util.ArrayList;
import java.util.List;

/**
 * A set of links whose clicks are added up ahead of time. Any report is the sum of a few groups
 * that share no link.
 *
 * @param workspaceId {@link #ANY} for all links
 * @param ownerId {@link #ANY} except within a team, since a user's own workspace has one owner
 * @param tag empty for any
 */
record Group(long workspaceId, long ownerId, String tag, int domainId) {
  static final long ANY = 0;

  /** What decides a link's groups. A workspace or an owner that it lacks is {@link #ANY}. */
  record LinkGrouping(long workspaceId, long ownerId, int domainId, List<String> tags) {
    List<Group> groups() {
      var groups = new ArrayList<Group>();
      addGroups("", groups);
      tags.forEach(tag -> addGroups(tag, groups));
      return groups;
    }

    private void addGroups(String tag, List<Group> groups) {
      groups.add(new Group(ANY, ANY, tag, domainId));
      if (workspaceId != ANY) {
        groups.add(new Group(workspaceId, ANY, tag, domainId));
      }
      if (ownerId != ANY && ownerId != workspaceId) {
        groups.add(new Group(workspaceId, ownerId, tag, domainId));
      }
    }
  }
}
