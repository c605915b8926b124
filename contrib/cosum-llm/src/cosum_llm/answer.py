"""The only thing that is taken from a chat model: named points, with passages' numbers."""

from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints, ValidationError

from cosum.cli import printable
from cosum_llm.prompt import Point

Answer = list[tuple[Point, list[int]]]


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
