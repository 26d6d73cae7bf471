"""Running programs, and printing what they took."""
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
SUREFOLD = BUILD / "surefold"
SHARED = ROOT.parent / "shared"

Command = Sequence[str | Path]


@dataclass
class Run:
    cpu: float
    wall: float
    megabytes: float
    out: str
    err: str


def run(command: Command, stdin: str = "", statuses: Sequence[int] = (0,)) -> Run:
    """Times a program from start to exit, and fails on any other exit status than those given."""
    with (tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as out,
          tempfile.TemporaryFile("w+") as err, tempfile.NamedTemporaryFile("r") as peak):
        given.write(stdin)
        given.seek(0)
        start = time.perf_counter()
        # A child's peak memory starts at its parent's, so the parent is the small GNU time.
        measured: Command = ["time", "--quiet", "--format=%M", "--output", peak.name, *command]
        process = subprocess.Popen(measured, stdin=given, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        result = Run(usage.ru_utime + usage.ru_stime, wall, int(peak.read()) / 1024, out.read(),
                     err.read())
    if process.returncode not in statuses:
        raise RuntimeError(f"{command} ended with {process.returncode}:\n{result.err[-2000:]}")
    return result


def median_run(command: Command, statuses: Sequence[int] = (0,), repeats: int = 3) -> Run:
    runs = [run(command, statuses=statuses) for _ in range(repeats)]
    middle = statistics.median_low(each.cpu for each in runs)
    return next(each for each in runs if each.cpu == middle)


def peer(name: str) -> str | None:
    found = shutil.which(name)
    if found is None:
        row(name, "not on PATH")
    return found


def version(program: str) -> str:
    return run([program, "--version"]).out.strip().splitlines()[0]


def heading(title: str) -> None:
    print(f"\n{title}", flush=True)


def row(what: str, figure: str) -> None:
    print(f"  {what:<44} {figure}", flush=True)
