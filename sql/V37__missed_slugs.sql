-- The unknown slugs that people asked for most, by UTC day.
create table missed_slug (
  day           date not null,
  domain_id     integer not null references domain on delete cascade,
  slug          text collate "C" not null,
  key           text collate "C" not null, -- its forgiving key
  visits        bigint not null,
  last_visit_at timestamptz not null,
  primary key (day, domain_id, slug)
);
