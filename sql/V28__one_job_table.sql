-- Imports and changes to many links are one kind of job. Its node renews a lease, so one that has run out shows a dead node.
alter table import_job rename to job;
alter table job rename owner_id to user_id;
alter table job rename summary to progress;
alter table job rename seen_at to leased_until;
alter table job rename constraint import_job_pkey to job_pkey;
alter table job rename constraint import_job_state_check to job_state_check;
alter table job rename constraint import_job_owner_id_fkey to job_user_id_fkey;
alter index import_job_owner rename to job_user;
alter table job
  add kind text not null default 'import',
  add error text,
  add lease uuid,
  add last_commit uuid, -- tells a job whose commit was not answered whether it happened
  add selection_id uuid, -- the links that the job acts on
  alter dry_run set default false,
  alter options drop not null;
alter table job alter kind drop default;

insert into job (id, user_id, key_team_id, kind, state, progress, error, created_at, leased_until)
select id, user_id, key_team_id, 'bulk', progress::json ->> 'state', progress,
  split_part(progress::json ->> 'error', ' The links changed so far', 1), seen_at, seen_at from bulk_job;
drop table bulk_job;

-- The links that a user was asked about, or that a job acts on, in parts of 500.
create table link_selection (
  id         uuid not null,
  part       integer not null,
  user_id    bigint not null references app_user on delete cascade,
  size       integer not null,
  link_ids   bigint[] not null,
  created_at timestamptz not null default now(),
  primary key (id, part)
);

-- The job that made a version, which is how an undo finds it.
alter table link_version add job_id uuid;

-- Every table with a lease has the same two columns.
alter table idempotent_request rename claim to lease;
alter table idempotent_request rename lease_ends_at to leased_until;
alter table idempotent_request alter lease drop not null;
alter table fetch_host rename free_at to leased_until;
alter table fetch_host alter lease drop not null, alter leased_until set default now();
