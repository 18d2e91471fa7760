-- Whether guests see the titles of the links that are listed.
alter table shared_report add show_titles boolean not null default false;
