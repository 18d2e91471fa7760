-- A user's authenticator app and recovery codes. Checking a code needs the key itself, so it cannot be hashed.
create table second_factor (
  user_id         bigint primary key references app_user on delete cascade,
  totp_key        text not null,
  last_step       bigint not null, -- of the newest code that was accepted
  recovery_hashes text[] not null, -- of the codes that are unused
  failures        integer not null default 0, -- wrong codes since the last right one
  failed_at       timestamptz
);

alter table sign_in
  add id           bigint generated always as identity unique,
  add proof        text not null default 'password',
  add awaits_code  boolean not null default false, -- such a row lets nobody in
  add offered_key  text, -- the TOTP key that this browser was shown and has not confirmed
  add browser      text not null default '', -- such as "Firefox on Linux"
  add created_at   timestamptz not null default now(),
  add last_used_at timestamptz;

-- Only its lifetime tells how an earlier sign-in began.
update sign_in set proof = 'provider'
where expires_at <= now() + interval '24 hours' and user_id in (select id from app_user where subject is not null);
update sign_in set created_at = expires_at - interval '24 hours' * case proof when 'provider' then 1 else 30 end;
