// Calls every operation of Shlink's SDK. Arguments: the service's address, a member's key, an admin's key, and an added domain.
import assert from "node:assert/strict";
import { ShlinkApiClient } from "@shlinkio/shlink-js-sdk";
import { FetchHttpClient } from "@shlinkio/shlink-js-sdk/fetch";

const [baseUrl, memberKey, adminKey, host] = process.argv.slice(2);
const domain = `${host}:${new URL(baseUrl).port}`;
const called = new Set();

function clientFor(apiKey) {
  const client = new ShlinkApiClient(new FetchHttpClient(), { baseUrl, apiKey });
  return new Proxy(client, {
    get: (target, name) => (...values) => {
      called.add(name);
      return target[name](...values);
    },
  });
}
const shlink = clientFor(memberKey);
const admin = clientFor(adminKey);
const refused = (call, status, code, more) => assert.rejects(call, { status, type: `https://shlink.io/api/error/${code}`, ...more });

assert.equal((await shlink.health()).status, "pass");
await refused(shlink.mercureInfo(), 501, "mercure-not-configured");
await refused(clientFor("wrong").listShortUrls(), 401, "invalid-api-key");

// Links
const longUrl = "https://example.com/menu";
const plain = await shlink.createShortUrl({ longUrl, title: "Menu", tags: ["print", "café"] });
assert.equal(plain.shortUrl, `${baseUrl}/${plain.shortCode}`);
assert.equal(plain.domain, null);
assert.match(plain.dateCreated, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+00:00$/);
assert.deepEqual(await shlink.createShortUrl({ longUrl, findIfExists: true }), plain);

const customSlug = "menü/2030;a";
const branded = await shlink.createShortUrl({ longUrl, customSlug, domain, maxVisits: 5, tags: ["print"] });
assert.equal(branded.domain, domain);
assert.deepEqual(await shlink.getShortUrl(branded), branded);
await refused(shlink.createShortUrl({ longUrl, customSlug, domain }), 400, "non-unique-slug", { customSlug, domain });
await refused(shlink.getShortUrl({ shortCode: customSlug }), 404, "short-url-not-found", { shortCode: customSlug });

const edited = await shlink.updateShortUrl(branded, { maxVisits: null, validUntil: "2999-01-01T00:00:00.000Z", forwardQuery: false });
assert.deepEqual(edited, { ...branded, forwardQuery: false, meta: { validSince: null, validUntil: "2999-01-01T00:00:00+00:00", maxVisits: null } });

const page = await shlink.listShortUrls({ tags: ["print"], orderBy: { field: "dateCreated", dir: "ASC" }, itemsPerPage: 1, page: "2" });
assert.deepEqual(page, { data: [edited], pagination: { currentPage: 2, pagesCount: 2, itemsPerPage: 1, itemsInCurrentPage: 1, totalItems: 2 } });
assert.deepEqual((await shlink.listShortUrls({ domain: "DEFAULT" })).data, [plain]);

// Rules
const rule = { longUrl: "https://example.com/de", conditions: [{ type: "language", matchKey: null, matchValue: "de" }] };
const rules = { defaultLongUrl: longUrl, redirectRules: [{ ...rule, priority: 1 }] };
assert.deepEqual(await shlink.setShortUrlRedirectRules(plain, { redirectRules: [rule] }), rules);
assert.deepEqual(await shlink.getShortUrlRedirectRules(plain), rules);
assert.deepEqual((await shlink.getShortUrlRedirectRules(branded)).redirectRules, []);

// Visits
const person = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";
for (const agent of [person, person, "curl/8"]) {
  const visit = await fetch(plain.shortUrl, { redirect: "manual", headers: { "User-Agent": agent, "Accept-Language": "de" } });
  assert.equal(visit.headers.get("Location"), rule.longUrl);
}
const visitsSummary = { total: 3, nonBots: 2, bots: 1 };
for (let tries = 0; tries < 600 && (await shlink.getShortUrl(plain)).visitsSummary.total < 3; tries++) {
  await new Promise((resume) => setTimeout(resume, 100));
}
assert.deepEqual(await shlink.getShortUrl(plain), { ...plain, visitsSummary, hasRedirectRules: true });
assert.deepEqual(await shlink.getVisitsOverview(), { nonOrphanVisits: visitsSummary, orphanVisits: { total: 0, nonBots: 0, bots: 0 } });
await refused(shlink.getShortUrlVisits(branded), 501, "visits-not-kept");
await refused(shlink.getTagVisits("print"), 501, "visits-not-kept");
await refused(shlink.getDomainVisits("DEFAULT"), 501, "visits-not-kept");
await refused(shlink.getOrphanVisits(), 501, "visits-not-kept");
await refused(shlink.getNonOrphanVisits(), 501, "visits-not-kept");
await refused(shlink.deleteShortUrlVisits(plain), 501, "visits-not-kept");
await refused(shlink.deleteOrphanVisits(), 501, "visits-not-kept");

// Tags
assert.deepEqual((await shlink.tagsStats()).data, [
  { tag: "café", shortUrlsCount: 1, visitsSummary },
  { tag: "print", shortUrlsCount: 2, visitsSummary },
]);
await refused(shlink.editTag({ oldName: "café", newName: "print" }), 409, "tag-conflict", { oldName: "café", newName: "print" });
await shlink.editTag({ oldName: "café", newName: "bar" });
assert.deepEqual((await shlink.listTags()).data, ["bar", "print"]);
await shlink.deleteTags(["bar", "print", "unknown"]);
assert.deepEqual((await shlink.listTags()).data, []);

// Domains
const redirects = { baseUrlRedirect: "https://example.com/", invalidShortUrlRedirect: "https://example.com/lost", regular404Redirect: null };
assert.deepEqual(await admin.editDomainRedirects({ domain, ...redirects }), redirects);
assert.deepEqual(await admin.editDomainRedirects({ domain, baseUrlRedirect: null }), { ...redirects, baseUrlRedirect: null });
await refused(admin.editDomainRedirects({ domain, regular404Redirect: longUrl }), 400, "invalid-data", { invalidElements: ["regular404Redirect"] });
await refused(admin.editDomainRedirects({ domain: "unknown.example" }), 404, "domain-not-found");
const domains = (await shlink.listDomains()).data;
assert.equal(domains[0].isDefault, true);
assert.deepEqual(domains.find((found) => found.domain === domain), { domain, isDefault: false, redirects: { ...redirects, baseUrlRedirect: null } });

await shlink.deleteShortUrl(branded);
await refused(shlink.deleteShortUrl(branded), 404, "short-url-not-found", { domain });

const operations = Object.getOwnPropertyNames(ShlinkApiClient.prototype).filter((name) => name !== "constructor");
assert.deepEqual([...called].sort(), operations.sort());
console.log(`Called all ${operations.length} operations.`);
