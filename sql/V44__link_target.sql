-- Finds the links that lead to a URL. It holds a hash, since a target may be too long for an index.
create index link_target on link (hashtextextended(target_url, 0)) where deleted_at is null;
