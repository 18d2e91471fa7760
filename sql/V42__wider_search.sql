-- The search text now has the tags and the external id, and no accents. ASCII needs only lower(). Any other text is
-- cleared, and a node that starts writes it again.
update link set search_text = case
  when concat(search_text, tags, external_id) collate "C" ~ '[^\t\n -~]' then null
  else concat_ws(E'\n', search_text, lower(nullif(array_to_string(tags || external_id, E'\n'), '') collate "C")) end
where search_text is not null and (tags <> '{}' or external_id is not null or search_text ~ '[^\t\n -~]');

analyze link (search_text);
