-- Each address of a link has a number, by which its clicks are counted. The first is 0. A link's row has the number of
-- its name, and its other addresses as JSON, or null if it has never had any.
alter table link add address_number integer not null default 0, add aliases text;

-- The way from an alias to its link. A retired alias stays, as a deleted link's slug does.
create table alias (
  link_id         bigint not null references link on delete cascade,
  number          integer not null,
  domain_id       integer not null references domain,
  slug            text not null,
  slug_fold       text collate "C" not null,
  retired_at      timestamptz,
  forwarded_paths boolean, -- what the link did when the alias was retired
  id              bigint generated always as identity,
  primary key (link_id, number)
);
create index alias_slug on alias (domain_id, slug);
create index alias_slug_fold on alias (slug_fold);

-- Every address, with the columns of link that the rules about slugs need. A retired alias looks like a link that was
-- deleted long ago. A join reads all aliases, so look addresses up by parameters or in a subquery with "offset 0".
create view address as
select id, id as row_id, address_number as number, domain_id, slug, slug_fold, false as retired_alias,
  deleted_at, owner_id, team_id, ban_reason, erased, forward_path, target_url, version
from link
union all
select l.id, -a.id, a.number, a.domain_id, a.slug, a.slug_fold, a.retired_at is not null,
  coalesce(a.retired_at, l.deleted_at), l.owner_id, l.team_id, case when a.retired_at is null then l.ban_reason end, l.erased,
  coalesce(a.forwarded_paths, l.forward_path), case when a.retired_at is null then l.target_url else '' end, l.version
from alias a join link l on l.id = a.link_id;

-- What a visit can reach. Of the deleted addresses with one slug it has one, and nothing of where that led.
drop view link_lookup;
create view link_lookup as
select id as row_id, id, address_number as number, domain_id, slug, version, uses, ban_reason is not null as banned,
  false as deleted, forward_path, target_url, enabled, starts_at, expires_at, max_clicks, password_hash, forward_query,
  replace_query, permanent, rules, split, gone_url
from link where deleted_at is null
union all
select -a.id, l.id, a.number, a.domain_id, a.slug, version, uses, ban_reason is not null,
  false, forward_path, target_url, enabled, starts_at, expires_at, max_clicks, password_hash, forward_query,
  replace_query, permanent, rules, split, gone_url
from alias a join link l on l.id = a.link_id where a.retired_at is null and l.deleted_at is null
union all
(select distinct on (domain_id, slug) row_id, id, number, domain_id, slug, version, 0::bigint, ban_reason is not null,
   true, forward_path, '', false, null::timestamptz, null::timestamptz, null::bigint, null, false, false, false, '[]', '[]', null
 from address where deleted_at is not null
 order by domain_id, slug, ban_reason is null, forward_path desc);

create or replace function lock_slugs(folds text[]) returns void language plpgsql
  set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
begin
  insert into slug_lock select distinct unnest(folds) order by 1;
  delete from slug_lock where slug_fold = any(folds);
  perform from link where id = any(array(select id from address where slug_fold = any(folds))) order by id for no key update;
end $$;

-- A link can now move to another domain, and takes its clicks along.
drop trigger link_regrouped on link;
create trigger link_regrouped after update of owner_id, team_id, domain_id, tags, deleted_at on link for each row
  when ((old.owner_id, old.team_id, old.domain_id, old.tags, old.deleted_at)
    is distinct from (new.owner_id, new.team_id, new.domain_id, new.tags, new.deleted_at))
  execute function click_regroup('id');
