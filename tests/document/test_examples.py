"""Reading an example: its listing, notes and expectations."""

from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kodizi.course.problems import Place, Problem
from kodizi.document.example import parse_example


def parse(source):
    lines = source.split("\n")
    return parse_example(lines, [Place("a.py", n + 1) for n in range(len(lines))])


def test_the_listing_has_no_notes_and_no_expectations():
    example = parse(
        '#: önce\nx = 1  # neden  #: not\n#: sürer\nprint("#: metin")\n\n# Beklenen çıktı:\n# a'
    )
    assert example.listing == 'x = 1  # neden\nprint("#: metin")'
    assert [note for note, _ in example.notes()] == [
        {"line": 0, "text": "önce"},
        {"line": 1, "text": "not sürer"},
    ]
    assert example.place_of(2) == ("a.py", 4)


@pytest.mark.parametrize(
    "heading",
    [
        "# Beklenen çıktı:",
        "# BEKLENEN ÇIKTI:",
        "#beklenen Çıktı :",
        "# Beklenen çıktı (Python 3.11):",
        "# Beklenen çıktı: [yaklaşık]",
        "# Expected Output:",
        "# EXPECTED OUTPUT:  ",
        normalize("NFD", "# Beklenen çıktı:"),
    ],
)
def test_headings_as_people_write_them(heading):
    (output,) = parse(f"print()\n{heading}\n#  a\n#\n# Girdi:").expects.output
    assert list(output.values()) == [" a", "", "Girdi:"]


@pytest.mark.parametrize(
    ("heading", "remedy"),
    [
        ("# Beklenen cikti:", "Did you mean '# Beklenen çıktı:'"),
        ("# Beklenen çıktı", "Did you mean '# Beklenen çıktı:'"),
        ("# Beklenen çıktılar:", "Did you mean '# Beklenen çıktı:'"),
        ("# Çıktı:", "Did you mean '# Beklenen çıktı:'"),
        ("# Expected ouput:", "Did you mean '# Expected output:'"),
        ("# Output vary", "Did you mean '# Output varies'"),
        ("# Girdiler:", "Did you mean '# Girdi:'"),
        ("# Beklenen çıktı: 1", "Move it to a comment below"),
        ("# Beklenen hata:", "name the exception"),
        ("# Beklenen çıktı:\n# 1\nprint(2)", "Move it to the end"),
        ("# Beklenen cikti:\n# 1\nprint(2)", "Move it to the end"),
    ],
)
def test_a_near_miss_is_an_error(heading, remedy):
    with pytest.raises(Problem, match=f"a.py:2: .*{remedy}"):
        parse(f"print(1)\n{heading}\n# 1")


def test_ordinary_comments_and_strings_are_not_headings():
    source = '# Girdi: bir liste\n# Çıktı: toplamı\nx = """\n# Beklenen çıktı:\n"""\n# Bitti.'
    example = parse(source)
    assert (example.listing, example.expects.is_declared) == (source, False)


def test_input_error_and_varying_output():
    expects = parse("x\n# Girdi:\n# Ali  \n#\n# Beklenen hata: KeyError\n# Çıktı değişken").expects
    assert (expects.answers, expects.error, expects.varies) == (["Ali", ""], "KeyError", True)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1\ny = 2  #: {x", "never closed"),
        ("x = 1\ny = 2  #: {x +}", "cannot read this note"),
        ("x = 1\ny = 2  #: @iff x: a", "Did you mean '@if'"),
        ("x = 1\ny = 2  #: @visit son: a", "@visit 2"),
        ("if 1: pass\nelse:  #: a\n    pass", "never be shown"),
        ("class A:\n    x = 1  #: a", "never be shown"),
    ],
)
def test_a_faulty_note_names_its_line(source, cause):
    with pytest.raises(Problem, match=f"a.py:2: .*{cause}"):
        parse(source).notes()


@pytest.mark.parametrize(
    ("source", "is_module"),
    [
        ('"""Belge."""\nimport math\nPI: float = math.pi\ndef f(): ...\nclass A: ...', True),
        ("def f(): ...\nf()", False),
        ('if __name__ == "__main__":\n    pass', False),
        ("x = print(1)\n# Beklenen çıktı:\n# 1", False),
    ],
)
def test_modules_and_programs(source, is_module):
    assert parse(source).is_module is is_module


PIECES = [
    "x = 1",
    "#",
    "#:",
    " ",
    "\t",
    "\n",
    "'",
    '"""',
    "{",
    "}",
    ":",
    "@if ",
    "(",
    "\\",
    "Girdi",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_parses_or_is_refused_with_its_line(source):
    try:
        example = parse(source)
        example.notes()
    except Problem as problem:
        assert 1 <= problem.place.line <= source.count("\n") + 1
    else:
        for line, place in zip(example.listing.split("\n"), example.listing_places, strict=False):
            assert source.split("\n")[place.line - 1].startswith(line)
