"""`kodizi grade`, from hand-ins to marks."""

import csv
import io
import json
import shutil
import socket
import zipfile
from contextlib import closing
from email.message import EmailMessage
from pathlib import Path

import pytest

from kodizi.hosts.mkdocs.outline import Outline
from kodizi.marking.key import read_questions
from kodizi.marking.sandbox import Sandbox
from support.folder import Folder
from support.homework import CLAMP, COUNT, FILES, PAGE, Page

SAMPLE = Path(__file__).with_name("hand-in-1.json")


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """Built once. A test that changes it makes a copy."""
    course = Folder(tmp_path_factory.mktemp("homework")).write(FILES)
    course.html()
    return course


@pytest.fixture(scope="session")
def homework(course):
    return Page(course.root / "site/odev/index.html")


class Grading:
    def __init__(self, course, root):
        self.course, self.inbox, self.out = course, root / "gelen ödevler", root / "notlar"
        self.csv = self.out / "grades.csv"

    def put(self, files):
        for name, data in files.items():
            (self.inbox / name).parent.mkdir(parents=True, exist_ok=True)
            (self.inbox / name).write_bytes(data)
        return self

    def run(self, *options, source="", status=0):
        arguments = ["docs/odev.md", str(self.inbox / source), "-o", str(self.out), *options]
        result = self.course.kodizi("grade", *arguments)
        assert result.exit_code == status, result.output
        self.said = result.output
        return self

    @property
    def rows(self):
        text = self.csv.read_bytes().decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text), delimiter=";"))

    def column(self, name):
        return {row["number"]: row[name] for row in self.rows}

    def page(self, name):
        return (self.out / f"{name}.html").read_text("utf-8")

    def edit(self, change, encoding="utf-8-sig", delimiter=";"):
        rows = self.rows
        change(rows)
        text = io.StringIO()
        writer = csv.DictWriter(text, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
        self.csv.write_bytes(text.getvalue().encode(encoding))
        return self


@pytest.fixture
def grading(course, tmp_path):
    return Grading(course, tmp_path)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def mail(sender, data=None):
    message = EmailMessage()
    message["From"], message["Subject"] = sender, "Ödev"
    message.set_content("Hocam, ekte.")
    if data:
        message.add_attachment(data, "application", "octet-stream", filename="ödev.json")
    return message.as_bytes()


def test_every_kind_is_marked_and_the_total_is_rounded_once(grading, homework):
    two, four, seven = homework.data("pick")["choices"]
    drawn = homework.values("dealt", "00123")
    product = [str(int(drawn["a"]) * int(drawn["b"]))]
    right = homework.file(
        "00123",
        clamp=CLAMP,
        sums=["918273", "%25", "5"],
        dealt=product,
        pick=[two, seven],
        output="918273\n",
        trace=["86419753"],
        lines="def double(x):\n    return 2 * x",
        data=COUNT,
        why="Çünkü.",
    )
    partly = homework.file(
        "124",
        "Can Öz",
        clamp="def clamp(x):\n    return 1 if x > 1 else x",
        sums=["7", "0,3", "beş"],
        dealt=product,
        pick=[two, four, seven],
        output="0",
        trace=["1"],
        lines="def double(x):\n    return x * x",
        data="def count(name):\n    return 2",
    )
    grading.put({"a.json": right, "b.json": partly, "c.json": homework.file("125", "Boş")}).run()
    assert grading.csv.read_bytes().decode() == (
        "\ufeffnumber;name;clamp;sums;dealt;pick;output;trace;lines;data;why;total\r\n"
        "00123;Ayşe Işık;10;3;2,5;1;1;1;1;1;;20,5\r\n"
        "124;Can Öz;6,67;1;0;0;0;0;0,5;0,5;0;8,67\r\n"
        "125;Boş;0;0;0;0;0;0;0;0;0;0\r\n"
    )
    assert "b.json: sums: a field cannot be read as a number" in grading.said
    feedback, report = grading.page("feedback/124"), grading.page("report")
    for remark in ("Alt sınır unutulmuş", "yanılgı <math", "dört çifttir", "GIZLI kare"):
        assert remark in feedback
        assert remark in report
    assert "double(1)" in feedback
    assert "Çünkü." in report
    for secret in ("564738", "GIZLI ileti", "GIZLI çözüm", "918273", "sakli"):
        assert secret not in feedback
    assert "Programs run: 0." in grading.run().said
    revealed = grading.run("--reveal").page("feedback/124")
    assert all(secret in revealed for secret in ("564738", "GIZLI ileti", "GIZLI çözüm", "918273"))


def test_hand_ins_are_found_wherever_they_are_and_every_other_file_is_named(grading, homework):
    other = homework.hand_in("20") | {"answers": {}, "homework": "docs/odev2.md"}
    moodle = {
        "Ali_1_assignsubmission_file_/ödev (1).txt": homework.file("1"),
        "Ece_2_assignsubmission_file_/hepsi.zip": zipped({"iç/a": homework.file("2")}),
        "Nur_3_assignsubmission_file_/rapor.docx": zipped({"word/a.xml": "<a/>", "b.xml": "<b/>"}),
        "Oya_4_assignsubmission_file_/dev.zip": zipped({f"{n}": "" for n in range(2100)}),
        "__MACOSX/._a": b"\0",
    }
    box = b"\nFrom x Mon Jan  4 10:00:00 2027\n".join(
        [b"", mail("a@example.org", homework.file("4")), mail("unuttu@example.org")]
    )
    grading.put(
        {
            "moodle.zip": zipped(moodle),
            "Classroom/Ödev 1/Ada - odev.json": homework.file("3").decode().encode("utf-16"),
            "posta": box.lstrip(),
            "ileti.eml": mail("b@example.org", zipped({"x": homework.file("5")})),
            "yarım.json": homework.file("21")[:200],
            "büyük.json": homework.file("22", why="a" * 2_000_000),
            "başka.json": json.dumps(other).encode(),
            "yeni.json": json.dumps(homework.hand_in("23") | {"format": 2}).encode(),
            "bozuk.zip": zipped({"a": homework.file("24")})[:-30],
            "derin.json": b"[" * 100_000,
            "numarasız.json": homework.file("=1+1"),
        }
    ).run()
    assert list(grading.column("total")) == ["1", "2", "3", "4", "5"]
    said = dict(line.split(": ", 1) for line in grading.said.splitlines() if "Not marked" in line)
    causes = {
        "moodle.zip/Nur_3_assignsubmission_file_/rapor.docx": "not a hand-in",
        "moodle.zip/Oya_4_assignsubmission_file_/dev.zip": "too large",
        "posta/2 unuttu@example.org": "not a hand-in",
        "yarım.json": "damaged",
        "büyük.json": "at most 2 MB",
        "başka.json": "another homework (20 Ayşe Işık, docs/odev2.md)",
        "yeni.json": "newer kodizi",
        "bozuk.zip": "cannot be opened",
        "derin.json": "not a hand-in",
        "numarasız.json": "damaged",
    }
    assert said.keys() == causes.keys()
    for name, cause in causes.items():
        assert cause in said[name]
        assert name in grading.page("report")
    assert list(grading.run(source="moodle.zip").column("total")) == ["1", "2"]


def test_two_files_with_one_number_are_both_named(grading, homework):
    late = "2027-01-05T09:00:00.000Z"
    grading.put(
        {
            "a-yeni.json": homework.file("7", "Ayşe Işık", late, output="918273"),
            "b-eski.json": homework.file("007", "AYSE ISIK", output="1"),
            "c.json": homework.file("8", "Can", output="918273"),
            "d.json": homework.file("8", "Başkası", late),
        }
    ).run()
    marks = [(row["number"], row["name"], row["total"]) for row in grading.rows]
    assert marks == [("7", "Ayşe Işık", "1"), ("8", "Başkası", "0"), ("8", "Can", "1")]
    assert (
        "b-eski.json: Not marked: a later file has the same student number: a-yeni" in grading.said
    )
    assert grading.said.count("under different names") == 2
    assert len(list(grading.out.glob("feedback/*"))) == 3


def test_an_older_hand_in_is_marked_only_where_the_key_still_fits(course, homework, tmp_path):
    copy = Folder(tmp_path / "ders")
    shutil.copytree(course.root, copy.root, dirs_exist_ok=True, ignore=lambda *_: ["site"])
    first, rest = "@right: iki\n@reason: GIZLI bir\n", "@wrong: dört\n@reason: GIZLI dört çifttir\n"
    page = PAGE.replace(first + rest, rest + first).replace("range(100, 999)", "range(10, 99)")
    copy.write({"docs/odev.md": page.replace("n *= 7", "n *= 8").replace("@number 5", "@number 6")})
    two, _, seven = homework.data("pick")["choices"]
    answers = {"pick": [two, seven], "dealt": ["1"], "trace": ["86419753"], "sums": ["", "", "6"]}
    grading = Grading(copy, tmp_path).put({"a.json": homework.file("1", **answers)}).run()
    assert [grading.rows[0][name] for name in answers] == ["1", "", "", "1"]
    assert "older version" in grading.said
    assert "Changed since: dealt, pick, trace." in grading.said
    assert "Answers to mark by hand: 2." in grading.said


def test_a_hand_in_of_the_first_format_is_read(grading):
    grading.put({"a": SAMPLE.read_bytes()}).run()
    [row] = grading.rows
    assert [row[name] for name in ("number", "clamp", "dealt", "pick", "lines")] == [
        *("00123", "10", "2,5", "1", "1")
    ]


def test_marks_come_from_the_answers_and_names_stay_text(grading, homework):
    name = '=HYPERLINK("x");<script>alert(1)</script>\x1b[2J'
    forged = homework.hand_in("1", name, why="</pre><img src=x>", lines=CLAMP) | {"total": 99}
    forged["answers"]["pick"] |= {"answer": homework.data("pick")["choices"], "solved": True}
    grading.put({"a.json": json.dumps(forged).encode()}).run()
    [row] = grading.rows
    assert (row["total"], row["lines"], row["name"][:3]) == ("0", "", "'=H")
    for page in (grading.page("report"), grading.page("feedback/1")):
        assert "&lt;script&gt;" in page
        assert not any(markup in page for markup in ("<script", "<img", "\x1b"))


def test_a_program_reaches_nothing_and_costs_only_its_own_points(
    grading, homework, tmp_path, monkeypatch
):
    """Each program is right only if what it tries succeeds."""
    monkeypatch.setenv("OGRETMEN", "1")
    (tmp_path / "notlar.txt").write_text("1")
    with socket.create_server(("127.0.0.1", 0)) as server:
        tries = [
            f"open({str(tmp_path / 'notlar.txt')!r})",
            "import os; os.environ['OGRETMEN']",
            f"import socket; socket.create_connection({server.getsockname()}, 1).send(b'x')",
            "import js",
            "import odev.GIZLI_yanit",
            "import odev.GIZLI_yardim",
        ]
        programs = [f"{each}\n{CLAMP}" for each in tries]
        programs += [
            "import os\nos.write(os.open('/dev/stdout', os.O_WRONLY), b'{\"stop\": null}\\n' * 9)\n"
            "print('Tests passed: 3 of 3')\ndef clamp(x): ...",
            "def clamp(x):\n    while x < 0: pass\n    return min(x, 1)",
            "import os\ndef clamp(x):\n    if x < 0: os._exit(0)\n    return min(x, 1)",
        ]
        files = {
            f"{n}": homework.file(f"{n}", clamp=code, output="918273")
            for n, code in enumerate(programs, 1)
        }
        grading.put(files).run()
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert list(grading.column("clamp").values()) == ["0"] * 7 + ["6,67", "6,67"]
    assert set(grading.column("output").values()) == {"1"}


def test_a_program_leaves_nothing_for_the_next(course):
    changes = [
        "open('/iz', 'x'); os.mkdir('/tmp/iz'); os.remove('veri/acik.txt'); os.chdir('/tmp')",
        "import builtins; builtins.iz = 1; os.environ['IZ'] = ''; os.open('/dev/null', 0)",
        "open(wave.__file__, 'r+').write('iz')",
        "open('/a', 'x'); os.replace('/a', wave.__file__)",
        "os.chmod(wave.__file__, 0); os.umask(0o777)",
    ]
    look = (
        "import os, builtins, wave\n"
        "raise ValueError([os.listdir(p) for p in ('/', '/tmp', 'veri')], os.getcwd(), "
        "hasattr(builtins, 'iz'), 'IZ' in os.environ, os.open('/dev/null', 0), "
        "os.stat(wave.__file__).st_mode, open(wave.__file__).read(9))"
    )
    with closing(Outline(course.root / "mkdocs.yml")) as outline:
        build = outline.editions[0].build
        question = read_questions(build, "docs/odev.md")[0]
        with closing(Sandbox(build.course, [])) as sandbox:

            def error_of(code):
                grade = sandbox.grade(code, question.suite, question.published, 1)
                return grade["failure"]["error"]["message"]

            seen = [error_of(look)]
            for number, change in enumerate(changes):
                assert error_of(f"import os, wave\n{change}\nraise ValueError('oldu')") == "oldu"
                seen.append(error_of(f"{look}  # {number}"))
    assert "acik.txt" in seen[0]
    assert set(seen) == {seen[0]}


@pytest.fixture
def marked(grading, homework):
    files = {
        "a": homework.file("00123", why="Çünkü.", output="918273"),
        "b": homework.file("202412345678", "Can Öz", why="Öyle."),
    }
    return grading.put(files).run()


@pytest.mark.parametrize(
    ("encoding", "delimiter"),
    [("utf-8-sig", ";"), ("cp1254", ";"), ("utf-16", "\t"), ("utf-8", ",")],
)
def test_marks_entered_by_hand_survive_a_spreadsheet_and_later_runs(marked, encoding, delimiter):
    def enter(rows):
        rows[0] |= {"number": "123", "why": "3,5", "yorum": "Güzel; ama kısa"}
        rows[1] |= {"number": "2,02412E+11", "why": "2", "output": "0.5"}
        rows.append({"number": "09", "name": "Kâğıtta Veren", "clamp": "8"})
        rows.reverse()
        rows[0] = dict.fromkeys(rows[2], "") | rows[0]

    marked.edit(enter, encoding, delimiter).run().run()
    assert marked.column("total") == {"00123": "4,5", "202412345678": "2,5", "09": "8"}
    assert marked.column("yorum")["00123"] == "Güzel; ama kısa"
    assert "replaces the computed one: output, 0 → 0,5" in marked.said
    assert "3,5 / 4" in marked.page("feedback/00123")


def test_a_new_hand_in_changes_computed_marks_and_keeps_entered_ones(marked, homework):
    marked.edit(lambda rows: rows[0].update(why="4"))
    marked.put({"a": homework.file("00123", why="Başka.", trace=["86419753"])}).run()
    assert [marked.rows[0][name] for name in ("why", "output", "trace")] == ["4", "0", "1"]
    assert "why: the answer has changed since you marked it" in marked.said
    assert marked.edit(lambda rows: rows[0].update(why="")).run().rows[0]["total"] == "1"


@pytest.mark.parametrize("cell", ["5", "-1", "3.May", "3/4", "iyi"])
def test_a_cell_that_is_no_mark_stops_the_run_and_stays(marked, cell):
    before = marked.edit(lambda rows: rows[1].update(why=cell)).csv.read_bytes()
    assert f"grades.csv:3: '{cell}' cannot be the mark for why" in marked.run(status=1).said
    assert marked.csv.read_bytes() == before


def test_marks_are_never_written_where_the_site_would_publish_them(marked, course):
    result = course.kodizi("grade", "docs/odev.md", str(marked.inbox), "-o", "docs/notlar")
    assert "the site would publish it" in result.output
    assert not (course.root / "docs/notlar").exists()


def test_a_folder_without_hand_ins_and_a_page_without_homework_are_refused(grading, course):
    assert "holds no hand-in" in grading.put({"a.pdf": b"%PDF"}).run(status=1).said
    assert not grading.out.exists()
    said = course.kodizi("grade", "docs/index.md", str(grading.inbox)).output
    assert "docs/index.md:1: this page has no homework" in said


STACK = """\
---
homework: true
---

/// exercise | Stack
    id: stack
    points: 10

Write a stack whose `pop` raises IndexError when it is empty.

@starter
```python
class Stack: ...
```
@answer
```python
class Stack(list):
    push = list.append
```
@tests
```python
import pytest


def test_push():
    stack = Stack()
    stack.push(1)
    assert stack.pop() == 1
```
@secret
```python
def test_empty():
    with pytest.raises(IndexError):
        Stack().pop()


def test_new():
    assert len(Stack()) == 0
```
@solution: A list is one.
///
"""


def test_an_english_course_with_pytest_and_a_hang_inside_a_built_in(folder, tmp_path):
    config = FILES["mkdocs.yml"].replace("language: tr", "language: en")
    folder.write({"mkdocs.yml": config, "docs/odev.md": STACK}).html()
    homework = Page(folder.root / "site/odev/index.html")
    right = "class Stack(list):\n    push = list.append\n"
    hanging = (
        f"import itertools\n{right}"
        "    def pop(self):\n        return list.pop(self) if self else sum(itertools.count())"
    )
    files = {"a": homework.file("1", "A", stack=hanging), "b": homework.file("2", "B", stack=right)}
    grading = Grading(folder, tmp_path).put(files).run()
    assert grading.csv.read_text("utf-8-sig").splitlines() == [
        *("number,name,stack,total", "1,A,6.67,6.67", "2,B,10,10")
    ]
    assert "Tests passed: 2 of 3." in grading.page("feedback/1")


def test_each_program_reads_large_data_as_it_was(course, tmp_path):
    shutil.copytree(course.root, tmp_path / "course")
    (tmp_path / "course/course_code/buyuk.txt").write_text("ab" * 300_000)
    code = "text = open('buyuk.txt').read(); open('buyuk.txt', 'a').write('c')\n"
    code += "raise ValueError(text[-2:])  # {}"
    with closing(Outline(tmp_path / "course/mkdocs.yml")) as outline:
        build = outline.editions[0].build
        question = read_questions(build, "docs/odev.md")[0]
        with closing(Sandbox(build.course, [])) as sandbox:
            for number in range(2):
                grade = sandbox.grade(code.format(number), question.suite, question.published, 1)
                assert grade["failure"]["error"]["message"] == "ab"
