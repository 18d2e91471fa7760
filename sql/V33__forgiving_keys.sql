-- The addresses that a visit can reach with a typing mistake. A row outlives its link, so that no newer link takes
-- the visitors of a printed address. The id gives their age. The next migration, in Java, adds the stored slugs.
create table forgiving_key (
  key       text collate "C" not null,
  domain_id integer not null,
  slug      text collate "C" not null,
  id        bigint generated always as identity,
  primary key (key, domain_id, slug)
);

-- The oldest slugs with each key, between spaces.
create view key_lookup as
select min(id) as id, domain_id, key, array_to_string((array_agg(slug order by id))[1:100], ' ') as slugs
from forgiving_key group by key, domain_id;

-- A deleted link now ends the search on every domain.
drop index link_deleted_slug;
create index link_deleted_slug on link (domain_id, slug) where deleted_at is not null;

create or replace view link_lookup as
select id, domain_id, slug, version, uses, ban_reason is not null as banned, false as deleted, forward_path,
  target_url, enabled, starts_at, expires_at, max_clicks, password_hash, forward_query, replace_query, permanent,
  rules, split, gone_url
from link where deleted_at is null
union all
(select distinct on (domain_id, slug) id, domain_id, slug, version, uses, ban_reason is not null, true, forward_path,
   '', false, null::timestamptz, null::timestamptz, null::bigint, null, false, false, false, '[]', '[]', null
 from link where deleted_at is not null
 order by domain_id, slug, ban_reason is null, forward_path desc);
