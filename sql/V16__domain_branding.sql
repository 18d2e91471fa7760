-- What a domain's visitor pages show. Every node holds these rows whole, so the pages need no store.
alter table domain
  add name text,
  add logo text, -- a small PNG that the service drew itself, in Base64
  add color text,
  add contact text; -- an e-mail address, or an http or https URL
