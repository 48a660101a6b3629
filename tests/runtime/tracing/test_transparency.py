"""Traced or not, a program prints what `python file.py` prints."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stdout
from copy import deepcopy
from textwrap import dedent, indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.replay import output, replay

PROGRAMS = {
    "finalizers at exit": """
        class A:
            def __init__(self, ad): self.ad = ad
            def __del__(self): print("silindi", self.ad, A.__name__, len(c))
        a, b, c = A(1), A(2), [A(3)]
    """,
    "finalizers behind typing's cache": """
        import typing
        class A:
            def __del__(self): print("silindi")
        x: typing.Optional[A] = A()
    """,
    "finalizers in functions": """
        class A:
            def __del__(self): print("silindi")
        def f():
            a = [A()]
            a = None
            print("ara")
            b = A(); b = None; print("aynı satır")
            c = A()
            c = None; print("sonra")
            d = {1: A()}
            return 1
        print(f(), len([A()]))
    """,
    "a finalizer that is assigned": """
        class A:
            __del__ = lambda self: print("silindi")
        a = A()
        a.own = a
    """,
    "a generator that is open at exit": """
        def g():
            try:
                yield 1
            finally:
                print("kapandı")
        u = g()
        next(u)
    """,
    "weak references": """
        import weakref
        class A: pass
        def f():
            a = A()
            r = weakref.ref(a)
            print(weakref.getweakrefcount(a))
            del a
            print(r())
        f()
    """,
    "reference counts": """
        import sys
        def f():
            a = []
            b = a
            print(sys.getrefcount(a))
        f()
        x = [1]
        print(sys.getrefcount(x))
    """,
    "the main module's names": """
        print(dir())
    """,
    "locals": """
        def f():
            a = 1
            before = locals()
            b = 2
            print(sorted(before))
        f()
    """,
    "atexit and threads": """
        import atexit, threading, time
        atexit.register(print, "en son")
        threading.Thread(target=lambda: (time.sleep(0.05), print("iş parçacığı"))).start()
        print("ana")
    """,
    "recursion limit": """
        import sys
        def derin(n):
            try:
                return derin(n + 1)
            except RecursionError:
                return n
        print(sys.getrecursionlimit(), derin(0))
        sys.setrecursionlimit(3000)
        print(derin(0))
    """,
    "dataclasses, match and pickle": """
        import dataclasses, pickle, inspect
        @dataclasses.dataclass
        class N:
            x: int
        match pickle.loads(pickle.dumps(N(1))):
            case N(x=0): print("sıfır")
            case N(x) if x > 0: print(N, x)
        def f(): return 1
        print(inspect.getsource(f), __name__, __doc__, __package__, __spec__)
    """,
    "generators": """
        def g():
            try:
                x = yield 1
                yield from (x, 3)
            finally:
                print("kapandı")
        u = g()
        print(next(u), u.send(2))
        del u
        print(list(g()))
    """,
    "asyncio": """
        import asyncio
        async def say(n):
            for i in range(n):
                yield i
                await asyncio.sleep(0)
        async def ana():
            async with asyncio.TaskGroup() as group:
                group.create_task(asyncio.sleep(0.01))
                print([i async for i in say(2)])
        asyncio.run(ana())
    """,
    "real streams": """
        import io, logging, os, subprocess, sys
        logging.basicConfig(stream=sys.stdout, level="INFO")
        logging.info("kayıt")
        os.write(1, b"fd\\n")
        subprocess.run([sys.executable, "-c", "print('alt')"])
        sys.stdout.buffer.write("ğ\\n".encode())
        sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
        print("sarılı", sys.stdout.isatty())
    """,
    "doctest and unittest": """
        import doctest, unittest
        def f():
            '''
            >>> f()
            1
            '''
            return 1
        class T(unittest.TestCase):
            def test(self): print("denendi")
        print(doctest.testmod())
        unittest.main()
    """,
    "replaced builtins": """
        import builtins, json, sys
        json.dumps = None
        builtins.len = builtins.repr = builtins.type = builtins.list = lambda *a: 0
        x = [1, 2]
        sys.stdout.write(str(len(x)))
    """,
    "a flood beside other output": """
        import sys
        for n in range(900):
            print(n, end=" ğ" if n % 3 else "\\n")
            if n % 70 == 0:
                sys.stdout.buffer.write(b"<raw>")
        print("son", end="")
    """,
    "a flood beside a descriptor": """
        import os
        for n in range(900):
            print(n)
            if n % 70 == 0:
                os.write(1, b"<fd>")
    """,
    "replaced streams": """
        import contextlib, io, sys
        sys.stdin = io.StringIO("a\\n")
        with contextlib.redirect_stdout(io.StringIO()) as gizli:
            print(input("?"))
        print(repr(gizli.getvalue()))
        exit()
    """,
    "its own tracer": """
        import sys
        def f(): return 1
        sys.settrace(lambda frame, event, _: print(event))
        f()
        sys.settrace(None)
        print("bitti")
    """,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_prints_what_plain_python_prints(run, tmp_path, name):
    source = dedent(PROGRAMS[name]).strip()
    (tmp_path / "main.py").write_text(source, "utf-8")
    plain = subprocess.run(
        [sys.executable, "-u", "-X", "utf8", "main.py"],
        cwd=tmp_path,
        capture_output=True,
        check=True,
    )
    expected = plain.stdout.decode().replace(os.linesep, "\n")
    for trace in (False, True):
        result = run(source, trace=trace)
        assert (output(result), result["error"], result["stop"]) == (expected, None, None)


NUMBERS, LISTS = st.sampled_from(["a", "b"]), st.sampled_from(["xs", "ys", "d['k']"])
EXPRESSIONS = st.one_of(
    st.integers(-3, 9).map(str),
    NUMBERS,
    st.builds("({} + {}) % 97".format, NUMBERS, NUMBERS),
    st.builds("len({})".format, LISTS),
    st.builds("sum(1 for v in {} if v)".format, LISTS),
)
SIMPLE = st.one_of(
    st.builds("{} = {}".format, NUMBERS, EXPRESSIONS),
    st.builds("{} = {}".format, LISTS, LISTS),
    st.builds("{} = [v for v in {} if v != 1][-5:]".format, LISTS, LISTS),
    st.builds("{}[:] = [*{}[-5:], {}]".format, LISTS, LISTS, EXPRESSIONS),
    st.builds("d[{} % 3] = ({}, [{}], {{'x'}})".format, NUMBERS, EXPRESSIONS, EXPRESSIONS),
    st.builds("print({}, {})".format, EXPRESSIONS, LISTS),
)


def blocks(statements):
    return st.lists(statements, min_size=1, max_size=3).map(lambda s: indent("\n".join(s), "    "))


def compound(statements):
    body = blocks(statements)
    return st.one_of(
        st.builds("if {} % 2:\n{}\nelse:\n{}".format, NUMBERS, body, body),
        st.builds("for {} in range(3):\n{}".format, NUMBERS, body),
        st.builds("for {} in give({}):\n{}".format, NUMBERS, EXPRESSIONS, body),
        st.builds("try:\n{}\n    a = 6 // b\nexcept ZeroDivisionError:\n{}".format, body, body),
    )


STATEMENTS = st.recursive(SIMPLE, compound, max_leaves=6)
CALL = st.builds("{} = f({}, 2, {}, {}, d)".format, NUMBERS, EXPRESSIONS, LISTS, LISTS)
PROGRAM = st.builds(
    "def give(n):\n    yield n\n    yield n + 1\n"
    "def f(a, b, xs, ys, d):\n{}\n    return a\n"
    "a, b, xs, ys, d = 1, 0, [], [2], {{'k': []}}\n{}".format,
    blocks(STATEMENTS),
    st.lists(st.one_of(CALL, STATEMENTS), min_size=2, max_size=5).map("\n".join),
)
NAMES = ("a", "b", "xs", "ys", "d", "n")


def plain_run(source):
    """The output, and a deep copy of each frame's variables after each line that it runs."""
    snapshots, running = [], {}

    def take(frame, event, _):
        if frame.f_code.co_filename != "plain" or frame.f_code.co_name in (
            "<genexpr>",
            "<listcomp>",
        ):
            return None
        if event == "line" and running.get(frame) == frame.f_lineno:
            return take  # an inlined comprehension goes round
        line = running.pop(frame, None) if event != "call" else None
        is_generator = frame.f_code.co_name == "give"
        if line and not is_generator:
            scope = frame.f_globals if frame.f_code.co_name == "<module>" else frame.f_locals
            snapshots.append((line, deepcopy({n: scope[n] for n in NAMES if n in scope})))
        if event == "line":
            running[frame] = frame.f_lineno
        return take

    def on_event(frame, event, argument):
        if event == "exception" and argument[0] is StopIteration:
            return on_event
        return take(frame, event, argument) and on_event

    previous = sys.gettrace()
    with redirect_stdout(io.StringIO()) as printed:
        exec(source, {})
    with redirect_stdout(io.StringIO()):
        sys.settrace(on_event)
        try:
            exec(compile(source, "plain", "exec"), {})
        finally:
            sys.settrace(previous)
    return printed.getvalue(), snapshots


@settings(derandomize=True, max_examples=80, deadline=None)
@given(source=PROGRAM)
def test_generated_programs_run_alike_and_each_step_holds_the_true_variables(run, source):
    printed, snapshots = plain_run(source)
    result = run(source)
    assert output(result) == output(run(source, trace=False)) == printed
    assert [
        (state.step["line"], {n: v for n, v in state.values().items() if n in NAMES})
        for state in replay(result)
        if state.step["event"] in ("line", "return", "exception") and state.frames[-1][0] != "give"
    ] == snapshots
