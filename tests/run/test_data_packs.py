"""Data travels in packs, which are kept between builds."""

import io
import json
import random
import time
import zipfile
from pathlib import Path

import pytest

from kodizi.course.settings import load_course
from kodizi.run.code_archive import INDEX, code_archive
from kodizi.run.data_packs import DataPacks
from support.folder import block


@pytest.fixture
def packed(folder):
    data = random.Random(0)
    folder.write({f"course_code/d/{n}": data.randbytes(data.randrange(30_000)) for n in range(200)})
    folder.write({"course_code/m.py": "#" * 50_000, "course_code/big.csv": "1,2\n" * 200_000})
    course = load_course(folder.root / "mkdocs.yml")

    def packed():
        paths = [path for path in course.code_dir.rglob("*") if path.is_file()]
        archive = code_archive(course, paths, DataPacks(course), str)
        return zipfile.ZipFile(io.BytesIO(archive))

    return packed


def packs_of(archive):
    return {Path(pack["url"]): pack["files"] for pack in json.loads(archive.read(INDEX))}


def assert_whole(archive, folder):
    found = [(name, archive.read(name)) for name in archive.namelist() if name != INDEX]
    for path, sizes in packs_of(archive).items():
        with zipfile.ZipFile(path) as pack:
            assert sizes == {each.filename: each.file_size for each in pack.infolist()}
            found += [(name, pack.read(name)) for name in sizes]
    files = [path for path in (folder.root / "course_code").rglob("*") if path.is_file()]
    expected = [(path.relative_to(folder.root).as_posix(), path.read_bytes()) for path in files]
    assert sorted(found) == sorted([("course_code/", b""), *expected])


def test_each_file_is_in_one_place_and_a_change_renews_one_pack(packed, folder):
    before = packed()
    assert "course_code/m.py" in before.namelist()
    assert {"course_code/big.csv": 800_000} in packs_of(before).values()
    assert_whole(before, folder)
    folder.write({"course_code/big.csv": "3,4\n" * 200_000})
    after = packed()
    assert_whole(after, folder)
    (gone,) = packs_of(before).keys() - packs_of(after).keys()
    assert not gone.exists()


def test_a_damaged_or_missing_pack_is_made_again(packed, folder):
    first, second, *_ = packs_of(packed())
    first.write_bytes(first.read_bytes()[:60] + b"damage" + first.read_bytes()[60:])
    second.unlink()
    assert_whole(packed(), folder)


def test_unchanged_data_is_not_read_again(packed, monkeypatch):
    later = time.time_ns() + 10**10
    monkeypatch.setattr(time, "time_ns", lambda: later)  # a file that was just written is reread
    before, read, read_bytes = packs_of(packed()), [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path.name) or read_bytes(path))
    assert packs_of(packed()) == before
    assert not {Path(name).name for files in before.values() for name in files} & set(read)


def test_the_parity_check_reads_them(folder):
    folder.write({"course_code/big.csv": "1,2\n" * 200_000})
    folder.page(block("print(len(open('big.csv').read()))", 'trace="on"'))
    assert folder.kodizi("check").output == "1 passed, 0 failed\n"
