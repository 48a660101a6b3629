"""Output is shown as a terminal shows it."""

import itertools
import random

import pytest

from kodizi.runtime.screen import Screen, shown_chunks, shown_html, shown_text


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("a\tb\n\nç ", "a\tb\n\nç "),
        ("\r%0\r%50\r%100\n\033[32mbitti\033[0m\n", "%100\nbitti\n"),
        ("uzun satır\rkısa", "kısa satır"),
        ("a\r\nb\r\n", "a\nb\n"),
        ("abc\b\bX", "aXc"),
        ("a\n\b\bb", "a\nb"),
        ("uzun satır\r\033[Kkısa", "kısa"),
        ("abc\033[2Kd", "   d"),
        ("abcd\b\b\b\033[1K", "  cd"),
        ("abcd\033[2Gx\033[Cy\033[9Dz", "zxcy"),
        ("bir\niki\n\033[2A\033[2Küç\n", "üç\niki\n"),
        ("bir\niki\nüç\033[F\033[Jdört", "bir\ndört"),
        ("\033[?25l\033[2J\033[H\a\0a\033]0;başlık\a\033(B\033[>4;2mb\033]8;;x\033\\c", "abc"),
        ("a\033]hiç bitmez\nb", "a\nb"),
        ("a\033[", "a"),
        ("\033[" + "9" * 5000 + "Ca", " " * 500 + "a"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_what_is_left_on_the_screen(written, shown):
    assert shown_text(written) == shown


@pytest.mark.parametrize(
    ("codes", "classes"),
    [
        ("31", "red"),
        ("1;94", "blue bold"),
        ("1;4;22;42", "on-green underline"),
        ("31;39;7", "inverse"),
        ("38;5;196;1", "bold red"),
        ("38;5;10", "green"),
        ("48;2;0;200;210", "on-cyan"),
        ("38:2::250:220:0", "yellow"),
        ("58;5;1;3", "italic"),
    ],
)
def test_colours_become_classes_and_text_stays_text(codes, classes):
    names = " ".join(f"kz-ansi-{name}" for name in classes.split())
    assert (
        shown_html(f"&\033[{codes}m<b>\033[m.") == f'&amp;<span class="{names}">&lt;b&gt;</span>.'
    )


def drawn(changes):
    """As the page applies them: one entry for each character."""
    cells = []
    for stream, text, *classes in changes:
        if stream == "erase":
            ends = [0] + [i + 1 for i, cell in enumerate(cells) if cell[0] == "\n"]
            del cells[ends[-text] :]
        else:
            cells += [(character, stream, classes) for character in text]
    return cells


def test_changes_add_up_to_the_screen_wherever_the_output_is_cut():
    parts = ["ab", "ç😀", "\n", "\r", "\b", "\033]0;x\033\\"]
    parts += ["x\n" * 130, "\033[999A"]
    parts += [f"\033[{end}" for end in ("31m", "0m", "K", "1K", "2K", "A", "2B", "J", "3C", "F")]
    for seed in range(300):
        chance = random.Random(seed)
        text = "".join(chance.choices(parts, k=30))
        cuts = [0, *sorted(chance.sample(range(len(text)), 12)), len(text)]
        screen, changes = Screen(), []
        for start, end in itertools.pairwise(cuts):
            screen.write("out", text[start:end])
            changes += screen.changes()
        assert drawn(changes) == drawn(shown_chunks([("out", text)])), seed


def test_steps_are_ready_to_draw_and_the_result_keeps_what_was_written(run):
    result = run(r"""
        print("%0", end="")
        print("\r\033[1m%50")
    """)
    assert result["output"] == [["out", "%0\r\033[1m%50\n"]]
    assert [step["output"] for step in result["trace"]["steps"][1:]] == [
        [["out", "%0"]],
        [["erase", 1], ["out", "%50\n", "kz-ansi-bold"]],
    ]
