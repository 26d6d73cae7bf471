"""How fast the superoptimizer is, beside cvc5's enumeration of the same operations."""
import csv
import json
import re
from pathlib import Path

from measure import ROOT, SUREFOLD, heading, peer, row, run, version

CAP_SECONDS = 10
LONG_SECONDS = 60
Problem = dict[str, str]

COUNT = "(bvand Word #x0000001f)"
LEADING_ZEROS = "".join(f"(ite (= ((_ extract {31 - i} {31 - i}) x) #b1) (_ bv{i} 32) "
                        for i in range(32)) + "(_ bv32 32)" + ")" * 32
HELPERS = f"""(define-fun clz ((x (_ BitVec 32))) (_ BitVec 32) {LEADING_ZEROS})
(define-fun umin ((x (_ BitVec 32)) (y (_ BitVec 32))) (_ BitVec 32) (ite (bvult x y) x y))
(define-fun umax ((x (_ BitVec 32)) (y (_ BitVec 32))) (_ BitVec 32) (ite (bvult x y) y x))
(define-fun top ((x (_ BitVec 32))) (_ BitVec 32) (ite (= x #x00000000) #xffffffff (clz x)))
"""
WORDS = {
    "iadd": "(bvadd Word Word)", "isub": "(bvsub Word Word)", "imul": "(bvmul Word Word)",
    "iand": "(bvand Word Word)", "ior": "(bvor Word Word)", "ixor": "(bvxor Word Word)",
    "ineg": "(bvneg Word)", "inot": "(bvnot Word)", "ishl": f"(bvshl Word {COUNT})",
    "ushr": f"(bvlshr Word {COUNT})", "ishr": f"(bvashr Word {COUNT})",
    "umin": "(umin Word Word)", "umax": "(umax Word Word)", "clz": "(clz Word)",
    "ufind_msb_rev": "(top Word)", "zext": "((_ zero_extend 31) Bit)",
}
COMPARISONS = {"ult": "bvult", "uge": "bvuge", "ilt": "bvslt", "ige": "bvsge", "ieq": "=",
               "ine": "distinct"}


def superoptimize(problem: Problem, seconds: int) -> tuple[float, float, bool]:
    """Returns the seconds, the megabytes, and whether the best known cost was reached."""
    condition = ["--if", problem["condition"]] if problem["condition"] else []
    result = run([SUREFOLD, "superopt", "-e", problem["expr"], "--ops", problem["ops"], *condition,
                  "--timeout", str(seconds), "--format", "json"], statuses=(0, 3))
    cost = json.loads(result.out)["cost"]
    is_best = cost is not None and cost <= int(problem["best_known_cost"])
    return result.wall, result.megabytes, is_best


def sygus(problem: Problem, scratch: Path) -> str:
    """The specification is the obligation that the expression equals an input called `out`."""
    rule = f"rule r: ({problem['expr']}) == out => true if {problem['condition'] or 'true'};"
    (scratch / "spec.rules").write_text(rule)
    folder = scratch / problem["name"]
    run([SUREFOLD, "check", scratch / "spec.rules", "--emit-smt", folder], statuses=(1,))
    script = next(folder.iterdir()).read_text()
    *inputs, (out, out_width) = re.findall(r"\(declare-const (\w+) \(_ BitVec (\d+)\)\)", script)
    differs = script[script.index("(assert") + len("(assert"):script.rindex(")\n(check-sat)")]

    names = [name for name, _ in inputs]
    operations = problem["ops"].split(",")
    literals = {0, 1, 31, 2**32 - 1, *map(int, re.findall(r"\b\d+\b", problem["expr"]))}
    words = [*names, *(f"#x{value:08x}" for value in sorted(literals)),
             *(WORDS[name] for name in operations if name in WORDS)]
    bits = [f"(ite ({COMPARISONS[name]} Word Word) #b1 #b0)" for name in operations
            if name in COMPARISONS]
    grammar = [("Word (_ BitVec 32)", words)] + ([("Bit (_ BitVec 1)", bits)] if bits else [])
    if out_width == "1":
        grammar.reverse()
    parameters = " ".join(f"({name} (_ BitVec 32))" for name in names)
    return "\n".join([
        "(set-logic BV)", HELPERS, f"(synth-fun f ({parameters}) (_ BitVec {out_width})",
        "(" + " ".join(f"({head})" for head, _ in grammar) + ")",
        "(" + " ".join(f"({head} ({' '.join(forms)}))" for head, forms in grammar) + "))",
        *(f"(declare-var {name} (_ BitVec 32))" for name in names),
        f"(constraint (let (({out} (f {' '.join(names)}))) (not {differs})))", "(check-synth)\n"])


def problems_solved(scratch: Path) -> None:
    heading("Superoptimizing")
    with open(ROOT / "tests" / "cases" / "superopt.tsv") as table:
        problems = list(csv.DictReader(table, delimiter="\t"))
    capped = [superoptimize(problem, CAP_SECONDS) for problem in problems]
    ours = sum(seconds for seconds, _, _ in capped)
    row(f"surefold, at a {CAP_SECONDS} s cap",
        f"{ours:.1f} s, {sum(each[2] for each in capped)} of {len(problems)} at the best cost")
    small = [each[0] for each, problem in zip(capped, problems)
             if int(problem["best_known_cost"]) <= 4]
    row("the slowest of cost 4 or less", f"{max(small):.2f} s")
    row("the most memory", f"{max(megabytes for _, megabytes, _ in capped):.0f} MB")
    for (seconds, _, is_best), problem in zip(capped, problems):
        if not is_best:
            seconds, _, is_best = superoptimize(problem, LONG_SECONDS)
        if int(problem["best_known_cost"]) > 4 or not is_best:
            row(problem["name"], f"{seconds:.1f} s, {'reached' if is_best else 'missed'}")

    if solver := peer("cvc5"):
        theirs, solved = 0.0, 0
        for problem in problems:
            (scratch / "problem.sy").write_text(sygus(problem, scratch))
            result = run(["timeout", str(CAP_SECONDS), solver, "--sygus-enum=fast",
                          scratch / "problem.sy"], statuses=(0, 124))
            theirs += result.wall
            solved += "define-fun" in result.out
        row(version(solver), f"{theirs:.1f} s, {solved} solved: {theirs / ours:.1f} times as long")
