-- A key that was made with another key ends with it.
alter table api_key add made_by_key_id bigint references api_key on delete cascade;
create index api_key_made_by on api_key (made_by_key_id) where made_by_key_id is not null;
