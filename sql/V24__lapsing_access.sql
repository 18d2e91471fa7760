-- When the provider last vouched for a user who is linked to it, or -infinity once they have been refused.
-- Null for everyone else, whose access never lapses.
alter table app_user add confirmed_at timestamptz;
update app_user set confirmed_at = now() where subject is not null;

-- One row with SHORTLINK_OIDC_GRACE_DAYS, which a node writes at its start, so that any query can tell who has lapsed.
create table provider_grace (
  only_row boolean primary key default true check (only_row),
  days     integer not null
);
insert into provider_grace (days) values (30);
