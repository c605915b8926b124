// A product's card: unpack it, build it, narrow it to a search, and list the reviews of a count.

const byId = (id) => document.getElementById(id);
const all = (root, selector) => [...root.querySelectorAll(selector)];
const count = (number) => number.toLocaleString("en");
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const parts = (address) => Object.fromEntries(new URLSearchParams(address));

const sources = byId("sources"), packSize = Number(sources.dataset.packed);
const packs = { article: [...sources.children], tr: [...(byId("packed-rows")?.children ?? [])] };
const plainRows = [...(byId("rows")?.rows ?? [])];
sources.remove();
byId("packed-rows")?.remove();

const indexed = unpack(sources.dataset.index).then((index) =>
  JSON.parse(index).map((product, place) => ({ ...parts(product.address), ...product, place })));

function unpack(packed) {
  const binary = atob(packed), bytes = new Uint8Array(binary.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = binary.charCodeAt(place);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).text();
}

// The markup of one of the packed articles or rows, none of which has another inside.
async function unpacked(tag, number) {
  const pack = packs[tag][Math.floor(number / packSize)];
  pack.parts ??= unpack(pack.textContent).then((markup) => markup.match(new RegExp(`<${tag}\\b.*?</${tag}>`, "gs")));
  return (await pack.parts)[number % packSize];
}

function elementOf(markup) {
  // The markup is the report's own, in which all review text is escaped.
  const template = document.createElement("template");
  template.innerHTML = markup;
  return document.adoptNode(template.content.firstElementChild);
}

const markupOf = ({ card, place }) => (packSize ? unpacked("article", card) : packs.article[place].innerHTML);
const cardOf = async (product) => elementOf(await markupOf(product));
const rowOf = async ({ place }) => (packSize ? elementOf(await unpacked("tr", place)) : plainRows[place]);

// The folded quotes, aspects and reviews. To build every card for them would take seconds.
const ESCAPES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&#39;": "'", "&#34;": '"', "&nbsp;": " " };
async function textsOf(product) {
  return (product.texts ??= Array.from(
    (await markupOf(product)).matchAll(/<(q|dfn|blockquote)\b[^>]*>(.*?)<\/\1>/gs),
    (match) => fold(match[2].replaceAll("</p>", " ").replace(/<[^>]*>/g, "").replace(/&#?\w+;/g, (code) => ESCAPES[code])),
  ));
}

const reviewOf = (item) => item.querySelector("cite bdi").textContent;
const distinct = (items) => [...Map.groupBy(items, reviewOf).values()].map(([first]) => first);

// Leave what has all the terms, and open the points whose reviews do.
function narrow(card, terms) {
  for (const element of all(card, "q, dfn, blockquote")) {
    const pieces = element.matches("blockquote") ? [...element.children] : [element];
    if (!hasAll(fold(pieces.map((piece) => piece.textContent).join(" ")), terms)) continue;
    element.classList.add("hit");
    highlight(element, terms);
  }
  for (const list of all(card, "details:has(blockquote.hit)")) list.open = true;
  card.classList.add("narrowed");
}

// The element that an address names. A quote that has changed may still be among the evidence.
function find(card, { aspect, side, point }) {
  const named = all(card, "[id]").map((element) => ({ element, ...parts(element.id) }));
  const near = named.filter((one) => one.side === side && (one.aspect === aspect || (side && !aspect)));
  const exact = near.filter((one) => one.point === point);
  const cites = (one) => all(one.element, "mark").some((mark) => fold(mark.textContent).startsWith(fold(point)));
  const found = exact.length || !point ? exact : near.filter((one) => one.point && cites(one));
  return found.map((one) => one.element);
}

// `scopes` are the sections of a side, or one point.
function listReviews(card, scopes, { aspect, side, group }) {
  const dialog = byId("reviews"), [first] = scopes;
  const items = distinct(
    scopes.flatMap((scope) => all(scope, "li")).filter((item) => !group || decodeURIComponent(item.dataset.group) === group),
  );
  const total = group ? JSON.parse(first.dataset.counts)[group]
    : scopes.length > 1 ? JSON.parse(card.dataset.counts)[side] : Number(first.dataset.count);
  const what = { positive: "Praise", negative: "Complaints", any: "Opinions" }[side];
  dialog.className = side;
  byId("reviews-title").textContent = group ? first.querySelector("q").textContent : what;
  const showing = items.length < total ? `Showing ${count(items.length)} of ` : "";
  dialog.querySelector(".note").textContent =
    [card.querySelector("h2").textContent, aspect, group, showing + plural(total, "review")].filter(Boolean).join(" · ");
  dialog.querySelector("ol").lang = first.querySelector("ol")?.lang ?? "";
  dialog.querySelector("ol").replaceChildren(...items.map((item) => item.cloneNode(true)));
  dialog.showModal();
  dialog.scrollTop = 0;
}
