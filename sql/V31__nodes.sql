-- The running nodes. A change that all of them have confirmed is answered at once.
create table node (
  id      uuid primary key,
  seen_at timestamptz not null default now()
) with (vacuum_truncate = off);

-- Through the feed, every node learns that another came or went, even if both happened between two of its reads.
alter table change_feed drop constraint change_feed_kind_check,
  add constraint change_feed_kind_check check (kind in ('link', 'new_link', 'domain', 'blocked_host', 'node', 'all'));
create trigger feed_row after insert or delete on node for each row execute function feed_row();
