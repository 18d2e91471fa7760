-- The summary of an import counts the links that it has updated.
update job set progress = '{"updated":0,' || substr(progress, 2) where kind = 'import';
