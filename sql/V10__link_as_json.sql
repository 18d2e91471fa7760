-- A link's row with its columns as keys, so that no reader has to list them.
create function link_json(l link) returns text language sql stable parallel safe as $$
  select ((to_jsonb(l) - 'search_text') || jsonb_build_object('rules', l.rules::jsonb, 'split', l.split::jsonb))::text
$$;

-- What a visit can reach.
create view link_lookup as
select id, domain_id, slug, version, uses, link_json(l) as fields from link l where deleted_at is null;
