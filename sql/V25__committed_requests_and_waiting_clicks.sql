-- A request's row now outlives its lease, so that work which committed is never done again.
alter table idempotent_request
  add committed boolean not null default false, -- set in the transaction that does the work
  add lease_ends_at timestamptz not null default now(); -- until then a missing answer may still come
update idempotent_request set committed = true where answer is not null;

-- The run of a node that wrote the whole batch. Its last batch may still wait in that node's state folder.
alter table click_batch add writer uuid;
create index click_batch_writer on click_batch (writer, written_at);
