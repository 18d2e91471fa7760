-- What a visit can reach. Of the deleted links with one slug it has one, and nothing of where that led.
drop view link_lookup;
create view link_lookup as
select id, domain_id, slug, version, uses, ban_reason is not null as banned, false as deleted, forward_path,
  target_url, enabled, starts_at, expires_at, max_clicks, password_hash, forward_query, replace_query, permanent,
  rules, split, gone_url
from link where deleted_at is null
union all
(select distinct on (domain_id, slug) id, domain_id, slug, version, uses, ban_reason is not null, true, forward_path,
   '', false, null::timestamptz, null::timestamptz, null::bigint, null, false, false, false, '[]', '[]', null
 from link where deleted_at is not null and (domain_id <> 0 or ban_reason is not null)
 order by domain_id, slug, ban_reason is null, forward_path desc);

-- No committed row is ever here. The key of a row that is not committed yet makes others with that slug wait, even
-- after its delete. Advisory locks would do the same, but an import needs more than PostgreSQL has room for.
create unlogged table slug_lock (slug_fold text collate "C" primary key)
  with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, vacuum_truncate = off);

-- Holds off every other creator of these lower-case slugs, and every change to the links that have them.
create function lock_slugs(folds text[]) returns void language plpgsql
  set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
begin
  insert into slug_lock select distinct unnest(folds) order by 1;
  delete from slug_lock where slug_fold = any(folds);
  perform from link where slug_fold = any(folds) order by id + 0 for no key update;
end $$;

-- It is only ever tested for equality, which needs no locale.
alter table link alter column slug_fold type text collate "C";

-- These rows are written only with their link, in its transaction, and a foreign key would look the link up again for
-- each. The service never deletes a link's row, but an operator who does still leaves nothing of it behind.
alter table link_total drop constraint link_total_link_id_fkey;
alter table link_tag drop constraint link_tag_link_id_fkey;
alter table link_version drop constraint link_version_link_id_fkey;
create function delete_with_link() returns trigger language plpgsql as $$
begin
  delete from link_total where link_id = old.id;
  delete from link_tag where link_id = old.id;
  delete from link_version where link_id = old.id;
  return null;
end $$;
create trigger delete_with_link after delete on link for each row execute function delete_with_link();

-- For Shlink's list in the order of visits, which includes bots.
create index link_total_visits on link_total ((clicks + bot_clicks), link_id);
