"use strict";
// Search, order and page the overview. Only the products of the current page are built.

const PAGE = 20;
const byId = (id) => document.getElementById(id);
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const count = (number) => number.toLocaleString("en");

const sources = document.querySelectorAll("main > noscript");
const products = Array.from(byId("rows").rows, (row, place) => ({
  row,
  place,
  name: row.cells[0].textContent,
  reviews: Number(row.dataset.reviews),
  rating: Number(row.dataset.rating),
  complaints: row.dataset.complaints / row.dataset.reviews || 0,
}));

const names = new Intl.Collator(undefined, { numeric: true });
const ORDERS = {
  place: (a, b) => a.place - b.place,
  name: (a, b) => names.compare(a.name, b.name),
  reviews: (a, b) => b.reviews - a.reviews,
  complaints: (a, b) => b.complaints - a.complaints,
  best: (a, b) => b.rating - a.rating,
  worst: (a, b) => (a.rating || 6) - (b.rating || 6), // the unrated come last
};

let found = products;
let first = 0;
let size = PAGE;

function cardOf(product) {
  if (!product.card) {
    // The source is the report's own markup, in which all review text is escaped.
    const template = document.createElement("template");
    template.innerHTML = sources[product.place].textContent;
    product.card = template.content.firstElementChild;
  }
  return product.card;
}

function show(start) {
  first = start;
  const page = found.slice(first, first + size);
  byId("rows").replaceChildren(...page.map((product) => product.row));
  byId("rows").classList.add("ready");
  byId("shown").replaceChildren(...page.map(cardOf));

  const whole = page.length === found.length;
  const query = byId("search").value.trim();
  const range = whole ? "" : `${count(first + 1)}–${count(first + page.length)} of `;
  const matches = `${count(found.length)} ${found.length === 1 ? "match" : "matches"} for “${query}”`;
  byId("status").textContent = query ? range + matches : whole ? "" : range + count(found.length);
  for (const id of ["previous", "next", "all"]) byId(id).hidden = whole;
  // Not `disabled`, which would drop the keyboard's focus.
  byId("previous").ariaDisabled = first === 0;
  byId("next").ariaDisabled = first + size >= found.length;
}

function search() {
  const words = fold(byId("search").value).split(/\s+/).filter(Boolean);
  const named = (product) => words.every((word) => fold(product.name).includes(word));
  const mentions = (product, word) =>
    (product.words ??= fold(`${product.name} ${product.row.dataset.words}`)).includes(word);
  const matches = products
    .filter((product) => words.every((word) => mentions(product, word)))
    .sort(ORDERS[byId("order").value]);
  found = [...matches.filter(named), ...matches.filter((product) => !named(product))];
  size = PAGE;
  show(0);
}

// A link may name a product that is on another page, or that the search hides.
function follow() {
  const product = products[location.hash.match(/^#p(\d+)/)?.[1] - 1];
  if (!product || product.card?.isConnected) return;
  byId("search").value = "";
  search();
  show(PAGE * Math.floor(found.indexOf(product) / PAGE));
  const target = byId(location.hash.slice(1)) ?? product.card;
  target.scrollIntoView();
  target.focus({ preventScroll: true });
}

byId("search").addEventListener("input", search);
byId("order").addEventListener("change", search);
byId("previous").addEventListener("click", () => first > 0 && show(first - PAGE));
byId("next").addEventListener("click", () => first + PAGE < found.length && show(first + PAGE));
byId("all").addEventListener("click", () => {
  size = Infinity;
  show(0);
  byId("overview").focus({ preventScroll: true });
});
addEventListener("hashchange", follow);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").focus();
});

show(0);
follow();
