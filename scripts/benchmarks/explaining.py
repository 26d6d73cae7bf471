"""How fast wrong rules are explained and rule sets are linted."""
import json
import statistics
import subprocess
import time
from pathlib import Path

from measure import ROOT, SHARED, SUREFOLD, heading, row, run

CASES = [ROOT / "tests" / "cases" / f"{name}.rules"
         for name in ("origins", "miscompiles", "miscompiles_llvm")]


def seconds_to_answer(repl: "subprocess.Popen[str]", line: str) -> tuple[float, str]:
    """Each JSON answer ends with a brace alone on its line."""
    assert repl.stdin and repl.stdout
    start = time.perf_counter()
    print(line, file=repl.stdin, flush=True)
    answer = "".join(iter(repl.stdout.readline, "}\n")) + "}"
    return time.perf_counter() - start, answer


def repairs(_: Path) -> None:
    heading("The REPL, on the wrong rules of tests/cases")
    verdicts, fixes, repaired = [], [], 0
    for path in CASES:
        report = run([SUREFOLD, "check", path, "--only=refuted_*", "--format=json"], statuses=(1,))
        with subprocess.Popen([SUREFOLD, "repl", path, "--format=json"], text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as repl:
            for rule in json.loads(report.out)["rules"]:
                verdicts.append(seconds_to_answer(repl, f":rule {rule['name']}")[0])
                seconds, answer = seconds_to_answer(repl, ":fix")
                fixes.append(seconds)
                repaired += bool(json.loads(answer)["rules"][0]["repairs"])
    for what, times in (("a verdict, traced", verdicts), ("repairs", fixes)):
        row(what, f"{statistics.median(times) * 1000:.0f} ms at the median, "
                  f"{max(times) * 1000:.0f} ms at most")
    row("repaired", f"{repaired} of {len(fixes)}")


def linting(_: Path) -> None:
    heading("Lint")
    table = SHARED / "corpus" / "mesa" / "nir_rules.json"
    result = run([SUREFOLD, "lint", table, "--format=json"], statuses=(0, 1))
    row("Mesa", f"{result.cpu:.1f} CPU s, {len(json.loads(result.out)['findings'])} findings")
