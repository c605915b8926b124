// The overview's order, its pages, and why a row matches the search.

const PAGE = 20;
const collator = new Intl.Collator(undefined, { numeric: true });
const ASCENDING = ["name", "rating"]; // as first clicked: the lowest rating is the most pressing

// `order` is a heading's key, after a minus if it is reversed.
function sorted(listed, order) {
  const key = order.replace(/^-/, ""), sign = ASCENDING.includes(key) === (key === order) ? 1 : -1;
  for (const button of all(document, "th [data-sort]")) {
    button.dataset.direction = button.dataset.sort === key ? sign : "";
    button.closest("th").ariaSort = null;
  }
  const heading = all(document, "th [data-sort]").find((button) => button.dataset.sort === key);
  if (!heading) return listed;
  heading.closest("th").ariaSort = sign > 0 ? "ascending" : "descending";
  if (key === "name") return listed.toSorted((a, b) => sign * collator.compare(a.name, b.name));
  const value = (product) => sign * (product.figures[key] ?? sign * Infinity);
  return listed.toSorted((a, b) => value(a) - value(b) || 0); // the unrated come last
}

function pageOf(listed, page) {
  const last = Math.max(Math.ceil(listed.length / PAGE), 1);
  const number = Math.min(Math.max(parseInt(page) || 1, 1), last);
  const first = (number - 1) * PAGE, shown = page === "all" ? listed : listed.slice(first, first + PAGE);
  const whole = shown.length === listed.length;
  byId("range").textContent = whole ? "" : `${count(first + 1)}–${count(first + shown.length)} of ${count(listed.length)}`;
  for (const id of ["previous", "next", "all"]) byId(id).hidden = whole;
  // Not `disabled`, which would drop the keyboard's focus.
  byId("previous").ariaDisabled = number === 1;
  byId("next").ariaDisabled = number === last;
  byId("previous").value = number - 1;
  byId("next").value = number + 1;
  byId("all").value = "all";
  return shown;
}

// The row of a card that `narrow` has been through, with its first match in place of the quotes.
function explained(row, card, query) {
  const hit = card.querySelector("q.hit, dfn.hit") ?? card.querySelector(".hit");
  if (!hit) return row;
  const copy = row.cloneNode(true), tops = all(copy, ".top"), cell = copy.insertCell();
  for (const top of tops) top.remove();
  cell.className = "why";
  cell.colSpan = tops.length;
  const link = cell.appendChild(document.createElement("a"));
  link.href = `#${card.id}&${new URLSearchParams({ q: query })}`;
  const reviews = distinct(all(card, "li:has(.hit)")).length;
  link.appendChild(document.createElement("b")).textContent = reviews ? `In ${plural(reviews, "review")}: ` : "";
  const match = hit.querySelector("em"), before = new Range(), after = new Range();
  if (match) {
    before.selectNodeContents(match.closest("p, q, dfn"));
    after.selectNodeContents(match.closest("p, q, dfn"));
    before.setEndBefore(match);
    after.setStartAfter(match);
    link.append(`${before}`.replace(/^.+\s(?=.{30})/s, "… "), match.cloneNode(true), `${after}`);
  }
  return copy;
}
