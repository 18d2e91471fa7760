alter table rehearsed_link rename to dry_run_link;
alter table dry_run_link rename rehearsal to job_id;
alter index rehearsed_link_key rename to dry_run_link_key;
