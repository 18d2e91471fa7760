-- The people in a row of click_period who came in those quarter hours of its UTC day, the last one excluded.
create function click_people(counts text, first integer, last integer) returns bigint language sql immutable parallel safe as $$
  select coalesce(sum(split_part(line, E'\t', 2)::bigint), 0)::bigint from unnest(string_to_array(counts, E'\n')) line
  where case when line like 'p%' then substr(split_part(line, E'\t', 1), 2)::integer between first and last - 1 end
$$;

-- Set on the rows of whole days, so that links can be ranked without reading their counts.
alter table click_period add people bigint not null default 0;
update click_period set people = click_people(counts, 0, 96) where span = 96;
-- The condition is always true. Only a query that repeats it can use this index, so the planner can never seek one link's
-- row among all of today's, which its statistics take to be few.
create index click_period_time on click_period (span, start) where span + 0 <> 0;

-- Clicks that are rolled up already are known only by their quarter hour.
update link_total t set last_click_at = least(now(), to_timestamp((d.start + 1 + d.quarter) * 900.0))
from (select link_id, start, (select max(found[1]::integer) from regexp_matches(counts, '^p(\d+)', 'gn') found) as quarter
      from (select distinct on (link_id) link_id, start, counts from click_period
            where span = 96 and people > 0 order by link_id desc, start desc) latest) d
where t.link_id = d.link_id;

-- A UTC day's totals for a group of links on one domain.
drop table click_group_day;
create table click_group_day (
  workspace_id bigint not null, -- 0 for all links
  owner_id     bigint not null, -- 0 for any; set only within a team
  tag          text collate "C" not null, -- empty for any
  start        integer not null,
  domain_id    integer not null,
  times        text not null, -- the counts by quarter hour, which are all that a chart needs
  details      text not null, -- the counts of the breakdowns
  primary key (workspace_id, owner_id, tag, start, domain_id)
) with (fillfactor = 50);
-- Today's rows are rewritten by every roll-up, and compressing them would be most of its work.
alter table click_group_day alter details set storage external;

-- Where a link's clicks are counted now. It follows the link once the roll-up has moved them. A deleted link has no row.
drop table click_membership;
create table click_membership (
  link_id      bigint primary key,
  workspace_id bigint not null, -- 0 for the public's links
  owner_id     bigint not null, -- 0 for none
  domain_id    integer not null,
  tags         text[] not null
);
create index click_membership_workspace on click_membership (workspace_id, owner_id);
create index click_membership_domain on click_membership (domain_id);
create index click_membership_tags on click_membership using gin (tags);

-- The roll-up fills both tables again.
insert into click_inbox select distinct link_id, 0, '', 0 from click_period where span = 96 order by 1;

-- A secret address that shows statistics. A null part does not narrow them.
create table shared_report (
  id         bigint generated always as identity primary key,
  token_hash text not null unique,
  maker_id   bigint not null references app_user on delete cascade,
  key_id     bigint references api_key on delete cascade, -- the key that made it, whose limits it keeps
  link_id    bigint references link on delete cascade,
  tag        text,
  team_id    bigint references team on delete cascade,
  own        boolean not null, -- only the maker's own workspace
  owner_id   bigint references app_user on delete cascade,
  domain_id  integer references domain on delete cascade,
  zone       text not null,
  expires_at timestamptz,
  created_at timestamptz not null default now()
);
create index shared_report_maker on shared_report (maker_id);
create index shared_report_link on shared_report (link_id) where link_id is not null;
