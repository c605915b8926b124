"""The only thing that is taken from a chat model: named points, with passages' numbers."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, StringConstraints, ValidationError

from cosum.cli import printable
from cosum_llm.prompt import Point

Answer = list[tuple[Point, list[int]]]
# A schema bounds every list and name, or a weak model repeats itself until it is cut off.
MOST_POINTS = 60
NAME_CHARACTERS = 60


class AnswerError(Exception):
    """An answer that cannot be used. Its text follows "the answer"."""


class _Point(BaseModel):
    name: Annotated[str, StringConstraints(pattern=r"\w", max_length=200)]
    side: Literal["praise", "complaint"]
    passages: list[int]


class _Points(BaseModel):
    points: list[_Point]


def parse(content: str, count: int) -> Answer:
    """Each point with its passages, counted from 0 among the request's `count`."""
    # Models think aloud first, and wrap their JSON in fences or in prose.
    content = content.rpartition("</think>")[2]
    if not content.strip():
        raise AnswerError("was empty")
    try:
        points = _Points.model_validate_json(content[content.find("{") : content.rfind("}") + 1])
    except ValidationError as error:
        raise AnswerError(f"was malformed ({error.errors()[0]['type']})") from None
    answer = []
    for point in points.points:
        if strays := [number for number in point.passages if not 1 <= number <= count]:
            raise AnswerError(f"had numbers that are not in the request, such as {strays[0]}")
        name = printable(" ".join(point.name.split()))
        answer.append((Point(name, point.side), [number - 1 for number in point.passages]))
    return answer


def response_format(count: int) -> dict[str, Any]:
    """The answer's form as a JSON schema, for a request of `count` passages."""
    number = {"type": "integer", "minimum": 1, "maximum": count}
    point = _object(
        name={"type": "string", "minLength": 1, "maxLength": NAME_CHARACTERS},
        side={"type": "string", "enum": ["praise", "complaint"]},
        passages={"type": "array", "items": number, "maxItems": count},
    )
    points = {"type": "array", "items": point, "maxItems": min(count + 1, MOST_POINTS)}
    schema = {"name": "points", "schema": _object(points=points)}
    return {"type": "json_schema", "json_schema": schema}


def _object(**properties: object) -> dict[str, Any]:
    closed = {"required": [*properties], "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}
