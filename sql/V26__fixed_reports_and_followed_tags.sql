create view workspace as select id, name, true as team from team union all select id, name, false from app_user;

-- Those of the candidates that have a live link with that tag, owner and domain. A null does not narrow.
create function workspaces_with_links(candidates bigint[], wanted_tag text, wanted_owner bigint, wanted_domain integer)
returns setof bigint language plpgsql stable set plan_cache_mode = force_custom_plan as $$
begin
  if wanted_tag is not null then
    return query select w from unnest(candidates) w, lateral (
      select from link_tag t join link l on l.id = t.link_id where t.workspace_id = w and t.tag = wanted_tag
        and (wanted_owner is null or l.owner_id = wanted_owner) and (wanted_domain is null or l.domain_id = wanted_domain) limit 1) found;
  elsif wanted_domain <> 0 then
    -- Most workspaces have no link on an added domain, and each would be read whole to learn that.
    return query select unnest(candidates) intersect select coalesce(team_id, owner_id) from link
      where domain_id = wanted_domain and deleted_at is null and (wanted_owner is null or owner_id = wanted_owner);
  else
    return query select w from unnest(candidates) w, lateral (
      select from link where coalesce(team_id, owner_id) = w and deleted_at is null
        and (wanted_owner is null or owner_id = wanted_owner) and (wanted_domain is null or domain_id = wanted_domain)
      order by created_at desc limit 1) found;
  end if;
end $$;

alter table shared_report
  add name text,
  add workspace_ids bigint[] not null default '{}', -- all that it ever covers; empty for one link's
  -- The only range that guests see, as a preset or as its ends. With none of the three, they choose.
  add range_preset text,
  add range_from text,
  add range_to text;
create index shared_report_tag on shared_report (tag) where tag is not null;

-- A report keeps the workspaces that it shows now. One that shows nothing yet gets its maker's.
update shared_report r set workspace_ids = case
  when own then array[maker_id]
  when team_id is not null then array[team_id]
  else coalesce(
    (select array_agg(found) from workspaces_with_links(
       array(select w.id from workspace w
         where w.id = r.maker_id or exists (select from team_member m where m.team_id = w.id and m.user_id = r.maker_id)
           or exists (select from app_user u where u.id = r.maker_id and u.role = 'admin')),
       r.tag, r.owner_id, r.domain_id) found),
    array(select m.team_id from team_member m where m.user_id = r.maker_id) || maker_id)
  end
where link_id is null;

alter table subscription
  add former_tag text, -- while a rename is under way, links have either tag
  add ended_at timestamptz; -- its tag is gone, so it records nothing more
