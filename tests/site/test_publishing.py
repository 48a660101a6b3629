"""A site holds only what its author meant to publish."""

import io
import subprocess
import zipfile

import pytest

from support.folder import CONFIG, block, exercise

TRACE = block("print(1)", 'trace="on"')
SEARCHED = CONFIG.replace("[kodizi]\n", "[search, kodizi]\n")


def contents(folder):
    """Every name and byte of the site, archives unpacked, but for kodizi's and Material's own."""
    found = []
    for path in (folder.root / "site").rglob("*"):
        name = path.relative_to(folder.root / "site").as_posix()
        if path.is_file() and (not name.startswith("assets/") or "kodizi-course" in name):
            found += [name.encode(), path.read_bytes()]
            if path.suffix == ".zip":
                archive = zipfile.ZipFile(io.BytesIO(found[-1]))
                found += [each.encode() + b" " + archive.read(each) for each in archive.namelist()]
    return b"\n".join(found).decode(errors="replace")


def build(folder, host="mkdocs", *options):
    built = folder.command(host, "build", *options)
    assert built.returncode == 0, built.stdout
    return built.stdout


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
@pytest.mark.parametrize("setting", ["draft_docs", "exclude_docs"])
def test_nothing_of_a_draft_is_published(folder, host, setting):
    draft = (
        "# GIZLI sınav\n\n![şekil](resim/GIZLI.png) ![ortak](resim/ortak.png)\n\n"
        + exercise("GIZLI-1", "GIZLI soru")
        + block("yanit = 'GIZLI'", 'session="s"')
        + block("", 'trace="on" file="sinav/final.py"')
    )
    program = (
        'import ortak\nfrom . import anahtar\nopen(f"soru{1}.csv")\nopen("../veri/n.csv")\nif ('
    )
    folder.write(
        {
            "mkdocs.yml": f"{SEARCHED}{setting}: a-sinav.md",
            "docs/a-sinav.md": draft,
            "docs/index.md": "/// progress\n///\n\n![o](resim/ortak.png)\n\n"
            + block("import ortak\nveri = {'veri': 1}", 'trace="on"'),
            "docs/b.md": block("print('gördüğü', globals().get('yanit'))", 'session="s"'),
            "docs/resim/GIZLI.png": "",
            "docs/resim/ortak.png": "ORTAK resim",
            "course_code/sinav/final.py": f"{program}  # GIZLI",
            "course_code/sinav/anahtar.py": "GIZLI = 1",
            "course_code/sinav/soru1.csv": "GIZLI",
            "course_code/veri/n.csv": "GIZLI",
            "course_code/ortak.py": "ORTAK = 1",
            "course_code/serbest.py": "SERBEST = 1",
        }
    )
    build(folder, host)
    site = contents(folder)
    assert "GIZLI" not in site
    assert [each in site for each in ("gördüğü None", "ORTAK = 1", "ORTAK resim", "SERBEST")] == [
        True
    ] * 4


def test_a_drafts_files_are_found_however_it_is_written(folder):
    def shows(name):
        return "# Sınav\n\n" + block("", f'trace="on" file="{name}.py"')

    images = (
        "![a](r/bir iki.png) <img src=r/uc.png> ![b](\nr/dort.png) ![](r/a.png) ![](<r/b c.png>)"
    )
    joins = "import os\nprint(open(os.path.join('veri', '{}.csv')).read())"
    private = [f"course_code/{name}.py" for name in ("a", "b", "c", "d", "cozum")]
    private += ["docs/r/bir iki.png", "docs/r/uc.png", "docs/r/dort.png", "course_code/veri/f.csv"]
    kept = ["docs/r/a.png", "docs/r/b c.png", "course_code/veri/p.csv", "course_code/stack/u.py"]
    folder.configure("draft_docs: t/").write(dict.fromkeys(private, "GIZLI = 1"))
    folder.write(dict.fromkeys(kept, "ACIK = 1")).write(
        {
            "docs/t/a.md": shows("a").encode("cp1254"),
            "docs/t/b.md": shows("b").encode("utf-16"),
            "docs/t/c.md": "---\nslides: hayır\n---\n" + shows("c"),
            "docs/.eski/d.md": shows("d"),
            "docs/t/e.md": images.replace("r/", "../r/")
            + f'\n\nWhat is a "stack"?\n\n{shows("cozum")}{block(joins.format("f"))}',
            "docs/p.md": 'Do not import cozum yet. <img src="../r/a.png"> ![x](r/b c.png)\n\n'
            + block(joins.format("p"), 'trace="on"'),
        }
    )
    folder.html()
    assert "GIZLI" not in contents(folder)
    assert [name for name in kept if name.removeprefix("docs/") not in contents(folder)] == []


def test_a_stylesheet_that_is_private_is_named(folder):
    folder.configure("extra_css: [s.css]").write({".gitignore": "*.css", "docs/s.css": ""})
    assert folder.problems()[0].startswith("mkdocs.yml:5: extra_css needs docs/s.css")


def test_a_file_that_a_published_example_finds_by_itself_stays(folder):
    folder.configure("draft_docs: a.md").write(
        {
            "docs/a.md": block("open('veri.txt')"),
            "docs/index.md": block("print(open('ve' + 'ri' + '.' + 'txt').read())", 'trace="on"'),
            "course_code/veri.txt": "",
        }
    )
    build(folder)
    assert "course_code/veri.txt" in contents(folder)


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
def test_ignored_files_backups_environments_and_links_are_left_out(folder, tmp_path, host):
    subprocess.run(["git", "init", "-q"], cwd=folder.root, check=True)
    private = [".env", "docs/notlar.csv", "docs/index.md~", "docs/ozel/a.md", "docs/~$ders.docx"]
    private += [f"course_code/{name}" for name in ("notlar.csv", "a.py~", "a.py.orig", "#a.py#")]
    private += [
        f"course_code/{name}" for name in ("ortam/pyvenv.cfg", "ortam/lib/x.py", "yerel.txt")
    ]
    private += ["course_code/alt/b.log", "course_code/ÖĞRENCİ.BAK"]
    folder.write(dict.fromkeys(private, "GIZLI")).write(
        {
            "mkdocs.yml": SEARCHED,
            ".gitignore": "\ufeff.env\r\nnotlar.csv\r\nozel/\r\n",
            ".git/info/exclude": "yerel.txt",
            "course_code/alt/.gitignore": "*.log\n!acik.log",
            "course_code/alt/acik.log": "ACIK",
            "docs/index.md": TRACE,
        }
    )
    (tmp_path / "dis").mkdir()
    (tmp_path / "dis/parola.txt").write_text("GIZLI")
    links = {"course_code/ayar.txt": "../.env", "course_code/n.txt": "notlar.csv"}
    links |= {"course_code/dis": tmp_path / "dis", "docs/dis": tmp_path / "dis"}
    links |= {"docs/p.txt": tmp_path / "dis/parola.txt", "course_code/dongu": "."}
    for name, target in links.items():
        (folder.root / name).symlink_to(target)
    if host == "zensical":  # it cannot be kept from making a page
        refused = folder.command(host, "build")
        assert refused.returncode == 1 and "docs/ozel/a.md:1: Zensical would" in refused.stdout
        folder.write({"mkdocs.yml": SEARCHED + "exclude_docs: ozel/"})
    assert "Publishing 1 file (4 bytes) of code and data" in build(folder, host)
    assert "GIZLI" not in contents(folder) and "ACIK" in contents(folder)
    listed, left_out = folder.kodizi("files").output.split("Left out:")
    assert listed.count("course_code/") == 1 and "4 bytes  course_code/alt/acik.log" in listed
    assert "course_code/notlar.csv: ignored by git" in left_out
    assert "course_code/ortam/: in an environment" in left_out


def test_a_course_in_an_ignored_folder_is_published_whole(folder):
    subprocess.run(["git", "init", "-q"], cwd=folder.root.parent, check=True)
    folder.write({"../.gitignore": "*", "course_code/a.txt": "ACIK"}).page(TRACE).html()
    assert "ACIK" in contents(folder)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (block("print(open('n.csv').read())", 'trace="on"'), "course_code/n.csv"),
        (block("import gizli", 'trace="on"'), "course_code/gizli.py"),
        (block("", 'source="above" file="gizli.py"'), "course_code/gizli.py"),
        ("[notlar](n.csv)", "docs/n.csv"),
        ('<iframe src="n.csv"></iframe>', "docs/n.csv"),
    ],
)
def test_what_needs_a_private_file_names_it_and_the_setting(folder, text, name):
    folder.write({".gitignore": "*.csv\ngizli.py", name: "x = 'ARTIK ACIK'"}).page(text)
    problem = folder.problems()[0]
    assert problem.startswith("docs/index.md:1: ") and f"needs {name}" in problem
    assert "ignored by git" in problem and "extra.kodizi.publish" in problem
    folder.configure(f"extra: {{kodizi: {{publish: [{name}]}}}}").html()
    assert "ARTIK ACIK" in contents(folder)


def test_a_private_file_may_be_summed_up_or_written_over(folder):
    mean = block("print('toplam', sum(map(int, open('course_code/n.csv'))))")
    writes = block("open('sonuc.csv', 'w').write('a')\nopen('sonuc.csv').read()", 'trace="on"')
    folder.write(
        {".gitignore": "*.csv", "course_code/n.csv": "12345\n1", "course_code/sonuc.csv": ""}
    )
    assert "toplam 12346" in folder.page(mean + writes).html()
    assert "12345" not in contents(folder)


def test_a_deleted_file_is_gone_from_a_dirty_build(folder):
    names = ["course_code/notlar.csv", "docs/notlar.csv", "docs/eski.md"]
    build(folder.write(dict.fromkeys(names, "GIZLI")).page(TRACE))
    assert contents(folder).count("GIZLI") >= 3
    for name in names:
        (folder.root / name).unlink()
    build(folder, "mkdocs", "--dirty")
    assert "GIZLI" not in contents(folder) and "notlar.csv" not in contents(folder)
