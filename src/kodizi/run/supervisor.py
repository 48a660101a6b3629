"""A process that takes jobs on its standard input, and runs each in a child within the limits.

It has the runtime imported and nothing else done, so where `fork` exists a clean interpreter costs
a few milliseconds. Every module that it imports makes each fork dearer. It ends, with all that it
started, when its input closes: so it does however the build ends.
"""

import gc
import json
import os
import signal
import sys
import tempfile
from binascii import b2a_base64
from contextlib import suppress
from pathlib import Path

from kodizi.run.attempts import Attempts, Outcome
from kodizi.run.cache import Cache
from kodizi.run.dependencies.log import UNREPEATABLE, UNSEEN_CODE, code_of
from kodizi.run.entries import Entries, Entry, Noted, changed_meanwhile
from kodizi.run.installation import PACKAGES, Folders
from kodizi.run.isolation.private_copy import SITE, remove
from kodizi.run.scrub import may_need_scrubbing, scrub_addresses, scrub_paths
from kodizi.run.traces import pack_into, serialised
from kodizi.run.variables import example_variables
from kodizi.runtime.protocol import Job, Result

HOME_VARIABLES = {"HOME", "USERPROFILE"}


class Supervisor:
    def __init__(self, folder: Path, root: Path, docs_dir: str, cache: Cache) -> None:
        self._root, self._docs_dir, self._cache = root, docs_dir, cache
        self._variables = example_variables()
        self._attempts = Attempts(folder, root)

    def run(self, job: Job, key: str) -> Entry:
        outcome = self._attempts.run(job)
        kinds = {use for use, _, _ in outcome.uses}
        noted = self._in_the_real_course(outcome)
        written = outcome.copy.written(self._docs_dir) if outcome.copy else {}
        entries = Entries(self._root, self._variables, self._cache)
        entry: Entry = {
            "results": self._results(job, outcome, UNSEEN_CODE in kinds),
            "written": {name: b2a_base64(data).decode() for name, data in written.items()},
            "inputs": entries.describe([each for each in noted if each[1] not in PACKAGES]),
            "installed": None,
        }
        if outcome.is_complete and UNREPEATABLE not in kinds:
            installed = entries.describe([each for each in noted if each[1] in PACKAGES])
            if not changed_meanwhile(noted, outcome.started):
                entries.store(key, entry, installed)
        return entry

    def _in_the_real_course(self, outcome: Outcome) -> list[Noted]:
        noted: list[Noted] = []
        for use, name, existed in outcome.uses:
            if outcome.copy and name in Folders(outcome.copy.root / SITE):
                continue  # it always starts empty
            if outcome.copy and name in Folders(outcome.copy.root.parent):
                name = str(
                    self._root.parent.joinpath(
                        *Path(name).parts[len(outcome.copy.root.parts) - 1 :]
                    )
                )
            if use not in (UNREPEATABLE, UNSEEN_CODE):
                noted.append((use, name, existed))
        return noted

    def _results(self, job: Job, outcome: Outcome, has_unseen_code: bool) -> list[Result]:
        """Scrubbed, and with their long traces packed."""
        paths = {str(self._root): "", str(self._attempts.scratch): ""}
        if outcome.copy:
            paths |= {str(outcome.copy.root): "", str(outcome.copy.root.parent): ""}
        results, traces = outcome.results, outcome.traces
        if any(may_need_scrubbing(text, paths) for text in (serialised(results), *traces)):
            asked_for_home = has_unseen_code or any(
                use == "variables" or name in HOME_VARIABLES for use, name, _ in outcome.uses
            )
            whole = [results, [json.loads(trace or b"null") for trace in traces]]
            whole = scrub_addresses(whole, outcome.addresses, has_unseen_code)
            code = "\n".join(map(code_of, job["cells"]))
            results, opened = scrub_paths(whole, paths, code, asked_for_home)
            traces = list(map(serialised, opened))
        for result, trace in zip(results, traces, strict=True):
            pack_into(result, trace)
        return results


def _close_input(*_: object) -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)


def main(root: str, docs_dir: str, cache: str) -> None:
    signal.signal(signal.SIGTERM, _close_input)  # an exception could come at any line
    temporary = Path(tempfile.gettempdir()).resolve()
    if temporary.is_relative_to(root):  # where no run may write
        temporary = Path(root).parent
    folder = Path(tempfile.mkdtemp(prefix="kodizi-", dir=temporary))
    try:
        supervisor = Supervisor(folder, Path(root), docs_dir, Cache(Path(cache)))
        gc.freeze()
        while (line := sys.stdin.buffer.readline()).endswith(b"\n"):
            reply = memoryview(json.dumps(supervisor.run(*json.loads(line))).encode() + b"\n")
            try:
                while reply:
                    reply = reply[os.write(1, reply) :]
            except OSError:  # the build has gone
                return
    finally:
        with suppress(OSError):
            remove(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
    os._exit(0)  # the build waits, and nothing is left to tidy
