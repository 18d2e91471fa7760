-- What a webhook's receiver wants with each request, as lines such as "Authorization: Bearer abc".
alter table subscription add column headers text[] not null default '{}';
