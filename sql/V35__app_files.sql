alter table domain add apple_app_site_association text, add asset_links text;
