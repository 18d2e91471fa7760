-- Fills a migrated database with :links links and 50 clicks a link over the last year.
-- Link 1 has a tenth of the clicks, in every quarter hour. Every eleventh link has the rest, on three days each.
set synchronous_commit = off;
set maintenance_work_mem = '1GB';
set work_mem = '256MB';

insert into app_user (name, role, password_hash)
select 'member' || n, 'member', password_hash from app_user, generate_series(1, 9) n;

create function pg_temp.slug(x bigint) returns text language sql immutable as $$
  select string_agg(substr('0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz', (x / (62 ^ p)::bigint % 62)::int + 1, 1), '')
  from generate_series(0, 6) p
$$;
create function pg_temp.word(n bigint) returns text language sql immutable as $$
  select (array['spring', 'sale', 'menu', 'ticket', 'guide', 'launch', 'report', 'survey', 'poster', 'offer', 'summer',
                'event', 'course', 'video', 'recipe', 'manual', 'press', 'store', 'career', 'webinar', 'winter', 'map', 'news'])[n % 23 + 1]
$$;

-- Building an index once is several times quicker than growing it.
create temp table dropped as select indexname, indexdef from pg_indexes where indexname like 'link\_%' and indexname not like '%pkey';
do $$ declare name text; begin for name in select indexname from dropped loop execute 'drop index ' || name; end loop; end $$;
set session_replication_role = replica;

insert into link (id, domain_id, slug, slug_fold, owner_id, target_url, title, tags, enabled, uses,
                  forward_query, permanent, rules, split, version, created_at, updated_at, search_text)
select i, 0, slug, lower(slug), 1 + i / 7 % 10,
       target, title,
       case when i % 3 = 0 then array['tag' || i / 3 % 100] else '{}' end, true, 0,
       false, false, '[]', '[]', 1, made, made,
       lower(concat_ws(E'\n', '/' || slug, title, target, '.' || host || E'\t')) -- as SearchText writes it
from generate_series(1::bigint, :links) i,
     pg_temp.slug(i * 1580030173 * 977 % 3521614606208) slug,
     lateral (select now() - interval '365 days' * (1 - i::float / :links) as made) m,
     concat(pg_temp.word(i / 3), i % 5000, '.example') host,
     concat('https://', host, '/', pg_temp.word(i / 71), '/', left(md5(i::text), 10), '?utm_source=poster') target,
     concat_ws(' ', initcap(pg_temp.word(i)), pg_temp.word(i / 23), i % 1000) title;
select setval('link_id_seq', :links);

insert into link_tag select id, unnest(tags), owner_id, created_at from link;
insert into link_version
select id, 1, 'created', 'admin', created_at, json_build_object('targetUrl', target_url, 'title', title, 'tags', tags) from link;

create temp table click as
with today as (select extract(epoch from now())::int / 86400 * 96 as start)
select 1::bigint as link_id, start - q as quarter, (:links * 5 + q - 1) / 35040 as clicks from today, generate_series(1, 35040) q
union all
select i, start - 96 * (1 + (i / 11 + d * 121) % 365)::int + (i / 11 * 37 % 96)::int, 1 + (i / 11 * 7919 + d) % 329
from today, generate_series(11::bigint, :links, 11) i, generate_series(0, 2) d;

-- The lines of a breakdown, with the clicks spread over that many names.
create function pg_temp.spread(prefix text, names int, clicks bigint) returns text language sql immutable as $$
  select string_agg(prefix || n || E'\t' || (clicks + n) / names || E'\n', '') from generate_series(0, names - 1) n where clicks + n >= names
$$;
create function pg_temp.details(link_id bigint, clicks bigint) returns text language sql immutable as $$
  select case when link_id = 1
    then pg_temp.spread('Rsite', 40, clicks) || pg_temp.spread('C', 30, clicks) || pg_temp.spread('W', 8, clicks)
         || pg_temp.spread('S', 6, clicks) || pg_temp.spread('D', 3, clicks) || pg_temp.spread('T', 1, clicks)
    else replace(E'Rdirect\t#\nCAT\t#\nWChrome\t#\nSAndroid\t#\nDmobile\t#\nT0\t#\n', '#', clicks::text) end
$$;

insert into click_period
select link_id, 1, quarter, 'p' || quarter % 96 || E'\t' || clicks || E'\n' || pg_temp.details(link_id, clicks) from click
union all
select link_id, 96, quarter / 96 * 96, string_agg('p' || quarter % 96 || E'\t' || clicks || E'\n', '') || pg_temp.details(link_id, sum(clicks)::bigint)
from click group by 1, 3
order by 3;

insert into link_total (link_id, workspace_id, clicks, imported_clicks)
select id, owner_id, coalesce(total, 0), 0 from link left join (select link_id, sum(clicks) as total from click group by 1) c on link_id = id;

insert into click_membership
select id, array['*'] || array(select '*|' || unnest(tags)) || owner_id::text || array(select owner_id || '|' || unnest(tags))
from link where id in (select link_id from click);
insert into click_group_day
select name, quarter / 96 * 96, string_agg('p' || quarter % 96 || E'\t' || total || E'\n', '')
from (select name, quarter, sum(clicks) as total from click join click_membership using (link_id), unnest(groups) name group by 1, 2) g
group by 1, 2;

do $$ declare definition text; begin for definition in select indexdef from dropped loop execute definition; end loop; end $$;
