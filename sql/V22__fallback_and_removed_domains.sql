alter table domain
  add fallback boolean not null default false, -- a slug that it lacks is tried on the default domain
  add removed boolean not null default false; -- the row stays with its links' slugs, which may be in print

drop index link_deleted_domain;
create index link_restorable_domain on link (domain_id, id) where deleted_at is not null and target_url <> '';
create index link_deleted_slug on link (domain_id, slug) where deleted_at is not null and (domain_id <> 0 or ban_reason is not null);

-- A deleted link still matters to a visit if it is banned, or if its visitors could fall back to another domain.
drop view link_lookup;
create view link_lookup as
select id, domain_id, slug, version, uses, ban_reason is not null as banned, false as deleted, link_json(l) as fields
from link l where deleted_at is null
union all
(select distinct on (domain_id, slug) id, domain_id, slug, version, uses, ban_reason is not null, true,
   json_build_object('target_url', '', 'forward_path', forward_path)::text
 from link where deleted_at is not null and (domain_id <> 0 or ban_reason is not null)
 order by domain_id, slug, ban_reason is null, forward_path desc);
