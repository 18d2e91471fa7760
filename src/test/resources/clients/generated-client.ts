// The manual's examples, through a client that is generated from /openapi. Arguments: the API's address, a key, and a free slug.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];
declare const process: { argv: string[] };

const [baseUrl, key, slug] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });
const params = { path: { slug } };

function answer<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const made = answer(await api.POST("/links", { body: { targetUrl: "https://example.com/menu", slug } }));
await api.PATCH("/links/{slug}", { params: { ...params, header: { "If-Match": `"${made.version}"` } }, body: { title: "Menu" } });
await api.PATCH("/links/{slug}", { params, body: { targetUrl: "https://example.com/autumn", tags: ["print"], expiresAt: null } });
const app = answer(await api.POST("/links", {
  body: {
    targetUrl: "https://example.com/app",
    rules: [
      { device: "ios", targetUrl: "https://apps.example/ios" },
      { language: "de", country: "AT", targetUrl: "https://example.com/at" },
    ],
  },
}));

// Under --strict, these lines compile only if an answer's fields are required.
const link = answer(await api.GET("/links/{slug}", { params }));
const listed = answer(await api.GET("/links", { params: { query: { tag: "print", state: link.state } } }));
const history = answer(await api.GET("/links/{slug}/history", { params }));
const taken = await api.POST("/links", { body: { targetUrl: link.targetUrl, slug: link.slug } });
console.log(link.title, link.targetUrl, link.tags.join(), link.clicks + 1, app.rules.length, listed.items.length, history.items.length, taken.error?.code);

export const mistakes: [Schemas["NewLink"], Schemas["LinkEdit"], Schemas["LinkEdit"], Schemas["Link"]["state"]] = [
  // @ts-expect-error A new link needs a target.
  { slug },
  // @ts-expect-error A slug cannot be edited.
  { slug },
  // @ts-expect-error There is no such device.
  { rules: [{ device: "fridge", targetUrl: "https://example.com/" }] },
  // @ts-expect-error There is no such state.
  "asleep",
];
