"""Each product's card and its row of the overview, the most pressing first."""

import json
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from cosum import EntitySummary
from cosum.cli import printable
from cosum_plugins.writing.report.attention import Lead, lead_of, least_share
from cosum_plugins.writing.report.links import Address
from cosum_plugins.writing.report.page import PRODUCTS_IN_A_PACK, macro, pack


class Product(NamedTuple):
    """`entity` has lost its sections to a card, the one with the number `card`."""

    entity: EntitySummary
    address: Address
    lead: Lead
    least: dict[str, float]
    card: int


def products_of(
    entities: Iterable[EntitySummary], multilingual: set[str], packed: bool, **values: Any
) -> tuple[list[Product], list[str]]:
    """The products, and the markup of their cards in the entities' order; or packs of that."""
    products: list[Product] = []
    fill = macro("entity.html", "card", **values)

    def card(entity: EntitySummary) -> str:
        address = Address(entity.entity, entity.locale if entity.entity in multilingual else None)
        lead = lead_of(entity)
        least = {side: least_share(count, entity.reviews) for side, count in lead.sides.items()}
        products.append(Product(replace(entity, sections=()), address, lead, least, len(products)))
        return fill(entity, address, lead)

    cards, markup = map(card, entities), []
    while some := "".join(islice(cards, PRODUCTS_IN_A_PACK if packed else 1)):
        markup.append(pack(some) if packed else some)
    return sorted(products, key=_urgency, reverse=True), markup


def index_of(products: list[Product]) -> str:
    """For the script: each product's names, its card, and what the overview sorts by."""
    return pack(json.dumps(list(map(_entry, products)), separators=(",", ":")))


def _entry(product: Product) -> dict[str, object]:
    entity, address, lead, least, card = product
    figures = {
        "reviews": entity.reviews,
        "rating": entity.rating,
        "alarms": lead.alarms,
        **{side: round(share, 5) for side, share in least.items()},
        **{f"top-{side}": top[0].point.support if top else 0 for side, top in lead.top.items()},
    }
    name = printable(entity.name or entity.entity)
    return {"address": address(), "name": name, "card": card, "figures": figures}


def _urgency(product: Product) -> tuple[int, float, int]:
    return product.lead.alarms, product.least.get("negative", 0), product.entity.reviews
