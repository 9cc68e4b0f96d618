"""Checks the manual's length, links and examples.

Usage: manual.py THORP PLUGINS [unittest's arguments]   PLUGINS is 1 if that build runs them.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
THORP = Path(sys.argv.pop(1)).resolve()
PLUGINS = sys.argv.pop(1) == "1"
MANUAL = [ROOT / "README.md", *(p for p in sorted(ROOT.glob("docs/*.md")) if p.stem != "reference")]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
# Examples that build, install, listen or open a window; other tests do each of these.
NOT_RUN = re.compile(r"^(scripts/|cmake |cc |thorp-|#SBATCH)", re.M)


def blocks(page: Path, language: str) -> list[str]:
    return [code for name, code in BLOCK.findall(page.read_text("utf-8")) if name == language]


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    titles = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


class Manual(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        (self.folder / "build").mkdir()
        (self.folder / "build/bin").symlink_to(THORP.parent)
        (self.folder / "content").symlink_to(ROOT / "content")

    def shell(self, script: str, *options: str) -> str:
        path = f"{THORP.parent}:{os.environ['PATH']}"
        done = subprocess.run(["sh", "-e", *options, "-c", script], cwd=self.folder, text=True,
                              env={**os.environ, "PATH": path}, capture_output=True, check=False)
        self.assertEqual(done.returncode, 0, f"\n{script}\n{done.stdout}{done.stderr}")
        return done.stdout

    def test_it_is_short(self) -> None:
        self.assertLess(sum(len(page.read_text("utf-8").split()) for page in MANUAL), 25000)

    def test_links_lead_somewhere(self) -> None:
        for page in [*MANUAL, ROOT / "CHANGELOG.md", ROOT / "docs/reference.md"]:
            for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose(page)):
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertTrue(anchor in anchors(target))

    def test_sources_name_pages_that_exist(self) -> None:
        for folder in "apps bench cmake content examples include scripts src tests web".split():
            for path in filter(Path.is_file, (ROOT / folder).rglob("*")):
                for name in re.findall(rb"docs/[\w-]+\.md", path.read_bytes()):
                    with self.subTest(file=path, page=name):
                        self.assertTrue((ROOT / name.decode()).exists())

    def test_json_examples_are_sound_mods(self) -> None:
        for page in MANUAL:
            own = "--no-base --stand-in Dig" if page.stem == "getting-started" else ""
            for code in blocks(page, "json"):
                with self.subTest(page=page.name, code=code):
                    (self.folder / "example.json").write_text(code, "utf-8")
                    self.shell(f"thorp check --strict {own} example.json")

    def test_shell_examples_run(self) -> None:
        modding = ROOT / "docs/modding.md"
        [scenario] = (code for code in blocks(modding, "json") if '"expect"' in code)
        (self.folder / "flood.json").write_text(scenario, "utf-8")
        for page in sorted(MANUAL, key=lambda page: page != modding):  # it makes my-mod
            for code in blocks(page, "sh"):
                with self.subTest(page=page.name, code=code):
                    if "thorp mod " in code and "\n  mod " not in self.shell("thorp --help"):
                        continue  # a build without the mod manager
                    if NOT_RUN.search(code) or (re.search("--plugin|--script", code) and not PLUGINS):
                        self.check_without_running(code)
                    else:
                        self.shell(code)

    def check_without_running(self, code: str) -> None:
        self.shell(code, "-n")
        for script in re.findall(r"^scripts/\S+", code, re.M):
            self.assertTrue((ROOT / script).exists(), script)
        calls = r"^(?:exec )?(thorp-\w+|thorp \w+)(.*)"
        for program, rest in re.findall(calls, code.replace("\\\n", ""), re.M):
            if (THORP.parent / program.split()[0]).exists():
                known = re.findall(r"--[\w-]+", self.shell(f"{program} --help"))
                self.assertLessEqual(set(re.findall(r"--[\w-]+", rest)), set(known))


if __name__ == "__main__":
    unittest.main()
