"""How fast passes are generated, and how fast they run."""
import json
import re
import statistics
import subprocess
import sys
from pathlib import Path

from measure import BUILD, ROOT, SHARED, SUREFOLD, heading, median_run, peer, row, run

MESA_RULES = SHARED / "corpus" / "mesa" / "nir_rules.json"
REAL_SOURCES = ("src/ir/phis.cpp", "src/term/compile.cpp", "src/ir/interpreter.cpp",
                "src/hosts/native/native_pass.cpp")


def write_workload(path: Path, form: str, functions: int, size: int, *seed: int) -> Path:
    script = SHARED / "tools" / "workload.py"
    with open(path, "w") as file:
        subprocess.run([sys.executable, script, form, *map(str, (functions, size, *seed))],
                       stdout=file, check=True)
    return path


def time_compiled(what: str, program: Path) -> dict[str, float]:
    figures: dict[str, float] = json.loads(run([BUILD / "tests" / "pass_bench", program]).out)
    row(what, f"{figures['to_fixed_point_ns']:.0f} ns to the fixed point "
        f"({figures['first_run_ns']:.0f} the first time), "
        f"{figures['nothing_matches_ns']:.0f} ns where nothing matches; "
        f"{figures['instructions_out']} of {figures['instructions_in']} left")
    return figures


def mesa_workload(scratch: Path) -> None:
    heading("Mesa's main pass, for each instruction")
    run(["cmake", "--build", BUILD, "--target", "pass_bench"])
    ours = time_compiled("200 functions of 1,000",
                         write_workload(scratch / "small.sir", "nir", 200, 1000))
    time_compiled("1 function of 200,000", write_workload(scratch / "one.sir", "nir", 1, 200000))
    if baseline := peer("nir_baseline"):
        report = run([baseline, "nir", "200", "1000", "5"]).out
        _, settled, whole = map(float, re.findall(r"median ([\d.]+)", report))
        left = re.findall(r"fixed point ALU (\d+)", report)[0]
        row("Mesa, on its own IR",
            f"{whole:.0f} ns ({whole / ours['to_fixed_point_ns']:.1f} times as long), "
            f"{settled:.0f} ns ({settled / ours['nothing_matches_ns']:.1f} times); {left} left")
    time_compiled("the shipped database instead",
                  write_workload(scratch / "core.sir", "core", 200, 1000))


def generation(scratch: Path) -> None:
    heading("Generating a pass from Mesa's whole table")
    report = json.loads(run([SUREFOLD, "gen", MESA_RULES, "--skip-unproved", "--timeout", "1",
                             "-o", scratch / "pass.hpp", "--format", "json"]).out)
    row(f"{report['rules']} rules, after proving", f"{report['generate_seconds']:.2f} s")
    (scratch / "pass.cpp").write_text(
        '#include "pass.hpp"\nauto* tables() { return &surefold_pass::kTables; }\n')
    compiled = median_run(["g++", "-std=c++17", "-O2", f"-I{ROOT}/src", "-c",
                           scratch / "pass.cpp", "-o", scratch / "pass.o"])
    size = int(run(["size", scratch / "pass.o"]).out.splitlines()[1].split()[3])
    row("g++ -O2", f"{compiled.cpu:.2f} s, {size / 1e6:.2f} MB of code and data")


def count_arithmetic(module: Path) -> int:
    return len(re.findall(r"^  %\S+ = (?!load|phi|alloca|getelementptr)", module.read_text(), re.M))


def beside_instcombine(what: str, tools: Path, module: Path) -> None:
    before = count_arithmetic(module)
    output = module.with_suffix(".out.ll")
    plugin = ["-load-pass-plugin", str(BUILD / "libSurefoldLLVM.so")]
    is_old = int(run([tools / "llvm-config", "--version"]).out.split(".")[0]) < 18
    results = []
    for name, passes in (("SurefoldPass", "surefold"), (
            "InstCombinePass", "instcombine" if is_old else "instcombine<no-verify-fixpoint>")):
        command = [str(tools / "opt"), *plugin, f"-passes={passes}", "-time-passes", "-S",
                   str(module), "-o", str(output)]
        wall = rf"([\d.]+) \( *[\d.]+%\) +{name}$"
        seconds = statistics.median(
            float(re.findall(wall, run(command).err, re.M)[0]) for _ in range(5))
        results.append((1e9 * seconds / before, before - count_arithmetic(output)))
    (ours, removed), (theirs, their_removed) = results
    row(what, f"{ours:.0f} ns, {removed} of {before} removed; InstCombine {theirs:.0f} ns "
        f"({theirs / ours:.1f} times as long), {their_removed} removed")


def inside_llvm(scratch: Path) -> None:
    heading("Inside LLVM, for each instruction")
    if not (BUILD / "libSurefoldLLVM.so").exists():
        row("the plugin", "not built")
        return
    cache = (BUILD / "CMakeCache.txt").read_text()
    tools = Path(re.findall(r"SUREFOLD_LLVM_TOOLS:\w+=(.*)", cache)[0])
    beside_instcombine("the workload", tools, write_workload(scratch / "w.ll", "llvm", 200, 1000))
    (scratch / "real.cpp").write_text("".join(f'#include "{ROOT / s}"\n' for s in REAL_SOURCES))
    run([tools / "clang++", "-std=c++20", "-O2", "-Xclang", "-disable-llvm-passes", "-emit-llvm",
         f"-I{ROOT}/src", "-c", scratch / "real.cpp", "-o", scratch / "real.bc"])
    run([tools / "opt", "-passes=function(sroa,simplifycfg),cgscc(inline),function(sroa)", "-S",
         scratch / "real.bc", "-o", scratch / "real.ll"])
    beside_instcombine("this project's code, inlined", tools, scratch / "real.ll")
