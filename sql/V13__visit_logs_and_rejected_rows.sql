alter table import_job
  add key_team_id bigint, -- the team that the starting key was limited to
  add rejected_header text, -- the first line of the file of rejected rows
  add erased boolean not null default false; -- it held a link that has been erased, so only its counts are left

-- The batch's rejected rows, as CSV lines in the file's own columns.
alter table import_report add rejected text not null default '';

-- Like imported_clicks: the bots that an import counted, and that no visit log has given a time yet.
alter table link_total add imported_bots bigint not null default 0;

-- The visits that logs have added, so that a second or overlapping log adds only what is new.
create table imported_visit (
  link_id     bigint not null references link_total on delete cascade,
  fingerprint bigint not null, -- a hash of the time and the referrer's host, never of an address
  counted     integer not null, -- how many such visits are in the statistics
  job_id      uuid not null, -- the last job that met such a visit
  met         integer not null, -- how many that job has met so far
  primary key (link_id, fingerprint)
);
