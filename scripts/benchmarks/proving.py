"""How fast rules are proved."""
import csv
import json
import tarfile
from pathlib import Path

from measure import SHARED, SUREFOLD, Run, heading, median_run, peer, row, run, version

MESA = SHARED / "corpus" / "mesa"
ANY_VERDICT = (0, 1, 3)
SOLVER_CAP_MS = 5000
SOLVER_OPTIONS = {
    "bitwuzla": [f"--time-limit-per={SOLVER_CAP_MS}"],
    "z3": [f"-t:{SOLVER_CAP_MS}"],
}


def check(what: str, *arguments: str | Path) -> Run:
    result = median_run([SUREFOLD, "check", *arguments, "--format", "json"], ANY_VERDICT)
    summary = json.loads(result.out)["summary"]
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in summary.items() if count)
    row(what, f"{result.cpu:.3f} CPU s, {result.wall:.3f} s, {result.megabytes:.0f} MB: {verdicts}")
    return result


def write_integer_rules(path: Path) -> None:
    with open(MESA / "expected.tsv") as expected:
        kinds = {line["id"]: line["kind"] for line in csv.DictReader(expected, delimiter="\t")}
    table = json.loads((MESA / "nir_rules.json").read_text())
    for each in table["passes"]:
        each["rules"] = [rule for rule in each["rules"] if kinds[rule["id"]] == "integer"]
    path.write_text(json.dumps(table))


def write_integer_queries(path: Path) -> None:
    with tarfile.open(MESA / "integer_queries.tar.xz") as archive:
        files = (archive.extractfile(member) for member in archive)
        path.write_bytes(b"\n(reset)\n".join(file.read() for file in files if file))


def mesa_integers(scratch: Path) -> None:
    heading("Mesa's integer rules")
    write_integer_rules(scratch / "integer.json")
    ours = check("surefold check", scratch / "integer.json")
    write_integer_queries(scratch / "queries.smt2")
    for name, options in SOLVER_OPTIONS.items():
        if solver := peer(name):
            theirs = run([solver, *options, scratch / "queries.smt2"])
            row(f"{name} ({version(solver)})",
                f"{theirs.cpu:.1f} CPU s, {theirs.out.count('unknown')} time-outs: "
                f"{theirs.cpu / ours.cpu:.0f} times as long")


def whole_tables(scratch: Path) -> None:
    heading("Whole tables")
    check("Mesa", MESA / "nir_rules.json")
    cached = [MESA / "nir_rules.json", f"--cache={scratch}/cache.db"]
    run([SUREFOLD, "check", *map(str, cached)], statuses=ANY_VERDICT)
    check("Mesa, from a warm cache", *map(str, cached))
    check("Alive, at widths 1 to 64", *sorted((SHARED / "corpus" / "alive").glob("*.opt")))


def shipped(scratch: Path) -> None:
    heading("The shipped database")
    for dialect in ("core", "llvm", "spirv"):
        check(f"under {dialect}", "--dialect", dialect)
    (scratch / "one.rules").write_text("rule r: a * #c => a << ctz(c) if is_pow2(c);")
    check("one rule", scratch / "one.rules")
