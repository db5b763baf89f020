"""The installed package, as a program uses it."""

import doctest
import math
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import unittest
import weakref
from pathlib import Path

import unrealscript
from unrealscript import ast

ROOT = Path(__file__).resolve().parents[3]
WEAPONS = ROOT / "fixtures" / "weapons"


class Texts(unittest.TestCase):
    def test_a_literal_is_a_plain_value(self):
        values = {
            "010": 10,
            "0.1": 0.1,
            "-" + "9" * 50 + ".0": -math.inf,
            "tRuE": True,
            '"a\\"b"': 'a"b',
            "'Red'": "Red",
            "None": None,
            "Sound'Pack.Beep'": unrealscript.ObjectRef("Sound", ["Pack", "Beep"]),
            "vect(1,2,3)": unrealscript.Vector(1.0, 2.0, 3.0),
        }
        for text, expected in values.items():
            value = unrealscript.literal(text)
            self.assertEqual((value, type(value)), (expected, type(expected)))

    def test_a_broken_literal_raises_with_its_diagnostics(self):
        with self.assertRaises(unrealscript.ParseError) as caught:
            unrealscript.literal('"open')
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual([it.code for it in error.diagnostics], ["unterminated-string"])
        self.assertIn("<text>:1:1: error[unterminated-string]", str(error))

    def test_a_span_indexes_the_string_that_was_passed(self):
        for start in ["", "\ufeff", "// é😀\r\n", "// \udc80\n"]:
            text = start + "enum E { A, /* ü */ A };"
            parsed = unrealscript.parse(text)
            [found] = parsed.diagnostics
            self.assertEqual(found.span, (text.rindex("A"), text.rindex("A") + 1))
            self.assertEqual(found.related[0].span.start, text.index("A"))
            self.assertEqual(parsed.tree[0].span, (len(start), len(text)))
            self.assertEqual("".join(text[slice(*it.span)] for it in parsed.tokens), text)

    def test_a_text_has_its_comment_and_related_places_their_lines(self):
        parsed = unrealscript.parse("// Gives light.\nclass Lamp;\nenum E { A, A };")
        [first] = parsed.diagnostics[0].related
        self.assertEqual((parsed.doc, first.line, first.column), ("Gives light.", 3, 10))

    def test_a_text_that_is_refused_has_an_empty_tree(self):
        parsed = unrealscript.parse(b"\0\1\2\3", kind="statements")
        self.assertEqual((parsed.tree, parsed.diagnostics[0].code), ([], "binary-file"))

    def test_an_unknown_default_keeps_its_text(self):
        damage = unrealscript.parse("Damage=10").defaults["Damage"]
        self.assertEqual((damage.value, damage.written), (unrealscript.UNKNOWN, "10"))

    def test_results_can_be_pickled_and_hashed_and_are_freed_at_once(self):
        parsed = pickle.loads(pickle.dumps(unrealscript.parse("A=1", kind="defaults")))
        self.assertEqual((parsed.kind, list(parsed.defaults)), ("defaults", ["A"]))
        reference = weakref.ref(parsed)
        del parsed
        self.assertIsNone(reference())
        self.assertEqual(len({unrealscript.literal("Sound'P.B'") for _ in range(2)}), 1)

    def test_bytes_and_paths_are_decoded(self):
        text = 'class Lamp;\r\nconst Tip = "Müh";\r\n'
        for encoding in ["cp1252", "utf-8-sig", "utf-16"]:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "Lamp.uc")
                path.write_bytes(text.encode(encoding))
                parsed = unrealscript.parse(path)
            self.assertEqual((parsed.text, parsed.consts[0].value), (text, "Müh"))
            self.assertIsInstance(parsed.tree, ast.File)
            self.assertEqual(parsed.tree.span.end, len(text))

    def test_nodes_are_objects_that_can_be_walked_and_read(self):
        parsed = unrealscript.parse("var enum EGear { G_Low, G_Top } Gear;")
        values = [it for it in parsed.walk() if isinstance(it, ast.EnumValue)]
        self.assertEqual(
            [(it.name.text, it.ordinal) for it in values], [("G_Low", 0), ("G_Top", 1)]
        )
        self.assertEqual(
            repr(values[1]), "EnumValue(span=Span(24, 29), name=Ident(text='G_Top'), ordinal=1)"
        )
        self.assertEqual(unrealscript.parse("new class'Lamp'").tree.class_.value.path, ["Lamp"])

    def test_options_choose_the_kind_the_rules_and_the_macros(self):
        self.assertEqual(unrealscript.parse("A=1").kind, "defaults")
        self.assertEqual(
            unrealscript.parse("A=1", kind="statements").diagnostics[0].code, "missing-semicolon"
        )
        self.assertEqual(unrealscript.parse("const A = `N;", defines={"N": "2"}).consts[0].value, 2)
        unread = "class Lamp; function F() { local int A; A = 1; }"
        self.assertGreater(
            *(len(unrealscript.parse(unread, strict=it).diagnostics) for it in (True, False))
        )

    def test_formatting_keeps_every_other_byte(self):
        text, formatted = (
            "\ufeffenum E{\r\nA,B // é\r\n};\r\n",
            "\ufeffenum E {\r\n  A, B // é\r\n};\r\n",
        )
        self.assertEqual(unrealscript.format(text, indent="spaces", width=2), formatted)
        wide = unrealscript.format(text.encode("utf-16-le"), indent="spaces", width=2)
        self.assertEqual(wide, formatted.encode("utf-16-le"))
        self.assertEqual(unrealscript.format(b"A=1; // \xe9\n"), b"A = 1; // \xe9\n")
        self.assertEqual(unrealscript.format("var Absent A,A;\n"), "var Absent A, A;\n")
        self.assertRaises(unrealscript.ParseError, unrealscript.format, "enum E { A B };")
        lossy = "A=1; // \udc80"
        for source in [lossy, b"\xff\xfe" + lossy.encode("utf-16-le", "surrogatepass")]:
            self.assertRaisesRegex(ValueError, "would be lost", unrealscript.format, source)

    def test_wrong_usage_raises(self):
        calls = [
            (TypeError, lambda: unrealscript.parse(5)),
            (TypeError, lambda: unrealscript.parse("A", dialect=3)),
            (ValueError, lambda: unrealscript.parse("A", dialect="ue4")),
            (ValueError, lambda: unrealscript.parse("A", kind="poem")),
            (ValueError, lambda: unrealscript.format("A", width=0)),
            (TypeError, lambda: unrealscript.load()),
            (TypeError, lambda: unrealscript.load(WEAPONS, references="Game")),
            (TypeError, lambda: unrealscript.Project("Mod")),
            (FileNotFoundError, lambda: unrealscript.load(WEAPONS / "Absent")),
            (FileNotFoundError, lambda: unrealscript.parse(WEAPONS / "Absent.uc")),
        ]
        for error, call in calls:
            self.assertRaises(error, call)

    def test_deep_input_needs_no_large_stack(self):
        texts = ["1" + "+1" * 999, "(" * 60 + "1" + ")" * 60, "(" * 100_000, "A" + ".B" * 100_000]
        results = []

        def work():
            for parsed in map(unrealscript.parse, texts):
                results.append((parsed.has_errors, len(list(parsed.walk())), repr(parsed.tree)))

        previous = threading.stack_size(64 << 10)
        thread = threading.Thread(target=work)
        thread.start()
        threading.stack_size(previous)
        thread.join()
        self.assertEqual([it[0] for it in results], [False, False, True, True])
        self.assertEqual(results[0][1], 1000 + 2 * 999)


class Projects(unittest.TestCase):
    def test_classes_have_their_enums_and_effective_defaults(self):
        project = unrealscript.load(WEAPONS)
        rifle = project.find("arms.rifle")
        self.assertEqual(
            (repr(rifle), rifle.doc, project.find("Bow")),
            ("<Class Arms.Rifle>", "A long gun.", None),
        )
        self.assertEqual(rifle.ancestors, [project.find("Weapon")])
        self.assertEqual([it.name for it in rifle.parent.enums[0].values], ["G_One", "G_Two"])
        self.assertEqual(list(rifle.defaults), ["ItemName", "FireModeClass", "Grip"])
        grip, rate = rifle.defaults["grip"], rifle.defaults["FireModeClass[0].FireRate"]
        self.assertEqual((grip.value, grip.ordinal, grip.origin.line), ("G_Two", 1, 8))
        self.assertEqual((rate.value, rate.origin.class_name), (0.5, "Fire"))
        self.assertIsNone(rifle.defaults.get("Grip.Size"))

    def test_files_in_memory_are_checked_against_their_references(self):
        script = "\ufeffclass Lamp extends Light; // é\nfunction Dim() { Bulb.Wats = 1; }"
        game = {
            "G/Light.uc": b"class Light; var Bulb Bulb;",
            "G/Bulb.uc": "class Bulb extends Object; var int Watts;",
        }
        game["G/Object.uc"] = "class Object;"
        project = unrealscript.Project({"M/Classes/Lamp.uc": script}, references=game)
        [found] = project.diagnostics
        self.assertEqual((found.code, script[slice(*found.span)]), ("unknown-member", "Wats"))
        self.assertTrue(project.find("Light").is_reference)

    def test_a_complete_project_reports_an_unknown_class(self):
        files = {"Lamp.uc": "class Lamp; var Shade Cover;"}
        codes = [
            unrealscript.Project(files, complete=it).diagnostics[0].code for it in (None, True)
        ]
        self.assertEqual(codes, ["missing-classes", "unknown-type"])

    def test_a_damaged_package_raises_and_keeps_the_rest(self):
        with self.assertRaisesRegex(unrealscript.LoadError, "Cut.u") as caught:
            unrealscript.Project({"Cut.u": b"\xc1\x83\x2a\x9e", "Lamp.uc": "class Lamp;"})
        self.assertEqual([it.name for it in caught.exception.project.classes], ["Lamp"])

    @unittest.skipUnless(hasattr(os, "mkfifo"), "needs a named pipe")
    def test_other_threads_run_while_a_project_is_read(self):
        # The read of the pipe ends only if the other thread can write to it meanwhile.
        program = """
import os, threading, unrealscript
os.mkfifo("Lamp.uc")
def write():
    with open("Lamp.uc", "w") as pipe:
        pipe.write("class Lamp;")
threading.Thread(target=write, daemon=True).start()
print(unrealscript.load("Lamp.uc").classes[0].name)
"""
        with tempfile.TemporaryDirectory() as folder:
            printed = subprocess.check_output(
                [sys.executable, "-c", program], cwd=folder, timeout=60
            )
        self.assertEqual(printed, b"Lamp\n")

    @unittest.skipUnless(hasattr(os, "fork"), "needs fork")
    def test_a_forked_child_can_go_on(self):
        project = unrealscript.load(WEAPONS)
        child = os.fork()
        if child == 0:
            os._exit(len(unrealscript.load(WEAPONS).classes) + len(project.diagnostics))
        self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), 5)


class Examples(unittest.TestCase):
    def test_the_weapon_table_has_under_30_lines(self):
        example = ROOT / "packaging" / "python" / "examples" / "weapon_table.py"
        printed = subprocess.check_output([sys.executable, example, WEAPONS], encoding="utf-8")
        self.assertEqual(printed, (WEAPONS / "table.md").read_text("utf-8"))
        self.assertLess(len(example.read_text("utf-8").splitlines()), 30)

    def test_the_manual_and_the_docstring_hold(self):
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(ROOT)
        # A fence would count as the last line of an example's output.
        pages = [ROOT / "docs" / "python.md", ROOT / "packaging" / "python" / "README.md"]
        page = "".join(it.read_text("utf-8") for it in pages).replace("```", "\n")
        manual = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
        for result in [doctest.DocTestRunner().run(manual), doctest.testmod(unrealscript)]:
            self.assertEqual(result.failed, 0)
            self.assertGreater(result.attempted, 0)
