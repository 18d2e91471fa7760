alter table link
  add forward_path boolean not null default false,
  add leads_to text[]; -- the service's own links that its targets may reach, as the domain's id, a slash and a slug_fold
create index link_leads_to on link using gin (leads_to) with (fastupdate = off) where leads_to is not null;

-- Each node loads these slugs when it starts, to tell without a read that a path is none of them.
create index link_with_signs on link (domain_id, slug) where slug ~ '[/+~@=&!$''()*,;:]';
