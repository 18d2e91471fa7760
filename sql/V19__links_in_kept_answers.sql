-- Hashes of the short links that a kept answer shows, so that erasing a link can find the answer without opening it.
alter table idempotent_request add subjects bigint[];
