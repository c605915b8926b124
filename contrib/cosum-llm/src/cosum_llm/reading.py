"""Have each product's sample read, part by part, and several products at once."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from threading import Event

from cosum_llm.chat import Chat
from cosum_llm.progress import progress_bar
from cosum_llm.prompt import Passage, Point, fit


@dataclass
class Reading:
    """One product's passages, how many are `done`, and those that make each point so far."""

    passages: Sequence[Passage]
    done: int = 0
    points: dict[Point, list[int]] = field(default_factory=dict)

    @property
    def left(self) -> Sequence[Passage]:
        return self.passages[self.done :]

    def advance(self, chat: Chat, *, send: bool) -> int:
        """Read the next part, and return its size: 0 at the end, or if it may not be sent."""
        if not self.left:
            return 0
        text, count = fit(self.left, self.points, chat.context)
        if (answer := chat.recall(text, count)) is None:
            if not send:
                return 0
            answer = chat.ask(text, count)
        for point, numbers in answer:
            if numbers:
                self.points.setdefault(self._known(point), []).extend(
                    self.done + n for n in numbers
                )
        self.done += count
        return count

    def _known(self, point: Point) -> Point:
        same = (known for known in self.points if known.name.casefold() == point.name.casefold())
        return next((known for known in same if known.side == point.side), point)


def read_all(readings: Sequence[Reading], chat: Chat, parallel: int) -> None:
    """A product's parts go in turn, as each is told the points of those before it."""
    bar, stop = progress_bar(), Event()
    task = bar.add_task("Asking the model", total=sum(len(reading.left) for reading in readings))
    bar.advance(task, 0)  # so that the first answer already gives a speed

    def read(reading: Reading) -> None:
        try:
            while not stop.is_set() and (count := reading.advance(chat, send=True)):
                bar.advance(task, count)
        except Exception:
            stop.set()  # before this thread takes the next product
            raise

    with bar, ThreadPoolExecutor(parallel) as pool:
        try:
            for future in as_completed([pool.submit(read, reading) for reading in readings]):
                future.result()
        finally:
            stop.set()  # requests under way are paid for, so they finish and are kept
