"""Runs the command on Linux or under Wine, in the same folders."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PREFIX = ROOT / "target" / "wine"
DRIVE = PREFIX / "drive_c"
HOLD = PREFIX / "hold.exe"
TIMEOUT = 120
ENVIRONMENT = {
    **os.environ,
    # Wine reads the names of files in the locale's encoding.
    "LC_ALL": "C.UTF-8",
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Otherwise Wine offers to download Mono and Gecko, and adds menu entries.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    # No line is wrapped, whatever the length of its paths.
    "COLUMNS": "1000",
}


@dataclass(frozen=True)
class Result:
    status: int
    out: str
    err: str


@dataclass(frozen=True)
class System:
    command: Path
    is_windows: bool

    def path(self, text: str) -> str:
        """Spells for this system text whose paths have `/`, and start with `C:` if absolute."""
        return text.replace("/", "\\") if self.is_windows else text.replace("C:", str(DRIVE))

    def uri(self, file: Path) -> str:
        """As VS Code spells it."""
        if self.is_windows:
            return "file:///c%3A/" + quote(str(file.relative_to(DRIVE)))
        return file.as_uri()

    def file(self, uri: str) -> Path:
        """The file that a reader on this system opens for a `file` URI."""
        path = unquote(uri.removeprefix("file://"))
        if self.is_windows and path[:4].lower() == "/c:/":
            return DRIVE / path[4:]
        return Path(path)

    def start(self, folder: Path, *arguments: str) -> subprocess.Popen[bytes]:
        words = [*(["wine"] if self.is_windows else []), str(self.command), *arguments]
        pipe = subprocess.PIPE
        return subprocess.Popen(
            words, cwd=folder, env=ENVIRONMENT, stdin=pipe, stdout=pipe, stderr=pipe
        )

    def run(self, folder: Path, *arguments: str, stdin: bytes = b"") -> Result:
        with self.start(folder, *arguments) as process, deadline(process):
            out, err = process.communicate(stdin)
        # A diff has the bytes of a script's own code page.
        return Result(status_of(process), out.decode(errors="surrogateescape"), err.decode())


class StatusLost(AssertionError):
    """Now and then, Wine kills a process with threads that has ended but is slow to go."""


def status_of(process: subprocess.Popen[bytes]) -> int:
    if process.wait() == -signal.SIGKILL:
        raise StatusLost
    return process.returncode


@contextlib.contextmanager
def deadline(process: subprocess.Popen[bytes]) -> Iterator[None]:
    timer = threading.Timer(TIMEOUT, process.terminate)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        process.kill()


class Client:
    """An editor's side of the Language Server Protocol."""

    def __init__(self, server: subprocess.Popen[bytes]) -> None:
        assert server.stdin and server.stdout
        self.to_server, self.from_server = server.stdin, server.stdout

    def notify(self, method: str, params: object, **fields: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
        self.to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.to_server.flush()

    def request(self, method: str, params: object) -> Any:
        self.notify(method, params, id=method)
        while (message := self.receive()).get("id") != method:
            pass
        assert "error" not in message, message
        return message["result"]

    def diagnostics(self, uri: str) -> Any:
        """Waits for those of a document, which must be named just as the editor names it."""
        while True:
            message = self.receive()
            is_report = message.get("method") == "textDocument/publishDiagnostics"
            if is_report and message["params"]["uri"] == uri:
                return message["params"]["diagnostics"]

    def diagnostics_of_file(self, system: System, file: Path) -> Any:
        """Waits for those of a file that is not open, which the server may spell in any way."""
        while system.file((params := self.receive().get("params", {})).get("uri", "")) != file:
            pass
        return params["diagnostics"]

    def receive(self) -> Any:
        header = self.from_server.readline()
        assert header.startswith(b"Content-Length: "), f"the server sent {header!r}"
        assert self.from_server.readline() == b"\r\n"
        return json.loads(self.from_server.read(int(header.split()[1])))


@contextlib.contextmanager
def wine() -> Iterator[None]:
    """Prepares a Windows of its own under target/, and keeps it running for speed."""

    def call(*words: str | Path, check: bool = True) -> None:
        # Wine's services outlive the call, and would hold a pipe open.
        quiet = subprocess.DEVNULL
        subprocess.run(words, env=ENVIRONMENT, stdin=quiet, stdout=quiet, stderr=quiet, check=check)

    if not shutil.which("wine"):
        sys.exit("error: Wine is needed; on Debian, install wine and wine64")
    path = f"{ROOT / 'target/packaging/conda/bin'}:{os.environ['PATH']}"
    gcc = shutil.which("x86_64-w64-mingw32-gcc", path=path)
    if gcc is None:
        sys.exit("error: MinGW is needed; `packaging/build windows` installs it")
    PREFIX.mkdir(parents=True, exist_ok=True)
    call("wineserver", "--persistent=60", check=False)
    try:
        call("wine", "wineboot", "--init")
        library = DRIVE / "windows/system32/bcryptprimitives.dll"
        if not library.exists():
            call(gcc, "-shared", "-o", library, HERE / "bcryptprimitives.c", "-ladvapi32")
        call(gcc, "-municode", "-o", HOLD, HERE / "hold.c")
        yield
    finally:
        call("wineserver", "--kill", check=False)
