"""Teach a student by the labels and by the teacher's readings."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from cosum import Ints
from cosum_plugins.default.meaning.model import KINDS
from training.meaning import losses
from training.meaning.course import Course, Lesson
from training.meaning.student import VECTOR_WIDTH, Student

READING_WIDTH = 384
LESSONS, PIECES, LOOSE, GRADED, NOISE = 3, 128, 512, 24, 8
LEARNING_RATE = 3e-3
OWN_ROW_RATE = 1e-2
IMITATION = 6.0
RELATION = 1.0
CONTRAST = 0.25
# The share of pieces that get words with no opinion attached, as uncut passages have.
PADDED = 0.15
SKIPPED_WORDS = 0.05
MISSPELT = 0.04


def compress(courses: Mapping[str, Course]) -> None:
    """Reduce the teacher's outputs to their main directions, the same for all languages."""
    sample = torch.cat([course.vectors[::5] for course in courses.values()]).float()
    mean, directions = sample.mean(0), _directions(sample)[0][:, :VECTOR_WIDTH]
    sample = torch.cat([course.vocabulary.readings[::3] for course in courses.values()]).float()
    sample[:, -len(KINDS) - 1 :] /= 20
    axes, spread = _directions(sample)
    axes = axes[:, :READING_WIDTH] / (spread[:READING_WIDTH] * spread[20]) ** 0.25
    axes[-len(KINDS) - 1 :] /= 20
    for course in courses.values():
        course.vectors = functional.normalize((course.vectors.float() - mean) @ directions)
        readings = course.vocabulary.readings.float() @ axes
        course.vocabulary = replace(course.vocabulary, readings=readings - readings.mean(0))


def _directions(sample: Tensor) -> tuple[Tensor, Tensor]:
    variances, directions = torch.linalg.eigh(torch.cov(sample.T))
    return directions.flip(1), variances.flip(0)


def teach(courses: Mapping[str, Course], steps: int) -> Student:
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    student = Student({code: course.vocabulary for code, course in courses.items()})
    shared = [weight for name, weight in student.named_parameters() if "own_rows" not in name]
    optimizers = [
        torch.optim.AdamW(shared, LEARNING_RATE, weight_decay=0.05, fused=True),
        torch.optim.SparseAdam(list(student.own_rows.values()), OWN_ROW_RATE),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(one, lambda step: min((step + 1) / 50, 1 - step / steps))
        for one in optimizers
    ]
    for step in range(steps):
        code = list(courses)[step % len(courses)]
        parts = _losses(student, code, courses[code], chance)
        torch.stack(list(parts.values())).sum().backward()
        for optimizer, schedule in zip(optimizers, schedules, strict=True):
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        if step % 500 == 0:
            print(f"student {step}/{steps}:", {k: round(v.item(), 2) for k, v in parts.items()})
    student.eval()
    return student


def _losses(
    student: Student, code: str, course: Course, chance: np.random.Generator
) -> dict[str, Tensor]:
    lessons = [course.lessons[n] for n in chance.choice(len(course.lessons), LESSONS)]
    chosen = [(lesson, chance.permutation(len(lesson.texts))[:PIECES]) for lesson in lessons]
    loose = chance.choice(len(course.loose), LOOSE)
    graded = chance.choice(len(course.graded), GRADED)
    places = np.concatenate([*(lesson.texts[rows] for lesson, rows in chosen), course.loose[loose]])
    texts = [text for lesson, rows in chosen for text in _varied(course, lesson, rows, chance)]
    texts += [course.words[place] for place in course.loose[loose]]
    words = course.vocabulary.spelling.shape[0] // 3
    texts = [text + words * (chance.random(len(text)) < MISSPELT) for text in texts]
    noise = [_noise(words, chance) for _ in range(NOISE)]
    outputs = student(code, [*texts, *(course.graded[n] for n in graded), *noise])
    outputs, clarity, unread = outputs.split([len(texts), GRADED, NOISE])

    vectors, taught = functional.normalize(outputs[:, :VECTOR_WIDTH]), course.vectors[places]
    logits, teachers = outputs[:, VECTOR_WIDTH:-1], course.logits[places]
    labelled = torch.cat(
        [*(lesson.kinds[rows] for lesson, rows in chosen), course.loose_kinds[loose]]
    )
    kinds = 0.7 * labelled + 0.3 * teachers[:, :-1].softmax(1)
    requests = teachers[:, -1].sigmoid()
    contrast, relation, start = [], [], 0
    for lesson, rows in chosen:
        own = slice(start, start := start + len(rows))
        contrast.append(losses.contrastive_loss(vectors[own], lesson.shared[rows][:, rows]))
        ours, theirs = losses.neighbours(vectors[own]), losses.neighbours(taught[own])
        relation.append(functional.kl_div(ours, theirs, reduction="batchmean", log_target=True))
        if lesson.product.marks_requests:
            requests[own] = lesson.requests[rows]
    # Where a passage with no opinion lies hardly matters.
    matters = 1 - 0.7 * kinds[:, -1]
    return {
        "imitation": IMITATION * (matters * (1 - (vectors * taught).sum(1))).mean(),
        "relation": RELATION * torch.stack(relation).mean(),
        "contrast": CONTRAST * torch.stack(contrast).mean(),
        "kind": functional.cross_entropy(logits[:, :-1], kinds),
        "request": functional.binary_cross_entropy_with_logits(logits[:, -1], requests) / 2,
        "clarity": functional.binary_cross_entropy_with_logits(
            torch.cat([clarity, unread])[:, -1], functional.pad(course.grades[graded], (0, NOISE))
        )
        / 3,
        "noise": -unread[:, VECTOR_WIDTH:-2].log_softmax(1)[:, -1].mean() / 20,
    }


def _varied(course: Course, lesson: Lesson, rows: Ints, chance: np.random.Generator) -> list[Ints]:
    """The pieces' words, a few left out; some pieces with one that has no opinion beside them."""
    idle = lesson.texts[lesson.kinds[:, -1].numpy() > 0]
    texts = []
    for place, draw in zip(lesson.texts[rows], chance.random(len(rows)), strict=True):
        words = course.words[place]
        if len(words) > 5:
            words = words[chance.random(len(words)) > SKIPPED_WORDS]
        if draw < PADDED and len(idle):
            other = course.words[idle[chance.integers(len(idle))]]
            words = np.concatenate(
                [words, other[:-1]] if draw < PADDED / 2 else [other[:-1], words]
            )
        texts.append(words)
    return texts


def _noise(words: int, chance: np.random.Generator) -> Ints:
    """Scrambled words, which stand for names and other languages: they hold no opinion."""
    return 2 * words + chance.integers(words, size=chance.integers(1, 9))
