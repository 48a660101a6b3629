"""`mkdocs serve` shows a failure, stays up, and follows the code folder."""

import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener


def test_serve_shows_an_error_and_rebuilds_when_the_code_is_fixed(folder):
    folder.write({"course_code/a.py": "import b\nprint(b.X)", "course_code/b.py": "X = 1 / 0"})
    folder.page('```python exec="on" trace="on" file="a.py"\n```')
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = f"127.0.0.1:{spare.getsockname()[1]}"

    def wait_for(text):
        deadline, page = time.monotonic() + 90, ""
        while text not in page:
            assert time.monotonic() < deadline, page
            assert server.poll() is None
            time.sleep(0.1)
            with suppress(OSError):
                page = build_opener(ProxyHandler({})).open(f"http://{address}/").read().decode()
        return page

    command = [sys.executable, "-m", "mkdocs", "serve", "-q", "-a", address]
    with subprocess.Popen(command, cwd=folder.root) as server:
        try:
            assert "docs/index.md:1: course_code/a.py:1" in wait_for("ZeroDivisionError")
            folder.write({"course_code/b.py": "X = 6 * 7007"})
            assert "ZeroDivisionError" not in wait_for("42042")
            folder.write({"course_code/b.py": "X = yok"})
            wait_for("NameError")
        finally:
            server.terminate()
