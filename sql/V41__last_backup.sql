-- When the latest backup that is known to work was begun. The backup program writes it, and every node reports it.
create table last_backup (
  only_row boolean primary key default true check (only_row),
  taken_at timestamptz not null
);
