"""Plays the game's new towns through the command line, keeping saves and summaries in a folder."""
import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BASE = Path(__file__).resolve().parents[2] / "content/base"
Summary = dict[str, Any]


def content(name: str) -> Any:
    """A stock file. Its comments have lines of their own."""
    return json.loads(re.sub(r"(?m)^\s*//.*", "", (BASE / name).read_text("utf-8")))


def choices(file: str, key: str) -> dict[str, Any]:
    """What each of the game's difficulties or scenarios lays over a new town."""
    return {choice["name"]: choice.get("town", {}) for choice in content(file)["interface"][key]}


@dataclass
class Towns:
    build: Path
    folder: Path

    def mod(self, name: str, sections: dict[str, Any]) -> list[str]:
        path = self.folder / f"{name}.mod.json"
        path.write_text(json.dumps(sections), "utf-8")
        return ["--mod", str(path)]

    def save(self, name: str) -> Path:
        return self.folder / f"{name}.thorp"

    def run(self, name: str, years: int, *options: str) -> Summary:
        """A name that the folder has is not played again."""
        kept = self.folder / f"{name}.json"
        if not kept.exists():
            command = [str(self.build / "bin/thorp"), "run", "--years", str(years), "--threads", "1", "--json",
                       "--save", str(self.save(name)), "--replace", *options]
            played = subprocess.run(command, check=False, capture_output=True)
            if played.returncode:
                raise RuntimeError(played.stderr.decode())
            kept.write_bytes(played.stdout)
        summary: Summary = json.loads(kept.read_bytes())
        return summary

    def found(self, name: str, town: dict[str, Any], seed: int, years: int) -> Summary:
        return self.run(name, years, "--seed", str(seed), *self.mod(name, {"new_town": town}))

    def go_on(self, name: str, earlier: str, years: int, *options: str) -> Summary:
        return self.run(name, years, "--load", str(self.save(earlier)), *options)

    def forecast(self, name: str) -> list[str]:
        command = [str(self.build / "bin/forecast_bench"), str(self.save(name))]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
