-- Hashes of the short URLs and targets that a batch is about, so that erasing a link finds its rows without a search.
-- Null in the reports of earlier releases, until a node has read them.
alter table import_report add subjects bigint[];
create index import_report_subjects on import_report using gin (subjects);

-- The rows that were erased while the job ran, which its node must not write into the summary again.
alter table import_job add erased_rows bigint[];
