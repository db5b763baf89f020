"""The module says of every fragment fixture what the command says."""

import json
import math
import shutil
import subprocess
import sys
import sysconfig
import unittest
from pathlib import Path

import unrealscript

COMMAND = shutil.which("uscript", path=sysconfig.get_path("scripts"))
EXPECTED = Path(__file__).resolve().parents[2] / "bindings" / "expected.py"
REPORTED = ["code", "severity", "message", "help", "line", "column", "span", "fix"]


def plain(value):
    if value is unrealscript.UNKNOWN:
        return "<unknown>"
    if isinstance(value, float) and math.isinf(value):
        return "<infinite>"
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, tuple):
        return plain(value._asdict())
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if hasattr(value, "__dict__"):
        return {key.rstrip("_"): plain(item) for key, item in vars(value).items()}
    return value


class Fixtures(unittest.TestCase):
    maxDiff = None

    def test_every_case_in_every_generation(self):
        cases = json.loads(
            subprocess.check_output([sys.executable, EXPECTED, COMMAND, "utf-32-le"])
        )
        self.assertGreater(len(cases), 1000)
        for case in cases:
            parsed = unrealscript.parse(case["text"], dialect=case["dialect"])
            result = {
                "kind": parsed.kind,
                "dialect": parsed.dialect,
                "tree": parsed.tree,
                "diagnostics": [
                    {key: getattr(it, key) for key in REPORTED} for it in parsed.diagnostics
                ],
                "enums": [[[it.name, it.ordinal] for it in each.values] for each in parsed.enums],
                "consts": [it.value for it in parsed.consts],
                "vars": [[it.name, it.type, it.array, it.size] for it in parsed.vars],
                "defaults": {name: it.value for name, it in parsed.defaults.items()},
            }
            about = f"{case['text']} in {case['dialect']}"
            self.assertEqual(plain(result), case["result"], about)
            nodes = {f"{type(it).__name__} {it.span.start}..{it.span.end}" for it in parsed.walk()}
            self.assertLessEqual(set(case["nodes"]), nodes, about)
            if parsed.kind == "literal" and not parsed.has_errors:
                value = unrealscript.literal(case["text"], dialect=case["dialect"])
                self.assertEqual(plain(value), case["result"]["tree"]["value"], about)

    def test_a_report_is_the_commands(self):
        text = "enum EGear { G_Low, G_Low };"
        command = [COMMAND, "check", "--color", "never", "-e", text]
        printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout
        self.assertIn("duplicate-enum-value", printed)
        self.assertEqual(unrealscript.parse(text).render(), printed)
