alter table link add note text;

-- No visit depends on a note, so it stays out of what a redirect reads.
create or replace function link_json(l link) returns text language sql stable parallel safe as $$
  select ((to_jsonb(l) - 'search_text' - 'note') || jsonb_build_object('rules', l.rules::jsonb, 'split', l.split::jsonb))::text
$$;
