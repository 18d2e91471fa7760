alter table api_key add prefix text, add last_used_at timestamptz;
create index api_key_team on api_key (team_id) where team_id is not null;

alter table app_user
  alter password_hash drop not null, -- null for someone who signs in only through the provider
  add last_sign_in_at timestamptz,
  add issuer text, -- with the subject, who the user is at the OpenID Connect provider
  add subject text,
  add by_group boolean not null default false, -- a group gave the account, so it takes a group to sign in
  add admin_by_group boolean not null default false;
create unique index app_user_identity on app_user (issuer, subject);

-- A one-time link that makes a user or, if it has a user_id, sets that user's password.
create table invitation (
  id         bigint generated always as identity primary key,
  token_hash text not null unique,
  name       text not null,
  role       text not null check (role in ('admin', 'member')),
  user_id    bigint references app_user on delete cascade,
  maker_id   bigint not null references app_user on delete cascade,
  key_id     bigint references api_key on delete cascade, -- the API key that made it
  expires_at timestamptz not null
);

-- Failed sign-ins share one entry an hour, so that strangers cannot flood the log.
alter table audit_entry add hour timestamptz;
create unique index audit_entry_hour on audit_entry (action, subject, hour) where hour is not null;
create index audit_entry_newest on audit_entry (at, id);
create index audit_entry_actor on audit_entry (folded_name(actor), at, id);
create index audit_entry_action on audit_entry (action, at, id);
