-- The slug comes first. Otherwise, while the statistics knew of few deleted links, each lookup read all of its domain's.
drop index link_deleted_slug;
create index link_deleted_slug on link (slug, domain_id) where deleted_at is not null;
