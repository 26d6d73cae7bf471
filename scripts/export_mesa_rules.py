#!/usr/bin/env python3
"""Prints the rules of a script such as Mesa's nir_opt_algebraic.py as a JSON table.

The script is run with a stand-in for nir_algebraic that records each pass, so it needs neither
Mako nor a build, and writes nothing. Each rule carries the line on which its tuple starts.
"""
import argparse
import ast
import contextlib
import io
import json
import math
import os
import re
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from unittest import mock


class Placed(tuple[Any, ...]):
    """A tuple that knows where it was written."""

    line = 1


def placed(items: tuple[Any, ...], line: int) -> Placed:
    result = Placed(items)
    result.line = line
    return result


class PlaceTuples(ast.NodeTransformer):
    def visit_Tuple(self, node: ast.Tuple) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            return node
        call = ast.Call(ast.Name("_placed_", ast.Load()), [node, ast.Constant(node.lineno)], [])
        return ast.copy_location(call, node)


class SearchExpression:
    def __init__(self, expr: tuple[Any, ...]) -> None:
        self.opcode, self.sources = expr[0], expr[1:]

    @staticmethod
    def create(value: Any) -> "SearchExpression":
        return value if isinstance(value, SearchExpression) else SearchExpression(value)


def encode(value: Any) -> Any:
    if isinstance(value, SearchExpression):
        value = (value.opcode, *value.sources)
    if isinstance(value, tuple):
        return [encode(part) for part in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": repr(value)}
    return value if isinstance(value, (str, int, float)) else None


def encode_rule(name: str, rule: tuple[Any, ...]) -> dict[str, Any]:
    has_condition = len(rule) > 2 and isinstance(rule[2], str)
    return {"id": name, "line": getattr(rule, "line", getattr(rule[0], "line", 1)),
            "search": encode(rule[0]), "replace": encode(rule[1]),
            "condition": rule[2] if has_condition else "true"}


class Arguments(argparse.Namespace):
    """Whatever file the script asks for is the null device."""

    def __getattr__(self, name: str) -> str:
        return os.devnull


def record_passes(script: Path) -> list[dict[str, Any]]:
    passes: dict[str, dict[str, Any]] = {}

    def algebraic_pass(name: str, rules: Iterable[Any], *_: Any, **__: Any) -> mock.MagicMock:
        encoded = [encode_rule(f"{name}.{i}", rule) for i, rule in enumerate(rules)]
        passes.setdefault(name, {"name": name, "rules": encoded})
        return mock.MagicMock(**{"render.return_value": "", "render_tests.return_value": ""})

    stand_in = mock.MagicMock(AlgebraicPass=algebraic_pass, SearchExpression=SearchExpression,
                              ignore_exact=lambda *expr: SearchExpression(expr))
    # Mesa was written in Python 2 until 2018.
    text = re.sub(r"^print (?=nir_algebraic)", "", script.read_text("utf-8-sig"), flags=re.M)
    tree = ast.fix_missing_locations(PlaceTuples().visit(ast.parse(text, script)))
    folders = [script.parent, *(up / "compiler" / "nir" for up in script.resolve().parents)]
    sys.path[:0] = map(str, folders)
    with (mock.patch.dict(sys.modules, nir_algebraic=stand_in),
          mock.patch.object(argparse.ArgumentParser, "parse_args", return_value=Arguments()),
          contextlib.redirect_stdout(io.StringIO())):
        names = {"__name__": "__main__", "__file__": str(script), "_placed_": placed}
        exec(compile(tree, script, "exec"), names)
    return list(passes.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script", type=Path)
    script = parser.parse_args().script
    try:
        passes = record_passes(script)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f":{frame.lineno}" for frame in frames if frame.filename == str(script)]
        sys.exit(f"{script}{''.join(lines[-1:])}: {type(error).__name__}: {error}")
    if not passes:
        sys.exit(f"{script}: it makes no nir_algebraic.AlgebraicPass")
    print(json.dumps({"passes": passes}))


if __name__ == "__main__":
    main()
