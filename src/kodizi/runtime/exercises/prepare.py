"""Computes an exercise's answers from its author's code: for the build, and to deal new numbers."""

import random
import sys
import time
from contextlib import chdir, suppress
from itertools import chain, count
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from kodizi.runtime.exercises.fields import add_number
from kodizi.runtime.exercises.spec import (
    Clash,
    Deal,
    Fault,
    Prepared,
    Spec,
    blamed_on,
    compiled,
    evaluate,
    items_of,
    running,
)
from kodizi.runtime.protocol import Job
from kodizi.runtime.templates import parse_field

TRIAL_DEALS = 100  # that the build makes, to meet a rare fault before a student does
MOST_DRAWS = 200  # for one deal in which no two foreseen answers clash
SEARCH_SECONDS = 2  # for the seed of a saved deal


def prepare(spec: Spec, job: Job) -> Prepared | dict[str, tuple[int, str, str]]:
    """What the page needs, or else {"fault": [line, message, detail]}."""
    try:
        if spec["dealt"]:
            return {"deal": _trial_deals(spec)}
        job = {**job, "root": str(Path.cwd())}
        with chdir(spec.get("folder", ".")):
            return _prepare(spec, job)
    except Fault as fault:
        return {"fault": fault.args}


def deal(spec: Spec, seed: int) -> Deal:
    random.seed(seed)
    for _ in range(MOST_DRAWS):
        with suppress(Clash):
            return _draw(spec)
    return _draw(spec)


def deal_again(spec: Spec, values: dict[str, str], seed: int | None) -> dict[str, object] | None:
    """A deal of today's code, and its seed, that shows the numbers which a student was given."""
    end = time.monotonic() + SEARCH_SECONDS
    for tried in chain([] if seed is None else [seed], count()):
        found = deal(spec, tried)
        if all(found["values"][field] == values.get(field) for field in spec["values"]):
            return {"deal": found, "seed": tried}
        if time.monotonic() > end:
            break
    return None


def _draw(spec: Spec) -> Deal:
    with chdir(spec.get("folder", ".")):
        dealt = _deal(spec, _set_up(spec))
    dealt["values"]["@parts"] = " ".join(item["word"] for item in spec["items"])
    return dealt


def _trial_deals(spec: Spec) -> Deal:
    deals = [deal(spec, seed) for seed in range(TRIAL_DEALS)]
    if all(each["values"] == deals[0]["values"] for each in deals):
        raise Fault(
            items_of(spec, "setup")[0][1]["line"],
            "every deal is the same. Draw numbers with `random`, unseeded, and show them.",
        )
    return deals[0]


def _prepare(spec: Spec, job: Job) -> Prepared:
    dealt: Deal = {"values": {}, "fields": [], "right": []}
    prepared: Prepared = {"deal": dealt}
    if "program" in spec:
        from kodizi.runtime.exercises import predictions

        job = {**job, "cells": [spec["program"]]}
        run = prepared["run"] = predictions.run_program(job)
        if run["stop"]:  # the caller judges the run before it looks at anything else
            return prepared
    names = _set_up(spec)
    if spec["kind"] in ("code", "parsons"):
        _add_suites(prepared, spec, names)
    try:
        if spec["kind"] == "output":
            predictions.add_output(dealt, spec, run, names)
        elif spec["kind"] == "trace" and "trace" in run:
            predictions.add_predictions(dealt, spec, run["trace"], names)
        prepared["deal"] = _deal(spec, names, dealt)
    except Fault:
        if "run" not in prepared or not run["error"]:  # else that error is the cause
            raise
    return prepared


def _add_suites(prepared: Prepared, spec: Spec, names: dict[str, Any]) -> None:
    from kodizi.runtime.exercises.code import suite_and_cases

    public, secret = ([item for _, item in items_of(spec, word)] for word in ("tests", "secret"))
    prepared["suite"], prepared["cases"] = suite_and_cases(spec, names, public + secret)
    if spec.get("homework"):
        prepared["open_suite"], prepared["cases"] = suite_and_cases(spec, names, public, True)


def _set_up(spec: Spec) -> dict[str, Any]:
    """A copy of the names of the session or the program, so that nothing leaks back into them."""
    names = {"__name__": "__main__"} if spec["dealt"] else vars(sys.modules["__main__"]).copy()
    for _, item in items_of(spec, "setup"):
        with running(item) as filename:
            exec(compiled(item["code"], filename, "exec"), names)
    return names


def _deal(spec: Spec, names: dict[str, Any], begun: Deal | None = None) -> Deal:
    dealt: Deal = begun or {"values": {}, "fields": [], "right": []}
    for number, _ in items_of(spec, "number"):
        add_number(dealt, spec, number, names)
    if spec["kind"] == "choice":
        dealt["right"] = _right_choices(spec, names)
        letters = zip(ascii_uppercase, dealt["right"], strict=False)
        dealt["values"]["@key"] = ", ".join(letter for letter, right in letters if right)
    for field, line in spec["values"].items():
        with blamed_on(field, line):
            dealt["values"][field] = " ".join(parse_field(field).fill(names).split("\n"))
    return dealt


def _right_choices(spec: Spec, names: dict[str, Any]) -> list[bool]:
    right = []
    for _, item in items_of(spec, "right", "wrong", "choice"):
        value = evaluate(item["argument"] or str(item["word"] == "right"), item["line"], names)
        if type(value).__name__ != "bool":  # NumPy's has this name too
            raise Fault(item["line"], f"`{item['argument']}` is {value!r}. Make it True or False.")
        right.append(bool(value))
    line = spec["items"][0]["line"]
    if not any(right):
        raise Clash(line, "no choice is right. Make one so.")
    if spec["select"] == "one" and sum(right) > 1:
        raise Clash(
            line,
            f"{sum(right)} choices are right. Add `select: all` if students must tick each of "
            "them, or `select: any` if one will do.",
        )
    if spec["select"] == "any" and all(right):
        raise Clash(line, "every choice is right, so no answer could fail. Add a wrong one.")
    return right
