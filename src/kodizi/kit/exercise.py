"""Computes an exercise's answers from its author's code: for the build, and to deal new numbers."""

import random
import sys
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from kodizi.kit.exercise_fields import add_number
from kodizi.kit.exercise_plan import (
    Clash,
    Deal,
    Fault,
    Plan,
    Prepared,
    blamed_on,
    evaluate,
    items_of,
    running,
)
from kodizi.runtime.protocol import Job
from kodizi.runtime.templates import parse_field

TRIAL_DEALS = 100  # that the build makes, to meet a rare fault before a student does
MOST_DRAWS = 200  # for one deal in which no two foreseen answers clash


def prepare(plan: Plan, job: Job) -> Prepared | dict[str, tuple[int, str, str]]:
    """What the page needs, or else {"fault": [line, message, detail]}."""
    try:
        if plan["dealt"]:
            return {"deal": _trial_deals(plan)}
        return _prepare(plan, job)
    except Fault as fault:
        return {"fault": fault.args}


def deal(plan: Plan, seed: int) -> Deal:
    random.seed(seed)
    for _ in range(MOST_DRAWS):
        with suppress(Clash):
            return _draw(plan)
    return _draw(plan)


def _draw(plan: Plan) -> Deal:
    dealt = _deal(plan, _set_up(plan))
    dealt["values"]["@parts"] = " ".join(item["word"] for item in plan["items"])
    return dealt


def _trial_deals(plan: Plan) -> Deal:
    deals = [deal(plan, seed) for seed in range(TRIAL_DEALS)]
    if all(each["values"] == deals[0]["values"] for each in deals):
        raise Fault(
            items_of(plan, "setup")[0][1]["line"],
            "every deal is the same. Draw numbers with `random`, unseeded, and show them.",
        )
    return deals[0]


def _prepare(plan: Plan, job: Job) -> Prepared:
    dealt: Deal = {"values": {}, "fields": [], "right": []}
    prepared: Prepared = {"deal": dealt}
    if "program" in plan:
        from kodizi.kit import exercise_predictions as predictions

        job = {**job, "root": str(Path.cwd()), "cells": [plan["program"]]}
        run = prepared["run"] = predictions.run_program(job)
        if run["stop"]:  # the caller judges the run before it looks at anything else
            return prepared
    names = _set_up(plan)
    if plan["kind"] in ("code", "parsons"):
        from kodizi.kit.exercise_code import make_suite

        prepared["suite"] = make_suite(plan, names)
    try:
        if plan["kind"] == "output":
            predictions.add_output(dealt, plan, run, names)
        elif plan["kind"] == "trace" and "trace" in run:
            predictions.add_predictions(dealt, plan, run["trace"], names)
        prepared["deal"] = _deal(plan, names, dealt)
    except Fault:
        if "run" not in prepared or not run["error"]:  # else that error is the cause
            raise
    return prepared


def _set_up(plan: Plan) -> dict[str, Any]:
    """A copy of the names of the session or the program, so that nothing leaks back into them."""
    names = {"__name__": "__main__"} if plan["dealt"] else vars(sys.modules["__main__"]).copy()
    for _, item in items_of(plan, "setup"):
        with running(item) as filename:
            exec(compile(item["code"], filename, "exec", dont_inherit=True), names)
    return names


def _deal(plan: Plan, names: dict[str, Any], begun: Deal | None = None) -> Deal:
    dealt: Deal = begun or {"values": {}, "fields": [], "right": []}
    for number, _ in items_of(plan, "number"):
        add_number(dealt, plan, number, names)
    if plan["kind"] == "choice":
        dealt["right"] = _right_choices(plan, names)
        letters = zip(ascii_uppercase, dealt["right"], strict=False)
        dealt["values"]["@key"] = ", ".join(letter for letter, right in letters if right)
    for field, line in plan["values"].items():
        with blamed_on(field, line):
            dealt["values"][field] = " ".join(parse_field(field).fill(names).split("\n"))
    return dealt


def _right_choices(plan: Plan, names: dict[str, Any]) -> list[bool]:
    right = []
    for _, item in items_of(plan, "right", "wrong", "choice"):
        value = evaluate(item["argument"] or str(item["word"] == "right"), item["line"], names)
        if type(value).__name__ != "bool":  # NumPy's has this name too
            raise Fault(item["line"], f"`{item['argument']}` is {value!r}. Make it True or False.")
        right.append(bool(value))
    line = plan["items"][0]["line"]
    if not any(right):
        raise Clash(line, "no choice is right. Make one so.")
    if plan["select"] == "one" and sum(right) > 1:
        raise Clash(
            line,
            f"{sum(right)} choices are right. Add `select: all` if students must tick each of "
            "them, or `select: any` if one will do.",
        )
    if plan["select"] == "any" and all(right):
        raise Clash(line, "every choice is right, so no answer could fail. Add a wrong one.")
    return right
