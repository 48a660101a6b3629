"""A rebuild of the light course beside 200 MB of data that has not changed."""

import random
from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.builds import warm_up
from benchmarks.course import Course
from benchmarks.generated import generate
from benchmarks.table import Row

# With their bytes: a few large files, and some hundreds of pictures. 200 MB in all.
FILES = {
    **{f"olcum{number}.csv": 20_000_000 for number in range(4)},
    "kayit.mp4": 60_000_000,
    **{f"resimler/{number}.jpg": 300_000 for number in range(200)},
}
READER = """
```python exec="on" trace="on"
with open("veri/olcum{number}.csv") as dosya:
    print(dosya.readline())
```
"""


def _course(bench: Bench, folder: str) -> Course:
    """Without a `folder` for the data, the examples read small files in its place."""
    course, chance = generate(bench.folder), random.Random(0)
    with (course.root / "docs/sayfa1.md").open("a", encoding="utf-8") as page:
        page.writelines(READER.format(number=number) for number in range(2))
    files = {f"course_code/veri/olcum{number}.csv": 100 for number in range(2)}
    files |= {f"{folder}/veri/{name}": size for name, size in FILES.items() if folder}
    for name, size in files.items():
        (path := course.root / name).parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".csv":
            rows = (f"{chance.randrange(10**6)},{chance.random():.6f}\n" for _ in range(5000))
            block = "".join(rows).encode()
            path.write_bytes((block * (size // len(block) + 1))[:size])
        else:
            path.write_bytes(chance.randbytes(size))
    course.build()
    return course


def measure(bench: Bench) -> Iterator[Row]:
    warm_up(bench)
    courses = [_course(bench, folder) for folder in ("", "course_code", "docs")]
    without, code, docs = bench.in_turns(7, *(course.rebuild for course in courses))
    for folder, times in (("course_code/", code), ("docs/", docs)):
        name = f"Rebuild beside 200 MB in `{folder}` (peer: without it)"
        yield Row(name, times, without, ratio_at_most=1.2)
