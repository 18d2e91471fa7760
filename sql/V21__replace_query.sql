alter table link add replace_query boolean not null default false;
