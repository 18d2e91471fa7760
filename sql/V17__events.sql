create table subscription (
  id          uuid primary key default gen_random_uuid(),
  user_id     bigint not null references app_user on delete cascade,
  -- A subscription that was made with an API key reaches no further than the key, and ends with it.
  key_id      bigint references api_key on delete cascade,
  key_team_id bigint,
  expires_at  timestamptz,
  types       text[] not null,
  team_id     bigint references team on delete cascade,
  own_only    boolean not null, -- only the user's own workspace
  tag         text,
  created_at  timestamptz not null default now(),

  -- The rest matters only to a webhook, which is a subscription with a URL.
  url              text,
  secret           text not null,
  old_secret       text,
  old_secret_until timestamptz,
  delivered        bigint not null default 0, -- the position up to which the receiver has its events
  failures         integer not null default 0, -- tries of the event after that
  failing_since    timestamptz,
  slow             boolean not null default false, -- its last turn failed or had a slow answer
  next_try_at      timestamptz not null default now(),
  pause_notice     text, -- null unless it is paused
  lease            uuid,
  leased_until     timestamptz not null default '-infinity'
) with (fillfactor = 50);
create index subscription_user on subscription (user_id);

-- Events of one subscription and one transaction, as parallel arrays. A row for each event would cost more than the click
-- that it tells of. No key refers to another table, so that nothing here can fail a link's change or a batch of clicks.
create table event_chunk (
  id              bigint generated always as identity primary key,
  subscription_id uuid not null,
  last_position   bigint, -- null until the row has committed and been given its place in the feed
  size            integer not null,
  token           uuid not null default gen_random_uuid(), -- in event ids, since positions repeat after a restore
  type            text not null,
  at              timestamptz not null default clock_timestamp(),
  link_ids        bigint[] not null, -- an erased link leaves nulls, so that no position moves
  slugs           text[] not null,
  hosts           text[] not null,
  external_ids    text[] not null,
  quarters        integer[] not null,
  profiles        text[] not null,
  clicks          bigint[] not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
create index event_chunk_position on event_chunk (subscription_id, last_position);
create index event_chunk_unplaced on event_chunk (id) where last_position is null;

-- A subscription's feed holds the positions after trimmed, up to head.
create table event_feed (
  subscription_id uuid primary key,
  head            bigint not null,
  trimmed         bigint not null default 0
) with (fillfactor = 50);

-- Erased links that chunks before below_id may still name.
create table event_erasure (
  link_id   bigint primary key,
  erased_at timestamptz not null default now(),
  below_id  bigint not null default 9223372036854775807
);

-- A webhook's latest tries, and the test events and resends that wait for theirs.
create table webhook_delivery (
  id              bigint generated always as identity primary key,
  subscription_id uuid not null references subscription on delete cascade,
  event_id        text not null,
  type            text not null,
  position        bigint, -- null for a test event
  link_id         bigint,
  at              timestamptz not null default now(),
  state           text not null check (state in ('queued', 'delivered', 'failed')),
  status          integer,
  error           text
);
create index webhook_delivery_newest on webhook_delivery (subscription_id, id);
create index webhook_delivery_queued on webhook_delivery (subscription_id) where state = 'queued';
