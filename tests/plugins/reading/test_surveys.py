"""Headers that are questions, extra header rows, and answers that look like headers."""

import io

import pandas as pd
import pytest

from cosum import InputError, summarize
from tests.plugins.writing.literal import Literal
from tests.reading import EXPORTS, load, rows, saved, texts
from tests.support import run_cosum

A, B = "The bed was very comfortable.", "The wifi was slow in our room."


@pytest.mark.parametrize(
    "content",
    [
        f"Kind,Topic,Mood,Anything to add?\nPraise,Room,Calm,{A}\nFeedback,Product,Negative,{B}\n",
        f"When,Your stay in a few words (it helps us to get better).\n1/2/2025,{A}\n2/2/2025,{B}\n",
        f"Please tell us what was good or bad about your stay.\n{A}\n{B}\n",
        f"Name,How was our delivery time?\nAnn,{A}\nBob,{B}\n",
        f"Respondent ID,Start Date,Your stay\n,,Open-Ended Response\n"
        f"1,2025-01-01,{A}\n2,2025-01-02,{B}\n",
        f"V1,Q1,Q2\nResponseID,How satisfied are you?,Your stay in your own words\n"
        f"R_1,5,{A}\nR_2,2,{B}\n",
        f"EndDate,Q2\nEnd Date,What else should we know about it\n2025-01-01,{A}\n2025-01-02,{B}\n",
        f"stars,text\nn/a,{A}\n2,{B}\n",
        f"Q1,Q2\nrating,comment\n5,{A}\n2,{B}\n",
    ],
)
def test_the_answers_are_all_that_is_read(content, tmp_path):
    reviews = load(saved(tmp_path / "a.csv", content))
    assert (reviews.frame["text"].to_list(), reviews.counts["rows"]) == ([A, B], 2)


def test_a_first_review_with_a_question_in_it_is_no_header(tmp_path):
    lines = ["It leaks. Why sell it?", A]
    assert texts(saved(tmp_path / "a.csv", "\n".join(lines))) == lines


def test_extra_header_rows_in_a_frame():
    reviews = load(pd.read_csv(EXPORTS / "qualtrics-three-headers.csv"))
    assert (reviews.counts["rows"], reviews.notes[1]) == (4, "Skipped 2 further header rows.")


def test_rows_above_the_header_are_reported():
    notes = load(io.BytesIO(f"Spring survey\n\nstars,text\n5,{A}\n".encode())).notes
    assert notes[1] == "Skipped 1 row above the header, from 'Spring survey' on."


@pytest.mark.parametrize(
    ("question", "side"),
    [
        ("What did you like about the room?", 1),
        ("What did you like least?", -1),
        ("How can we improve?", -1),
        ("What did you like or dislike?", 0),
        ("Co bychom mohli zlepšit?", -1),
        ("Was hat Ihnen am besten gefallen?", 1),
    ],
)
def test_a_question_may_ask_for_one_side(question, side):
    record = {question: A, "Did you dislike the food?": "No"}
    assert rows([record], "text", "side") == [(A, side)]


def test_an_open_question_beside_the_sided_ones_is_read():
    assert texts([{"What went well?": A, "Anything else?": B}]) == [B, A]


def test_a_question_that_is_not_read_is_named():
    assert "Did not read 'Why?'" in load([{"comments": A, "Why?": B}]).notes[1]


def test_of_several_ratings_only_the_overall_one_counts():
    record = {"How would you rate the food?": 1, "How would you rate the bar?": 2, "text": A}
    assert rows([record], "rating") == [(None,)]
    assert rows([record | {"Overall, how satisfied are you?": 4}], "rating") == [(4,)]


@pytest.mark.parametrize("header", ["Comment", "Message", "Text"])
def test_a_reply_is_known_by_its_words(header):
    reply = "Hello Ann, thank you for your kind words! " + "We hope to see you again. " * 5
    assert texts([{"Their stay": A, header: reply}]) == [A]


def test_a_message_that_may_be_a_reply_is_not_guessed():
    with pytest.raises(InputError, match="'Message', 'Guest experience'"):
        load([{"Guest experience": B, "Message": "A new router is on its way. " * 9}])


def test_the_comments_under_a_review_are_not_reviews():
    assert texts([{"text": B, "comments": [{"text": A}, {"text": A}]}]) == [B]


@pytest.mark.parametrize(
    "content",
    [
        f"Name,Your stay and everything else that comes to your mind\nAnn,{A}\nBob,{B}\n",
        f"How likely? (0-10), Your stay\n9, {A}\n3, {B}\n",
        f"Your stay,Comments\n{A},checked\n{B},checked\n",
        f"title,description\nA stay in the spring,{A}\nA stay in the fall,{B}\n",
        f"```\nstars,text\n5,{A}\n1,{B}\n```\n",
    ],
)
def test_other_shapes_of_answers(content, tmp_path):
    reviews = load(saved(tmp_path / "a.csv", content))
    assert ({A, B} <= set(reviews.frame["text"]), reviews.counts["rows"]) == (True, 2)


def test_canned_text_does_not_win_by_its_length():
    own = [f"The wifi was slow in room {number}." for number in range(12)]
    assert texts({"Feedback": own, "Comment": ["A new router is on its way. " * 9] * 12}) == own


def test_a_second_header_row_does_not_hide_the_question(tmp_path):
    content = f"How likely are you to return?,Your stay\nResponse,Open-Ended Response\n10,{A}\n"
    assert rows(saved(tmp_path / "a.csv", content), "rating", "text") == [(5, A)]


def test_a_row_of_totals_is_no_review_and_sets_no_scale():
    assert rows({"text": [A, B, "Total"], "stars": [5, 4, 9]}, "rating") == [(5,), (4,)]


def test_several_text_columns_keep_their_sides():
    record = {"Why?": A, "Q7": B, "How can we improve?": "Tea", "What went wrong?": "Rain", "x": A}
    [entity] = summarize([record], text_column=list(record)[:4], locale="en")
    assert entity.reviews == 1
    assert rows([record], "field", "side", text_column="Why?", more_texts=(*record,)[1:4]) == [
        ("Why?", 0),
        ("Q7", 0),
        ("How can we improve?", -1),
        ("What went wrong?", -1),
    ]


def test_the_flags_name_texts_pros_and_cons(tmp_path):
    file = saved(tmp_path / "a.csv", f"Q1,Q2,Q3,Q4,Q5\n{A},{B},Tea,Faster pickup,{A}\n")
    flags = "--text-column Q1 --text-column Q2 --pros-column Q3 --cons-column Q4"
    assert "text 'Q1', text 'Q2', pros 'Q3', cons 'Q4'." in run_cosum(file, *flags.split()).stderr


def test_pros_and_cons_may_be_named_beside_a_recognised_text_or_turned_off():
    assert rows([{"text": A, "Q2": B}], "text", "side", cons_column="q2") == [(A, 0), (B, -1)]
    assert texts([{"text": A, "cons": B}], cons_column="none") == [A]
    with pytest.raises(InputError, match="cannot be both"):
        load([{"Q": A}], pros_column="Q", cons_column="Q")


def test_what_could_be_better_is_a_complaint_though_it_reads_as_praise():
    answers = ["An excellent pickup", "Lower prices", "The car is excellent. The app is awful."]
    table = {"What could we do better?": answers}
    [entity] = summarize(table, plugins=[Literal], locale="en")
    assert {p.text for p in entity.complaints} == {*answers[:2], "The app is awful."}
    assert not entity.praise


@pytest.mark.parametrize("name", ["text", "markdown", "html"])
def test_a_likelihood_to_recommend_is_shown_on_its_own_scale(name):
    table = {"How likely are you? (0-10)": [0, 1, 8], "text": ["It is awful."] * 2 + [A]}
    result = summarize(table, plugins=[Literal], locale="en", sort="impact")
    [entity] = result
    assert (entity.score, entity.rating) == (3, 2)
    shown = result.render(name).decode()
    assert "3.0 out of 10" in shown and "0.5 out of 10, impact +5.00" in shown
    assert name != "html" or "<cite>0 out of 10 ·" in shown
