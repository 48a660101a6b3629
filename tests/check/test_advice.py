"""An instructor's existing programs pass where their meaning is plain; elsewhere advice helps."""

import pytest

from support.folder import CONFIG, Folder

OUTPUT = "# Beklenen çıktı:\n"
DICE = "import random; print(random.randint(1, 600))\n"
CSV = (
    'import csv\nfor s in csv.DictReader(open("notlar.csv", encoding="{}")):\n    print(s["ad"])\n'
)
PLAIN = {
    "selam": f'print("Merhaba", input())\n{OUTPUT}# Ali\n# Merhaba Ali',
    "remark": f"{DICE}# Beklenen çıktı (her çalıştırmada değişir):\n# 4",
    "remark_after": f"{DICE}# Beklenen çıktı: (her çalıştırmada değişir)\n# 4",
    "remark_english": f"{DICE}# Expected output [will vary]:\n# 4",
    "leading": f'print("\\nSonuç")\n{OUTPUT}# Sonuç',
    "stderr": f'import sys; print("uyarı", file=sys.stderr); print(1)\n{OUTPUT}# uyarı\n# 1',
    "piped": f'print("Merhaba", input())\n# Girdi:\n# Ali\n{OUTPUT}# Merhaba Ali',
    "terminal": f'print("%0\\r%100 \\033[32mab\\bc\\033[0m")\n{OUTPUT}# %100 ac',
    "log": f'print("%0\\r%100")\n{OUTPUT}# %0\n# %100',
    "mark": CSV.format("utf-8-sig") + f"{OUTPUT}# Ali",
}
FAULTY = {
    "space": (f'print("5\\u00a0kg")\n{OUTPUT}# 5 kg', 3, ["+5⟨U+00A0⟩kg", "no-break space"]),
    "zero_width": (f'print("a\\u200bb")\n{OUTPUT}# ab', 3, ["zero width space"]),
    "tab": (f'print("a\\tb")\n{OUTPUT}# a       b', 3, ["U+0009 is tab"]),
    "minus": (f'print("\\u22121")\n{OUTPUT}# -1', 3, ["minus sign"]),
    "empty_line": (f'print("a\\n\\nb")\n{OUTPUT}# a\n# b', 4, ["+⟨empty line⟩"]),
    "long": (f'print("a" * 900 + "X")\n{OUTPUT}# {"a" * 900}Y', 3, ["aX", "aY"]),
    "aliasing": ("print(1)\n# Expected output (the list changes too):\n# 0", 3, ["(varies)"]),
    "constant": (f"{DICE}# Expected output (does not vary):\n# 0", 3, ["not the expected"]),
    "unmarked": (CSV.format("utf-8") + f"{OUTPUT}# Ali", 3, ["notlar.csv begins", "utf-8-sig"]),
    "package": ("import yok_boyle.alt\nprint(1)", 1, ["'yok_boyle'", "extra.kodizi.packages"]),
    "input": (
        "print(1)\nad = input()\nyas = input()\n# Girdi:\n# Ali\n# Çıktı değişken",
        3,
        ["`# Input:`"],
    ),
    "short": ("input()\nprint(input())\n# Output varies", 2, ["course_code/short.in holds"]),
    "undeclared": ("print(1)", 1, ["`# Expected output:`", "`# Output varies`"]),
    "error": ("print(1 / 0)", 1, ["`# Expected error: ZeroDivisionError`"]),
    "status": ("raise SystemExit(3)", 1, ["`# Expected error: SystemExit`"]),
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    programs = PLAIN | {name: case[0] for name, case in FAULTY.items()}
    files = {f"course_code/{name}.py": text for name, text in programs.items()}
    files |= {"course_code/selam.girdi": "\ufeffAli\r\n", "course_code/short.in": "1\n"}
    files["course_code/notlar.csv"] = "\ufeffad,puan\r\nAli,90\r\n"
    files["mkdocs.yml"] = CONFIG.replace("language: tr", "language: en")
    return Folder(tmp_path_factory.mktemp("advice")).write(files).check().output


def test_programs_whose_meaning_is_plain_pass(report):
    assert [name for name in PLAIN if f"course_code/{name}.py" in report] == []
    assert f"{len(PLAIN)} passed, {len(FAULTY)} failed" in report


@pytest.mark.parametrize("name", FAULTY)
def test_the_message_names_the_line_and_the_real_cause(report, name):
    _, line, phrases = FAULTY[name]
    (message,) = [
        text for text in report.split("\n\n") if text.startswith(f"course_code/{name}.py")
    ]
    assert message.startswith(f"course_code/{name}.py:{line}: ")
    assert [phrase for phrase in phrases if phrase not in message] == []
    assert "Beklenen" not in message
    assert name not in ("package", "unmarked") or "Expected error" not in message
