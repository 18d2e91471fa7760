-- Fills a migrated database with :links links and 50 clicks a link over the last year.
-- Link 1 has a tenth of the clicks, in every quarter hour. Every eleventh link has the rest, on three days each.
-- A twentieth of the links, all of them clicked, have the tag "campaign". A quarter are in one of 50 teams.
set synchronous_commit = off;
set maintenance_work_mem = '1GB';
set work_mem = '256MB';

insert into app_user (name, role, password_hash)
select 'member' || n, 'member', password_hash from app_user, generate_series(1, 9) n;
insert into team (id, name) select 100 + n, 'team' || n from generate_series(0, 49) n;
select setval('app_user_id_seq', 200);

create function pg_temp.digit(x bigint) returns text language sql immutable as $$
  select substr('0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz', (x % 62)::int + 1, 1)
$$;
create function pg_temp.slug(x bigint) returns text language sql immutable as $$
  select pg_temp.digit(x) || pg_temp.digit(x / 62) || pg_temp.digit(x / 3844) || pg_temp.digit(x / 238328)
         || pg_temp.digit(x / 14776336) || pg_temp.digit(x / 916132832) || pg_temp.digit(x / 56800235584)
$$;
create function pg_temp.word(n bigint) returns text language sql immutable as $$
  select (array['spring', 'sale', 'menu', 'ticket', 'guide', 'launch', 'report', 'survey', 'poster', 'offer', 'summer',
                'event', 'course', 'video', 'recipe', 'manual', 'press', 'store', 'career', 'webinar', 'winter', 'map', 'news'])[n % 23 + 1]
$$;

-- Building an index once is several times quicker than growing it.
create temp table dropped as select indexname, indexdef from pg_indexes where indexname like 'link\_%' and indexname not like '%pkey';
do $$ declare name text; begin for name in select indexname from dropped loop execute 'drop index ' || name; end loop; end $$;
set session_replication_role = replica;

insert into link (id, domain_id, slug, slug_fold, owner_id, team_id, target_url, title, tags, enabled, uses,
                  forward_query, permanent, rules, split, version, created_at, updated_at, search_text)
select i, 0, slug, lower(slug), 1 + i / 7 % 10, case when i % 4 = 1 then 100 + i / 1200 % 50 end,
       target, title, tags, true, 0,
       false, false, '[]', '[]', 1, made, made,
       lower(concat_ws(E'\n', '/' || slug, title, nullif(array_to_string(tags, E'\n'), ''), target, '.' || host || E'\t')) -- as SearchText writes it
from generate_series(1::bigint, :links) i,
     pg_temp.slug(i * 1580030173 * 977 % 3521614606208) slug,
     lateral (select now() - interval '365 days' * (1 - i::float / :links) as made) m,
     concat(pg_temp.word(i / 3), i % 5000, '.example') host,
     concat('https://', host, '/', pg_temp.word(i / 71), '/', left(md5(i::text), 10), '?utm_source=poster') target,
     concat_ws(' ', initcap(pg_temp.word(i)), pg_temp.word(i / 23), i % 1000) title,
     array_cat(case when i % 3 = 0 then array['tag' || i / 3 % 100] else '{}' end,
               case when i % 11 = 0 and i / 11 <= :links / 20 then array['campaign'] else '{}' end) t(tags);
select setval('link_id_seq', :links);

insert into link_tag select id, unnest(tags), coalesce(team_id, owner_id), created_at from link;
insert into link_version
select id, 1, 'created', 'admin', created_at, json_build_object('targetUrl', target_url, 'title', title, 'tags', tags) from link;

create temp table click as
with today as (select extract(epoch from now())::int / 86400 * 96 as start)
select 1::bigint as link_id, start - q as quarter, (:links * 5 + q - 1) / 35040 as clicks from today, generate_series(1, 35040) q
where :links * 5 + q > 35040
union all
select i, start - 96 * (1 + (i / 11 + d * 121) % 365)::int + (i / 11 * 37 % 96)::int, 1 + (i / 11 * 7919 + d) % 329
from today, generate_series(11::bigint, :links, 11) i, generate_series(0, 2) d;

-- The lines of a breakdown, with the clicks spread over that many names.
create function pg_temp.spread(prefix text, names int, clicks bigint) returns text language sql immutable as $$
  select string_agg(prefix || n || E'\t' || (clicks + n) / names || E'\n', '') from generate_series(0, names - 1) n where clicks + n >= names
$$;
create function pg_temp.busiest(clicks bigint) returns text language sql immutable as $$
  select pg_temp.spread('Rsite', 40, clicks) || pg_temp.spread('C', 30, clicks) || pg_temp.spread('W', 8, clicks)
         || pg_temp.spread('S', 6, clicks) || pg_temp.spread('D', 3, clicks) || pg_temp.spread('T', 1, clicks)
$$;
-- Any other link has one of 5,003 referrers, and a destination of its own.
create function pg_temp.plain(clicks bigint) returns text language sql immutable as $$
  select replace(E'CAT\t#\nWChrome\t#\nSAndroid\t#\nDmobile\t#\n', '#', clicks::text)
$$;
create function pg_temp.line(name text, clicks bigint) returns text language sql immutable as $$
  select name || E'\t' || clicks::text || E'\n'
$$;

create temp table period as
select link_id, 1 as span, quarter as start, pg_temp.line('p' || quarter % 96, clicks) as times, clicks from click
union all
select link_id, 96, quarter / 96 * 96, string_agg(pg_temp.line('p' || quarter % 96, clicks), ''), sum(clicks)::bigint from click group by 1, 3;
create temp table busiest as select clicks, pg_temp.busiest(clicks) as details from (select distinct clicks from period where link_id = 1) c;

insert into click_period (link_id, span, start, counts, people)
select link_id, span, start,
       times || case when link_id = 1 then details
                else pg_temp.plain(clicks) || pg_temp.line('Rhost' || link_id % 5003, clicks) || pg_temp.line('T' || to_hex(link_id), clicks) end,
       case when span = 96 then clicks else 0 end
from period left join busiest using (clicks) order by 3;

insert into link_total (link_id, workspace_id, clicks, imported_clicks)
select id, coalesce(team_id, owner_id), coalesce(total, 0), 0
from link left join (select link_id, sum(clicks) as total from click group by 1) c on link_id = id;

-- The groups, as the roll-up would leave them.
insert into click_membership
select id, coalesce(team_id, owner_id), owner_id, 0, tags from link where id in (select link_id from click);
create temp table share as
select g.workspace_id, g.owner_id, tag collate "C", quarter / 96 * 96 as start, quarter, link_id, clicks
from click join click_membership m using (link_id), unnest(''::text || tags) tag,
     lateral (values (0::bigint, 0::bigint), (m.workspace_id, 0), (m.workspace_id, nullif(m.owner_id, m.workspace_id))) g(workspace_id, owner_id)
where g.owner_id is not null;
insert into click_group_day
select workspace_id, owner_id, tag, start, 0, string_agg(times, ''), string_agg(details, '')
from (
  select workspace_id, owner_id, tag, start, pg_temp.line('p' || quarter % 96, sum(clicks)::bigint) as times, '' as details
  from share group by 1, 2, 3, 4, quarter
  union all
  select workspace_id, owner_id, tag, start, '', pg_temp.plain(sum(clicks)::bigint)
         || string_agg(pg_temp.line('Rhost' || link_id % 5003, clicks), '') filter (where place < 960)
         || coalesce(pg_temp.line('Rother', sum(clicks) filter (where place >= 960)::bigint), '')
         || string_agg(pg_temp.line('T' || to_hex(link_id), clicks), '') filter (where place < 300)
         || coalesce(pg_temp.line('Tother', sum(clicks) filter (where place >= 300)::bigint), '')
  from (select *, row_number() over (partition by workspace_id, owner_id, tag, start order by clicks desc) as place
        from share where link_id <> 1) ranked group by 1, 2, 3, 4
  union all
  select workspace_id, owner_id, tag, start, '', details
  from (select workspace_id, owner_id, tag, start, sum(clicks) as clicks from share where link_id = 1 group by 1, 2, 3, 4) day
    join busiest using (clicks)
) lines group by 1, 2, 3, 4 order by 4;

do $$ declare definition text; begin for definition in select indexdef from dropped loop execute definition; end loop; end $$;
