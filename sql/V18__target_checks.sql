-- Hosts and targets are stored here only as digests, so that erasing a link leaves nothing of them.

alter table link_check
  add targets       text, -- the targets that the verdict is about
  add suspect       text, -- the target that is failing
  add strikes       integer not null default 0, -- its failed looks that were far enough apart to count
  add suspected_at  timestamptz,
  add struck_at     timestamptz;

-- The queue of titles to fetch and of links to check.
create table target_fetch (
  link_id       bigint not null references link on delete cascade,
  purpose       text not null check (purpose in ('title', 'check')),
  host          text not null, -- of the main target
  asked         boolean not null, -- a user asked for this very request
  due_at        timestamptz not null default now(),
  postponements integer not null default 0, -- how often its host was busy since it came due
  lease         uuid,
  leased_until  timestamptz not null default '-infinity',
  primary key (link_id, purpose)
);
create index target_fetch_due on target_fetch (purpose, due_at);

-- The hosts that were requested lately, so that all nodes together are polite to each.
create table fetch_host (
  host      text primary key,
  lease     uuid not null,
  free_at   timestamptz not null,
  retry_at  timestamptz not null default '-infinity', -- from Retry-After
  looked_at timestamptz, -- the latest check that was not a second look at a failing target
  failed    boolean
);
create index fetch_host_looked on fetch_host (looked_at);
