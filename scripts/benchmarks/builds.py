"""Builds of the generated course, beside Material with the stock markdown-exec plugin."""

from collections.abc import Iterator
from functools import cache

from benchmarks.bench import Bench
from benchmarks.generated import PAGES, generate
from benchmarks.table import Row


@cache
def warm_up(bench: Bench) -> None:
    """Untimed builds, after which all that either side imports has its bytecode."""
    generate(bench.folder, pages=1).build()
    generate(bench.folder, pages=1, is_traced=True).build()
    generate(bench.folder, pages=1, is_peer=True).build()


def heavy(bench: Bench) -> Iterator[Row]:
    warm_up(bench)
    ours = generate(bench.folder, is_heavy=True)
    peer = generate(bench.folder, is_heavy=True, is_peer=True)
    # The peer keeps nothing between builds, so its rebuild is its cold build.
    cold, peers, again = bench.in_turns(5, ours.build_cold, peer.build_cold, ours.rebuild)
    yield Row("Cold build, heavy", cold, peers, ratio_at_most=0.6)
    yield Row("Rebuild after a prose edit, heavy", again, peers, ratio_at_most=0.13)


def light(bench: Bench) -> Iterator[Row]:
    warm_up(bench)
    plain, peer, traced = bench.in_turns(
        5,
        generate(bench.folder).build_cold,
        generate(bench.folder, is_peer=True).build_cold,
        generate(bench.folder, is_traced=True).build_cold,
    )
    yield Row("Cold build, light", plain, peer, ratio_at_most=1.3)
    yield Row("Cold build, light, every block traced", traced, peer, ratio_at_most=3)


def ordinary(bench: Bench) -> Iterator[Row]:
    warm_up(bench)
    ours = generate(bench.folder, is_long=True, is_traced=True)
    peer = generate(bench.folder, is_long=True, is_peer=True)
    cold, peers, again = bench.in_turns(3, ours.build_cold, peer.build_cold, ours.rebuild)
    yield Row("Cold build, 120 traces of 10,000 steps", cold, peers, ratio_at_most=8)
    yield Row("Rebuild after a prose edit, those traces", again, peers, ratio_at_most=1)
    yield Row("Their site, Python included", [ours.megabytes("site")], unit="MB", at_most=40)
    yield Row("Their cache", [ours.megabytes(".cache")], unit="MB", at_most=40)


def scale(bench: Bench) -> Iterator[Row]:
    warm_up(bench)
    large, small = generate(bench.folder, pages=10 * PAGES), generate(bench.folder)
    ten, one = bench.in_turns(2, large.build_cold, small.build_cold)
    yield Row("Ten times the light course (peer: the course once)", ten, one, ratio_at_most=11)
    yield Row("Its peak memory", [large.peak_megabytes()], unit="MB", at_most=1000)
