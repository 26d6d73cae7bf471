"""Every command on a tiny input, on one as large as Mesa's table or the workload, and on ten."""
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measure import ROOT, SUREFOLD, Command, Run, heading, median_run, row
from passes import MESA_RULES, write_workload

ANY_VERDICT = (0, 1, 3)
SCALES = (0, 1, 10)  # 0 is tiny
UNTUNED_SEED = 2027
BRIEF = ("--timeout", "1")


def variables(expression: Any) -> list[str]:
    if isinstance(expression, list):
        return [each for operand in expression[1:] for each in variables(operand)]
    return [expression] if isinstance(expression, str) else []


def with_xor(expression: Any, name: str, constant: int) -> Any:
    if isinstance(expression, list):
        return [expression[0], *(with_xor(each, name, constant) for each in expression[1:])]
    return ["ixor", name, constant] if expression == name else expression


def varied(rule: dict[str, Any], copy: int) -> dict[str, Any]:
    """Each copy reads an input through its own xor, so no proof or matcher state serves two."""
    uses = variables(rule["search"]) + variables(rule["replace"])
    names = [re.findall(r"\w+", use)[0] for use in uses]
    plain = [name for name in names if uses.count(name) == names.count(name)]
    changed = dict(rule, id=f"{rule['id']}.{copy}")
    for side in ("search", "replace") if plain else ():
        changed[side] = with_xor(rule[side], plain[0], 0x35 + 2 * copy)
    return changed


def write_table(path: Path, scale: int) -> None:
    table = json.loads(MESA_RULES.read_text())
    for each in table["passes"]:
        rules = each["rules"] if scale else each["rules"][:1]
        each["rules"] = [varied(rule, copy) for copy in range(max(scale, 1)) for rule in rules]
    path.write_text(json.dumps(table))


def sweep(what: str, command: Callable[[int], Command], repeats: int = 1) -> list[Run]:
    tiny, one, ten = runs = [
        median_run([SUREFOLD, *command(scale)], ANY_VERDICT, repeats if scale else 1)
        for scale in SCALES]
    row(what, f"{tiny.wall * 1000:.0f} ms; {one.cpu:.2f} s, {one.megabytes:.0f} MB; "
        f"{ten.cpu:.2f} s, {ten.megabytes:.0f} MB: "
        f"{ten.cpu / one.cpu:.1f} and {ten.megabytes / one.megabytes:.1f} times")
    return runs


def rule_commands(scratch: Path) -> None:
    heading("Six rules (wall time); Mesa's table, varied; ten such tables (CPU time)")

    def file(scale: int, suffix: str) -> Path:
        return scratch / f"table{scale}.{suffix}"

    def proving(scale: int) -> Command:
        return [file(scale, "json"), *BRIEF, "--cache", file(scale, "db")]

    for scale in SCALES:
        write_table(file(scale, "json"), scale)
    sweep("import", lambda n: ["import", file(n, "json"), "-o", file(n, "rules")], 3)
    sweep("export", lambda n: ["export", file(n, "rules"), "-o", file(n, "out")], 3)
    sweep("fmt", lambda n: ["fmt", "--check", file(n, "rules")], 3)
    sweep("explain", lambda n: ["explain", file(n, "json"), "nir_opt_algebraic.0.0"], 3)
    sweep("repl, to the first prompt", lambda n: ["repl", file(n, "rules")], 3)
    sweep("check", lambda n: ["check", *proving(n), "--format=json", "-o", file(n, "report")])
    sweep("check, from a warm cache, as HTML",
          lambda n: ["check", *proving(n), "--format=html", "-o", file(n, "html")])
    sweep("merge", lambda n: ["merge", file(n, "report")], 3)
    sweep("gen, from a warm cache",
          lambda n: ["gen", *proving(n), "--skip-unproved", "-o", file(n, "hpp")])
    sweep("lint", lambda n: ["lint", file(n, "json")])


def program_commands(scratch: Path) -> None:
    heading("Ten instructions (wall time); the workload at another seed; ten times that (CPU time)")

    def file(scale: int, suffix: str) -> Path:
        return scratch / f"program{scale}.{suffix}"

    for scale in SCALES:
        many, long = ((200 * scale, 1000), (1, 200_000 * scale)) if scale else ((1, 10), (1, 10))
        write_workload(file(scale, "sir"), "core", *many, UNTUNED_SEED)
        write_workload(file(scale, "one.sir"), "core", *long, UNTUNED_SEED)

    def opt(what: str, suffix: str, *options: str | Path, repeats: int = 3) -> None:
        sweep(what, lambda n: ["opt", file(n, suffix), "-o", file(n, "out"), *options], repeats)

    opt("opt", "sir")
    opt("opt, on one function", "one.sir")
    opt("opt --target x86-sse2 --emit c", "sir", "--target", "x86-sse2", "--emit", "c")
    opt("opt --rules", "sir", "--rules", ROOT / "rules" / "bitwise.rules")
    opt("opt --validate", "sir", "--validate", repeats=1)
    sweep("run", lambda n: ["run", file(n, "one.sir"), "f0", "0", "0"], 3)
    sweep("mine --expressions 10", lambda n: ["mine", file(n, "sir"), "--expressions", "10"])
