"""Suites made from code alone, without a page."""

from textwrap import dedent

from kodizi.runtime.exercises.prepare import prepare


def spec_of(homework=False, **parts):
    """Each keyword is a part's code, or a list of them."""
    items = [{"word": "", "argument": "", "line": 1, "code": "", "lines": [], "input": []}]
    for word, codes in parts.items():
        for code in [codes] if isinstance(codes, str) else codes:
            code, line = dedent(code).strip("\n"), 100 * len(items)
            lines = [line + number for number, _ in enumerate(code.split("\n"), 1)]
            items.append({**items[0], "word": word, "line": line, "code": code, "lines": lines})
    others = {"values": {}, "tolerance": "", "select": "one", "dealt": False, "folder": "."}
    return {"kind": "code", "items": items, "homework": homework, **others}


def prepared(**parts):
    result = prepare(spec_of(**parts), {})
    assert "fault" not in result, result["fault"]
    return result


def suite_of(answer, tests, **others):
    return prepared(answer=answer, tests=tests, **others)["suite"] | {"lines": 20_000}


def page_of(id="x", **parts):
    """An exercise whose parts are these fences."""
    fences = "".join(f"@{word}\n```python\n{code}\n```\n" for word, code in parts.items())
    return f"/// exercise | Başlık\n    id: {id}\n\nSoru?\n\n{fences}@solution: Böyle.\n///\n\n"
