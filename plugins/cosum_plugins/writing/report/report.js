// The address holds all that is shown, so links, Back and reload work.

const several = Boolean(byId("overview"));
let products, families, shownView, turn = 0;
let overviewAddress = "overview";
const state = () => parts(location.hash.slice(1));

function go(wanted, { replace = false } = {}) {
  const address = new URLSearchParams(Object.entries(wanted).filter(([, value]) => value));
  history[replace ? "replaceState" : "pushState"](null, "", `#${address}`);
  return show();
}

// The product with the terms that its name lacks, or null if no text of its has them all.
async function matching(product, terms) {
  const rest = terms.filter((term) => !term.test(fold(product.name)));
  const found = !rest.length || (await textsOf(product)).some((text) => hasAll(text, rest));
  return found ? Object.assign(Object.create(product), { rest }) : null;
}

// What the address asks for: `cards`, and unless one product is alone, the overview's `rows`.
async function build({ q = "", sort, page }, alone, isCurrent) {
  if (q) families ??= unpack(byId("search").dataset.families).then(readFamilies);
  const terms = q ? termsOf(q, await families) : [];
  const listed = alone ? [alone] : several ? sorted(products, sort ?? byId("overview").dataset.sort) : [];
  const matches = (await Promise.all(listed.map((product) => matching(product, terms)))).filter(Boolean);
  if (!isCurrent()) return null;
  const found = matches.toSorted((a, b) => Boolean(a.rest.length) - Boolean(b.rest.length));
  const shown = alone ? [found[0] ?? { ...alone, rest: terms }] : several ? pageOf(found, page) : [];
  const cards = await Promise.all(shown.map(cardOf));
  shown.forEach(({ rest }, place) => rest.length && narrow(cards[place], rest));
  const rows = alone ? null : (await Promise.all(shown.map(rowOf))).map((row, place) => explained(row, cards[place], q));
  const reviews = () => distinct(all(cards[0], "li:has(.hit)")).length;
  const status = !terms.length ? ""
    : alone && !shown[0].rest.length ? `“${q}” is in the product’s name`
    : `“${q}” is in ${alone ? plural(reviews(), "review") : plural(found.length, "product")}`;
  return { cards, rows, status };
}

async function show() {
  products ??= await indexed;
  const wanted = state(), mine = ++turn, isCurrent = () => mine === turn;
  const own = products.filter((one) => one.product === wanted.product);
  const named = own.find((product) => product.lang === wanted.lang) ?? own[0];
  const alone = several ? named : products[0];
  const view = JSON.stringify([products.indexOf(alone), wanted.q, wanted.sort, wanted.page]);
  const isTyping = document.activeElement === byId("search");
  if (byId("search").value.trim() !== (wanted.q ?? "")) byId("search").value = wanted.q ?? "";
  if (view !== shownView) {
    document.body.ariaBusy = true;
    const built = await build(wanted, alone, isCurrent);
    if (!isCurrent()) return;
    shownView = view;
    document.body.classList.toggle("alone", Boolean(alone));
    byId("shown").replaceChildren(...built.cards);
    for (const map of all(document, ".periods")) map.scrollLeft = map.scrollWidth; // the latest
    if (built.rows) byId("rows")?.replaceChildren(...built.rows);
    byId("rows")?.classList.add("ready");
    byId("status").textContent = built.status;
    if (named && several && !isTyping) {
      scrollTo(0, 0);
      built.cards[0].focus({ preventScroll: true });
    }
  }
  if (!alone && !wanted.product && location.hash.includes("=")) overviewAddress = location.hash.slice(1);
  else if (!alone) overviewAddress = "overview";
  for (const link of all(document, ".up")) link.href = `#${alone ? overviewAddress : "overview"}`;
  const missing = follow(wanted, named);
  byId("notice").textContent = missing ? `This report has no ${missing}.` : "";
  byId("notice").hidden = !missing;
  if (missing) scrollTo(0, 0);
  document.body.ariaBusy = false;
}

// Go to what the address names within a product. Gives what is not there, if anything.
function follow(wanted, product) {
  const { aspect, side, point, group } = wanted, card = document.querySelector("article");
  byId("reviews").close();
  const isPlain = /^#(?!overview$)[^=]+$/.test(location.hash);
  if (isPlain) return `place called “${location.hash.slice(1)}”`;
  if (!product) return wanted.product && `product “${wanted.product}”`;
  if (!aspect && !side) return null;
  const found = find(card, wanted), [target] = found;
  if (!target) return `${point ? "point" : "section"} “${point ?? aspect ?? side}” for ${product.name}`;
  if (group && !JSON.parse(target.dataset.counts ?? "{}")[group]) return `reviews of that point in “${group}”`;
  if (group || (side && !point)) return listReviews(card, point ? [target] : found, wanted);
  if (point) target.open = true;
  target.scrollIntoView();
  (target.querySelector("summary") ?? target).focus({ preventScroll: true });
}

function closeReviews() {
  const { product, lang, q } = state();
  go({ product, lang, q }, { replace: true });
}

byId("search").addEventListener("input", () => {
  const { product, lang, sort, q } = state();
  go({ product, lang, sort, q: byId("search").value.trim() }, { replace: Boolean(q) });
});
byId("reviews").addEventListener("cancel", closeReviews);
addEventListener("click", async (event) => {
  const link = event.target.closest("a[href^='#product=']"), button = event.target.closest("button");
  const { q, sort = byId("overview")?.dataset.sort } = state();
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault(); // the browser would scroll to a section whose reviews open over the page
    go(parts(link.getAttribute("href").slice(1)));
  } else if (button?.dataset.sort) {
    go({ q, sort: button.dataset.sort === sort ? `-${sort}` : button.dataset.sort });
  } else if (button?.matches(".pager [aria-disabled='false'], #all")) {
    await go({ q, sort, page: button.value });
    byId("overview").scrollIntoView();
    byId("overview").focus({ preventScroll: true });
  } else if (button?.matches(".print")) {
    const card = button.closest("article"), open = all(card, "[id][open]").map((point) => point.id);
    if (!document.body.matches(".alone")) await go({ ...parts(card.id), q });
    for (const id of open) byId(id).open = true;
    print();
  } else if (button?.closest("dialog")) {
    closeReviews();
  }
});
addEventListener("hashchange", show);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").focus();
});

show();
