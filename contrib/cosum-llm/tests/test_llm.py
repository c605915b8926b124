"""The plugin, against a scripted server on this machine."""

import csv
import io
import json
import re
import subprocess
import sys
import threading
import tomllib
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import cosum
from cosum.testing import check_plugin
from cosum_llm.labels import one_point_each
from cosum_llm.prompt import INSTRUCTIONS, Passage, Point

KEY = "sk-a-secret-of-the-test"
REVIEWS = ["The lid leaks.", "Sadly the lid leaks badly.", "A sturdy handle.", "It came on Monday."]
MANY = [f"The lid leaks since day {n}. The courier was rude at gate {n}." for n in range(60)]
TWO_PRODUCTS = [{"entity": name, "text": f"The {name} leaks."} for name in ("jug", "mug")]
FAULTY = ["The lid leaks."] * 4 + ["The courier was rude."] * 3 + ["The paint peels."] * 2


def completion(content, finish="stop", **more):
    return 200, {"choices": [{"finish_reason": finish, "message": {"content": content}}], **more}


def points(*found):
    keys = ("name", "side", "passages")
    return json.dumps({"points": [dict(zip(keys, point, strict=True)) for point in found]})


def by_keyword(text):
    passages = re.findall(r"\[(\d+)\] ([^[]*)", text)
    leaks, sturdy = ([int(n) for n, said in passages if w in said] for w in ("leaks", "sturdy"))
    return completion(points(("Leaks", "complaint", leaks), ("Sturdy", "praise", sturdy)))


def by_last_word(text):
    """A complaint for each word that a passage ends in."""
    found = {}
    for number, word in re.findall(r"\[(\d+)\] [^[]*?(\w+)\.", text):
        found.setdefault(word, []).append(int(number))
    return completion(points(*((word, "complaint", some) for word, some in found.items())))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.headers, body))
        reply = self.server.script.pop(0) if self.server.script else by_keyword
        if callable(reply) and not (reply := reply(body["messages"][-1]["content"])):
            return
        self.send_response(reply[0])
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(reply[1]).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """It gives the replies in its `script`, and then answers by keyword."""
    monkeypatch.setenv("COSUM_LLM_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("COSUM_LLM_KEY", raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.script = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def settings(server, **options):
    options = {"url": server.url, "model": "scripted", **options}
    return {"preset": "llm", "options": {f"llm.{key}": value for key, value in options.items()}}


def summarize(server, source=REVIEWS, flags=(), **options):
    return cosum.summarize(source, locale="en", **dict(flags), **settings(server, **options))


def sent(server):
    return [body["messages"][-1]["content"] for _, body in server.requests]


def complaints(result):
    return [(point.theme, point.support) for point in result.entities[0].complaints]


def test_it_conforms(server):
    check_plugin("analysis:llm", **settings(server))


def test_the_command_says_what_it_sends_and_a_rerun_is_free(server):
    flags = ["--preset", "llm", "--set", "llm.model=m", "--set", f"llm.url={server.url}"]
    command = [sys.executable, "-m", "cosum", "--format", "json", "--locale", "en", *flags]
    first, second = (
        subprocess.run(
            command, input="\n".join(REVIEWS), capture_output=True, text=True, check=True
        )
        for _ in range(2)
    )
    assert f"about 15 words of reviews to 'm' at {server.url}" in first.stderr
    assert "sending" not in second.stderr
    assert first.stdout == second.stdout and len(server.requests) == 1
    [leaks] = json.loads(first.stdout)["entities"][0]["sections"][1]["points"]
    assert (leaks["theme"], leaks["support"]) == ("Leaks", 2) and leaks["text"] in REVIEWS


def test_only_text_and_stars_are_sent_and_the_figures_stay(server):
    result = summarize(server, [{"entity": "Jug", "id": "ann", "rating": 2, "text": REVIEWS[0]}])
    assert sent(server) == ["Reviews:\n2* [1] The lid leaks."]
    assert result.entities[0].complaints[0].rating == 2


def test_unread_reviews_are_counted_but_not_for_what_got_no_point(server):
    result = summarize(server, MANY, reviews=10)
    assert sent(server)[0].count("leaks") == 10
    assert complaints(result) == [("Leaks", 60)]
    assert {span.start for span in result.entities[0].complaints[0].evidence} == {0}


def test_longer_reviews_are_sent_more_often(server):
    summarize(server, MANY + ["Good."] * 240, reviews=30)
    assert sent(server)[0].count("\n") == 30
    assert 15 < sent(server)[0].count("leaks") < 30


@pytest.mark.parametrize(
    ("budget", "shown"),
    [
        ({}, [("leaks", 4), ("rude", 3), ("peels", 2)]),
        ({"sentences": 1}, [("leaks", 4)]),
        ({"words": 6}, [("leaks", 4), ("peels", 2)]),
        ({"words": 7, "overall": True}, [("leaks", 4), ("rude", 3)]),
    ],
)
def test_points_keep_to_the_budget_and_all_are_saved(server, tmp_path, budget, shown):
    server.script, saved = [by_last_word], tmp_path / "themes.toml"
    section = summarize(server, FAULTY, {**budget, "save_themes": saved}).entities[0].sections[-1]
    assert [(point.theme, point.support) for point in section.points] == shown
    assert section.uncovered == len(FAULTY) - sum(support for _, support in shown)
    names = [theme["name"] for theme in tomllib.loads(saved.read_text())["themes"]]
    assert sorted(names) == ["leaks", "peels", "rude"]
    later = cosum.summarize(FAULTY, themes=saved, locale="en")
    assert complaints(later) == [("leaks", 4), ("rude", 3), ("peels", 2)]


def test_a_shorter_quote_stands_in_for_one_that_does_not_fit(server):
    reviews = ["The lid leaks."] * 3 + ["The courier at the gate was rude.", "Staff are rude."]
    server.script = [by_last_word]
    quotes = summarize(server, reviews, {"words": 6}).entities[0].complaints
    assert [(point.text, point.support) for point in quotes] == [(reviews[0], 3), (reviews[4], 2)]


def test_the_users_themes_always_show_and_the_new_points_follow(server, tmp_path):
    own = tmp_path / "themes.toml"
    own.write_text('[[themes]]\nname = "Paint"\nside = "negative"\nwords = ["paint"]\n')
    server.script = [by_last_word]
    # Most of "peels" goes to the theme, and the last review must not come back as a repeat.
    flags = {"themes": own, "save_themes": own, "sentences": 2}
    result = summarize(server, [*FAULTY, "The coating peels."], flags)
    assert complaints(result) == [("Paint", 2), ("leaks", 4), ("rude", 3)]
    names = [theme["name"] for theme in tomllib.loads(own.read_text())["themes"]]
    assert names == ["Paint", "leaks", "rude"]
    assert "Paint" not in sent(server)[0]
    wide = summarize(server, [*FAULTY, "The coating peels."], {"themes": own})
    assert "peels" not in dict(complaints(wide))


def test_a_new_point_does_not_take_a_themes_name(server, tmp_path):
    own = tmp_path / "themes.toml"
    own.write_text('[[themes]]\nname = "Leaks"\nside = "negative"\nwords = ["paint"]\n')
    assert complaints(summarize(server, FAULTY, {"themes": own})) == [
        ("Leaks", 2),
        ("Leaks (new)", 4),
    ]


def test_the_chat_model_decides_the_side(server):
    server.script = [by_last_word]
    result = summarize(server, ["I love this wonderful lid, it is perfect for a shower."])
    assert complaints(result) == [("shower", 1)]


def test_a_rising_point_is_shown_unless_the_search_is_off(server):
    weeks = {"2024-01-01": [FAULTY[0]] * 100, "2024-01-08": [FAULTY[0]] * 60 + [FAULTY[4]] * 40}
    reviews = [{"date": day, "text": text} for day, texts in weeks.items() for text in texts]
    server.script, flags = [by_last_word], {"by": "week", "sentences": 1}
    searched = summarize(server, reviews, flags, context=9000).entities[0].complaints
    assert (searched[1].theme, searched[1].change) == ("rude", "new")
    assert complaints(summarize(server, reviews, flags, context=9000, search=0)) == [("leaks", 160)]


def test_names_stay_apart_by_product_and_by_field(server):
    texts = {"jug": ("The lid leaks.", "The paint peels."), "mug": ("Staff are rude.", "")}
    reviews = [{"entity": e, "id": "1", "title": a, "body": b} for e, (a, b) in texts.items()]
    server.script = [by_last_word] * 2
    result = summarize(server, reviews, {"text_column": ["title", "body"]})
    named = {point.text: point.theme for entity in result for point in entity.complaints}
    assert named == {
        "The lid leaks.": "leaks",
        "The paint peels.": "peels",
        "Staff are rude.": "rude",
    }


def test_an_answer_with_no_points_gives_none(server):
    server.script = [completion(points())]
    assert complaints(summarize(server)) == []


def test_a_schema_is_sent_only_if_asked_for(server):
    summarize(server)
    summarize(server, schema=True)
    plain, held = (body for _, body in server.requests)
    point = held["response_format"]["json_schema"]["schema"]["properties"]["points"]["items"]
    assert "response_format" not in plain
    assert point["properties"]["passages"]["items"]["maximum"] == len(REVIEWS)


def test_labels_reach_the_workers(server, monkeypatch):
    monkeypatch.setattr("cosum.run.batches.SAMPLE_BYTES", 500)
    monkeypatch.setattr("cosum.run.batches.BATCH_BYTES", 500)
    reviews = [{"entity": name, "text": text} for name in "ab" for text in MANY]
    result = cosum.summarize(reviews, locale="en", jobs=2, **settings(server, reviews=10))
    assert [entity.complaints[0].support for entity in result.entities] == [60, 60]


def test_saved_themes_count_with_no_server(server, tmp_path):
    summarize(server, flags={"save_themes": tmp_path / "themes.toml"})
    later = cosum.summarize(["The lid leaks a lot."], themes=tmp_path / "themes.toml", locale="en")
    assert complaints(later) == [("Leaks", 1)]


def test_a_small_context_is_read_in_parts_and_an_interrupted_run_goes_on(server):
    server.script = [by_keyword, (500, {})]
    with pytest.raises(cosum.ConfigError, match="status 500"):
        summarize(server, MANY, context=1200, retries=0)
    assert complaints(summarize(server, MANY, context=1200)) == [("Leaks", 60)]
    first, failed, *rest = sent(server)
    assert rest[0] == failed and first not in rest
    assert all(text.startswith("Known complaint: Leaks\n") for text in rest)
    for _, body in server.requests:
        size = sum(len(message["content"]) for message in body["messages"])
        assert size / 3 + body["max_completion_tokens"] <= 1200


def test_products_are_read_at_once(server):
    both = threading.Barrier(2, timeout=60)
    server.script = [lambda text: (both.wait(), by_keyword(text))[1]] * 2
    assert len(summarize(server, TWO_PRODUCTS, retries=0).entities) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"url": None}, "no default"),
        ({"model": None}, "no default"),
        ({"url": "127.0.0.1/v1"}, "must be like"),
        ({"max_words": 14}, "about 15 words"),
    ],
)
def test_it_stops_before_anything_is_sent(server, monkeypatch, options, message):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    with pytest.raises(cosum.ConfigError, match=message):
        summarize(server, **options)
    assert not server.requests


FAULTS = {
    "rate limit": (429, {}),
    "status 503": (503, {}),
    "was cut off": completion('{"points": [', "length"),
    "was empty": completion(None),
    "malformed .json_invalid": completion("The lid leaks, they say."),
    "malformed .literal_error": completion(points(("Leaks", "bad", [1]))),
    "not a chat completion": (200, {"hello": 1}),
    "not in the request, such as 5": completion(points(("Leaks", "complaint", [1, 5]))),
    "not in the request, such as 0": completion(points(("Leaks", "complaint", [0]))),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_retried_and_then_named(server, fault):
    server.script = [FAULTS[fault]] * 3
    with pytest.raises(cosum.ConfigError, match=fault):
        summarize(server, retries=1)
    assert complaints(summarize(server, retries=1)) == [("Leaks", 2)]
    assert len(server.requests) == 4


def test_a_copy_of_the_instructions_is_no_answer(server):
    server.script = [completion(INSTRUCTIONS)]
    with pytest.raises(cosum.ConfigError, match="malformed"):
        summarize(server, MANY, retries=0)


def test_a_time_out_is_named(server):
    over = threading.Event()
    server.script = [lambda _: over.wait() and None]
    try:
        with pytest.raises(cosum.ConfigError, match="timed out"):
            summarize(server, timeout=0.05, retries=0)
    finally:
        over.set()


@pytest.mark.parametrize(
    ("reply", "message"),
    [(completion(points(), usage={"prompt_tokens": 50}), "cut the prompt"), ((307, {}), "307")],
)
def test_a_cut_prompt_or_a_redirect_stops_the_run(server, reply, message):
    server.script = [reply]
    with pytest.raises(cosum.ConfigError, match=message):
        summarize(server, TWO_PRODUCTS, parallel=1)
    assert len(server.requests) == 1


def test_the_key_goes_to_the_server_alone(server, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("COSUM_LLM_KEY", KEY)
    server.script = [(403, {"error": f"{KEY} is barred"}), completion(points((KEY, "praise", [1])))]
    with pytest.raises(cosum.ConfigError, match="is barred") as refused:
        summarize(server)
    with pytest.raises(cosum.ConfigError, match="no password") as in_url:
        summarize(server, url=f"{server.url}?key={KEY}")
    result = summarize(server).render("json")
    [cached] = (tmp_path / "cache").iterdir()
    assert server.requests[0][0]["Authorization"] == f"Bearer {KEY}"
    assert KEY not in f"{refused.value}{in_url.value}{result}{cached.read_text()}"
    assert KEY not in capsys.readouterr().err


def test_the_settings_for_openai_are_not_sent(server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, KEY)
    summarize(server)
    assert KEY not in str(server.requests[0][0])
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Key: {KEY}")
    with pytest.raises(cosum.ConfigError, match="Unset it"):
        summarize(server)


def test_json_is_found_after_thoughts_and_in_fences(server):
    answer = points(("Leaks", "complaint", [1]))
    server.script = [completion(f"<think>{{hm}}</think>Here:\n```json\n{answer}\n```")]
    assert complaints(summarize(server, retries=0)) == [("Leaks", 1)]


@pytest.fixture
def oddly_named(server):
    server.script = [completion(points(("=1 <img src=x> [a](b) \x1b[2J\nzebra", "praise", [1])))]
    return summarize(server)


@pytest.mark.parametrize(
    ("format", "live", "harmless"),
    [
        ("html", "<img src", "&lt;img src"),
        ("markdown", "[a](b)", r"\[a\]"),
        ("markdown", " <img", "img src"),
        ("text", "\x1b", "<img src"),
    ],
)
def test_a_name_stays_text(oddly_named, format, live, harmless):
    output = oddly_named.render(format).decode()
    assert harmless in output and live not in output


def test_a_name_is_no_formula_in_csv(oddly_named):
    [row] = csv.DictReader(io.StringIO(oddly_named.render("csv").decode("utf-8-sig")))
    assert row["theme"].startswith("'=1 <img") and row["theme"].endswith(" zebra")


def test_a_name_is_no_formula_in_xlsx(oddly_named):
    with zipfile.ZipFile(io.BytesIO(oddly_named.render("xlsx"))) as book:
        xml = "".join(book.read(name).decode() for name in book.namelist() if name.endswith(".xml"))
    assert re.search("<t[^>]*>=1 &lt;img", xml) and not re.search("<f[ >]", xml)


def test_a_passage_with_two_points_backs_the_one_that_its_review_lacks():
    light, sturdy = Point("Light", "praise"), Point("Sturdy", "praise")
    passages = [Passage(0, None, "Light and sturdy."), Passage(0, None, "So light.")]
    labels = one_point_each({light: [0, 1], sturdy: [0]}, passages)
    assert sorted(labels) == [(0, sturdy, 0), (1, light, 1)]


def test_tags_are_named_after_the_points(server):
    table = cosum.tag(REVIEWS, locale="en", **settings(server))
    assert table["Leaks"].to_list() == [1, 1, 0, 0]


def test_a_point_keeps_its_name_under_an_aspect(server, tmp_path):
    aspects = tmp_path / "aspects.toml"
    aspects.write_text('Lid = ["lid"]\nHandle = ["handle"]\n')
    [entity] = summarize(server, flags={"aspects": aspects})
    shown = {section.aspect: point.theme for section in entity.sections for point in section.points}
    assert shown == {"Lid": "Leaks", "Handle": "Sturdy"}


def test_a_terminal_gets_a_bar_and_whole_notes(server, monkeypatch, capsys):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    server.script = [completion(None)]
    summarize(server)
    shown = capsys.readouterr().err
    assert "100%" in shown and "left" in shown
    assert "\r\x1b[Kllm: an answer was empty" in shown


def test_a_product_with_nothing_to_read_is_not_sent(server):
    silent = [{"entity": "cup", "text": ""}, {"entity": "pot", "text": "<br>"}]
    result = summarize(server, [*TWO_PRODUCTS, *silent])
    assert len(server.requests) == 2
    assert [point.theme for entity in result for point in entity.complaints] == ["Leaks"] * 2
    assert json.loads(result.render("json"))["entities"][0]["entity"] == "jug"
