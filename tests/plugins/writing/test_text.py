from io import BytesIO

import cosum

RECORDS = [
    {"product": "mug", "stars": 1, "text": "The lid leaks."},
    {"product": "mug", "stars": 2, "text": "The lid leaks."},
    {"product": "mug", "stars": 3, "text": "The [red]handle\x1b[2J is terrible."},
]


class Terminal(BytesIO):
    def isatty(self):
        return True


def test_piped_text_is_plain():
    assert str(cosum.summarize(RECORDS)).splitlines() == [
        "mug  (3 reviews, 2.0 stars)",
        "  Praise",
        "    No praise found.",
        "  Complaints",
        "    2 of 3 ██████████ The lid leaks.",
        "    1 of 3 █████      The [red]handle\ufffd[2J is terrible.",
    ]


def test_a_terminal_gets_colour_but_no_orders_from_a_review(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    pipeline, terminal = cosum.Pipeline(), Terminal()
    pipeline.hooks.write(pipeline.summarize(RECORDS), terminal)
    shown = terminal.getvalue().decode()
    assert "\x1b[31m" in shown
    assert "[red]handle\ufffd[2J" in shown
