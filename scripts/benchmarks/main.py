"""Runs the sections of the benchmark that the command line names, or all."""
import argparse
import os
import re
import tempfile
from pathlib import Path

import explaining
import passes
import proving
import scaling
import searching
from measure import SHARED

# Each section, and whether it reads the corpus beside the checkout.
SECTIONS = {
    "database": (proving.shipped, False),
    "integers": (proving.mesa_integers, True),
    "tables": (proving.whole_tables, True),
    "pass": (passes.mesa_workload, True),
    "gen": (passes.generation, True),
    "llvm": (passes.inside_llvm, True),
    "repl": (explaining.repairs, False),
    "lint": (explaining.linting, True),
    "superopt": (searching.problems_solved, False),
    "many-rules": (scaling.rule_commands, True),
    "many-instructions": (scaling.program_commands, True),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    names = parser.parse_args().sections or list(SECTIONS)
    if unknown := set(names) - set(SECTIONS):
        parser.error(f"no section is called {', '.join(sorted(unknown))}")

    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{os.cpu_count()} cores", *processor[:1], sep=", ")
    for name in names:
        section, needs_corpus = SECTIONS[name]
        if needs_corpus and not SHARED.is_dir():
            print(f"\n{name}: skipped without {SHARED}")
            continue
        with tempfile.TemporaryDirectory() as scratch:
            section(Path(scratch))


if __name__ == "__main__":
    main()
