-- A link's workspace is its team, or else its owner. Teams take their ids from the users' sequence, so one number names either.
create table team (
  id         bigint primary key default nextval('app_user_id_seq'),
  name       text not null,
  group_name text, -- at the OpenID Connect provider; its people are members
  created_at timestamptz not null default now()
);
create unique index team_name on team (folded_name(name));

create table team_member (
  team_id  bigint not null references team on delete cascade,
  user_id  bigint not null references app_user on delete cascade,
  role     text not null check (role in ('viewer', 'editor', 'manager')),
  by_group boolean not null default false, -- given by the team's group, and so taken away with it
  primary key (team_id, user_id)
);
create index team_member_user on team_member (user_id);

alter table api_key add team_id bigint references team on delete cascade, add expires_at timestamptz;

alter table domain
  add gone_url text,
  add team_ids bigint[] not null default '{}'; -- if not empty, only these teams and admins make links here

alter table link
  add team_id bigint references team,
  add gone_url text,
  add external_id text,
  add watch boolean not null default false,
  add ban_reason text,
  add erased boolean not null default false;
create index link_workspace_newest on link (coalesce(team_id, owner_id), created_at, id);
create index link_team_owner on link (team_id, owner_id) where team_id is not null;
create unique index link_external_id on link (external_id, coalesce(team_id, owner_id)) where external_id is not null and deleted_at is null;
create index link_banned on link (domain_id, slug) where ban_reason is not null;

alter table link_tag rename owner_id to workspace_id;
alter table link_total rename owner_id to workspace_id;

-- A banned link answers 410 even once it is deleted, so that no other link can take over its visitors.
drop view link_lookup;
create view link_lookup as
select id, domain_id, slug, version, uses, ban_reason is not null as banned, false as deleted, link_json(l) as fields
from link l where deleted_at is null
union all
select id, domain_id, slug, version, uses, true, true, link_json(l)
from link l where ban_reason is not null and deleted_at is not null;

drop trigger link_regrouped on link;
create trigger link_regrouped after update of owner_id, team_id, tags, deleted_at on link for each row
  when ((old.owner_id, old.team_id, old.tags, old.deleted_at) is distinct from (new.owner_id, new.team_id, new.tags, new.deleted_at))
  execute function click_regroup('id');

-- A click is known only by its quarter hour, and by when it was written, which is normally two seconds later.
alter table click_inbox add written_at timestamptz not null default now();
alter table link_total add last_click_at timestamptz;
drop view link_clicks;
create view link_clicks as
select t.link_id, t.workspace_id, t.clicks as sort_clicks,
  t.clicks + (select coalesce(sum(clicks), 0)::bigint from click_inbox i where i.link_id = t.link_id and profile <> 'bot') as clicks,
  t.bot_clicks + (select coalesce(sum(clicks), 0)::bigint from click_inbox i where i.link_id = t.link_id and profile = 'bot') as bot_clicks,
  t.imported_clicks,
  greatest(t.last_click_at, (select max(least(written_at, to_timestamp((quarter + 1) * 900.0)))
    from click_inbox i where i.link_id = t.link_id and profile <> 'bot' and clicks > 0)) as last_click_at
from link_total t;

-- What the last check of a link's targets found. The state is null until there has been one.
create table link_check (
  link_id    bigint primary key references link on delete cascade,
  state      text check (state in ('ok', 'broken', 'unknown')),
  status     integer,
  checked_at timestamptz,
  moved_to   text -- where the target has moved for good
);
create index link_check_broken on link_check (link_id) where state = 'broken';

-- It names people and things as text, so that an entry outlives them.
create table audit_entry (
  id      bigint generated always as identity primary key,
  at      timestamptz not null default now(),
  actor   text,   -- null for the service itself, or for a stranger
  key_id  bigint, -- the API key that was used
  action  text not null,
  subject text not null,
  details jsonb not null
);

create table bulk_job (
  id          uuid primary key,
  user_id     bigint not null references app_user on delete cascade,
  key_team_id bigint, -- the team that the starting key was limited to
  progress    text not null, -- JSON
  seen_at     timestamptz not null default now() -- the node that runs the job writes this after each batch
);

alter table rehearsed_link rename owner_id to workspace_id;
alter table rehearsed_link add forward_path boolean not null default false;
