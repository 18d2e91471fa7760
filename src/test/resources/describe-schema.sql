-- One text for each table, view and function. It avoids what pg_dump and pg_get_viewdef word differently in each version.
with parts as (
  select attrelid as relation, 1 as kind, attnum as position,
    attname || ' ' || format_type(atttypid, atttypmod) || case when attnotnull then ' not null' else '' end
      || coalesce(' default ' || pg_get_expr(adbin, adrelid), '')
      || case when attidentity <> '' then ' generated as identity' else '' end as part
  from pg_attribute left join pg_attrdef on adrelid = attrelid and adnum = attnum
  where attnum > 0 and not attisdropped
  union all
  select conrelid, 2, 0, pg_get_constraintdef(oid, true) from pg_constraint where contype in ('p', 'u', 'f', 'c')),
extras as (
  select indrelid as relation, pg_get_indexdef(indexrelid, 0, true) as statement from pg_index
  where not exists (select from pg_constraint where conindid = indexrelid and conrelid = indrelid)
  union all
  select tgrelid, pg_get_triggerdef(oid, true) from pg_trigger where not tgisinternal)
select text from (
  select case relkind when 'r' then 1 else 2 end as kind, relname::text as name,
    case when relkind = 'v' then 'CREATE VIEW ' when relpersistence = 'u' then 'CREATE UNLOGGED TABLE ' else 'CREATE TABLE ' end
      || relname || E' (\n  '
      || (select string_agg(part, E',\n  ' order by kind, position, part collate "C") from parts where relation = c.oid)
      || E'\n);'
      || coalesce((select string_agg(E'\n' || statement || ';', '' order by statement collate "C") from extras where relation = c.oid), '') as text
  from pg_class c
  where relnamespace = current_schema::regnamespace and relkind in ('r', 'v') and relname <> 'flyway_schema_history'
  union all
  select 3, proname, 'CREATE FUNCTION ' || proname || '(' || pg_get_function_arguments(oid) || ') RETURNS ' || pg_get_function_result(oid) || ';'
  from pg_proc p
  where pronamespace = current_schema::regnamespace and not exists (select from pg_depend where objid = p.oid and deptype = 'e')
) described
order by kind, name collate "C"
