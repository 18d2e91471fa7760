-- For wrk: writes links. Its argument is an API key, a kind of write and a name, with spaces between.
-- "chosen" makes the links name-1, name-2 and so on, which "edit" and "delete" then take in that order.
local headers, kind, name
local n = 0

function init(args)
  local key
  key, kind, name = args[1]:match("(%S+) (%S+) (%S*)")
  headers = {Authorization = "Bearer " .. key}
end

function request()
  n = n + 1
  local slug = name .. "-" .. n
  local target = '"targetUrl":"https://example.com/' .. kind .. "/" .. n .. '"'
  if kind == "generated" then
    return wrk.format("POST", "/api/v1/links", headers, "{" .. target .. "}")
  elseif kind == "chosen" then
    return wrk.format("POST", "/api/v1/links", headers, '{"slug":"' .. slug .. '",' .. target .. "}")
  elseif kind == "edit" then
    return wrk.format("PATCH", "/api/v1/links/" .. slug, headers, "{" .. target .. "}")
  end
  return wrk.format("DELETE", "/api/v1/links/" .. slug, headers)
end

dofile("result.lua")
