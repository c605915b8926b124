"""Each product's card and its row of the overview, the most pressing first."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from cosum import EntitySummary
from cosum_plugins.writing.report.attention import Lead, lead_of, least_share
from cosum_plugins.writing.report.links import Address
from cosum_plugins.writing.report.page import pack, render


class Product(NamedTuple):
    """`entity` has lost its sections to `card`, which is markup, or that packed."""

    entity: EntitySummary
    address: Address
    lead: Lead
    least: dict[str, float]
    card: str


def products_of(
    entities: Iterable[EntitySummary], multilingual: set[str], packed: bool, **values: Any
) -> list[Product]:
    products = []
    for entity in entities:
        address = Address(entity.entity, entity.locale if entity.entity in multilingual else None)
        lead = lead_of(entity)
        least = {side: least_share(count, entity.reviews) for side, count in lead.sides.items()}
        card = "".join(render("entity.html", entity=entity, address=address, lead=lead, **values))
        facts = replace(entity, sections=())
        products.append(Product(facts, address, lead, least, pack(card) if packed else card))
    return sorted(products, key=_urgency, reverse=True)


def _urgency(product: Product) -> tuple[int, float, int]:
    return product.lead.alarms, product.least.get("negative", 0), product.entity.reviews
