-- Chains are followed only forward, so nothing looks for the links that lead to a link.
alter table link drop leads_to;
