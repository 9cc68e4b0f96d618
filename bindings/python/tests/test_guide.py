"""The getting-started page and the example, run as a reader would."""
import doctest
import re
import subprocess
import sys
import unittest
from pathlib import Path


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", Path(page).read_text(), re.S)


def run(*words):
    return subprocess.run([sys.executable, *words], check=True, stdout=subprocess.PIPE, text=True).stdout


class Guide(unittest.TestCase):
    programs = blocks("README.md", "python")

    def test_each_program_prints_what_the_page_says(self):
        Path("mine.json").write_text(blocks("getting-started.md", "json")[0])
        outputs = blocks("README.md", "text")
        self.assertEqual(len(self.programs), len(outputs))
        for program, wanted in zip(self.programs, outputs):
            got = run("-W", "error", "-c", program)
            self.assertTrue(doctest.OutputChecker().check_output(wanted, got, doctest.ELLIPSIS), got)
        self.assertEqual(outputs[1], blocks("getting-started.md", "text")[-1])

    def test_the_first_program_is_short(self):
        self.assertLess(len(self.programs[0].splitlines()), 30)

    def test_the_installed_types_pass_the_page_and_catch_mistakes(self):
        Path("right.py").write_text(self.programs[1])
        Path("wrong.py").write_text("import thorp\nthorp.World().spawn((1, 1), sex='other')\nthorp.World().stepp()\n")
        findings = subprocess.run([sys.executable, "-m", "mypy", "--strict", "right.py", "wrong.py"],
                                  stdout=subprocess.PIPE, text=True).stdout
        self.assertEqual(re.findall(r"^(\S+): error", findings, re.M), ["wrong.py:2", "wrong.py:3"], findings)

    def test_the_experiment_finds_that_hunger_costs_food_and_plots_it(self):
        report = run("examples/balance.py", "--seeds", "2", "--years", "1")
        food = [float(each) for each in re.findall(r"and (\S+) food", report)]
        self.assertGreater(food[0], food[-1])
        self.assertEqual(Path("balance.png").read_bytes()[:4], b"\x89PNG")
