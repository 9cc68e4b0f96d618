"""Joins C sources into one file that exports only what the public headers declare.

Files that never meet in one translation unit may use a name for different things. Each such thing
gets a name of its own here, and whatever was shared between files becomes static.
"""
import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from c_source import (Declaration, Role, Source, declarations, declared_names, mark_source,
                      read_source)

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"]+)".*\n', re.MULTILINE)
XXHASH = re.compile(r"^#define XXH_INLINE_ALL\n|^#include <xxhash.h>\n", re.MULTILINE)
CODE = re.compile(r"^[A-Za-z_]", re.MULTILINE)
# A file may use these, until it shares a unit with another file's stdlib.h or string.h.
LIBC_NAMES = {"abort", "abs", "div", "exit", "ffs", "index", "initstate", "labs", "rand", "random",
              "rindex", "select", "setstate", "system", "uint", "ulong", "ushort"}
PRELUDE = """\
#ifdef __GNUC__
// Some internal functions and tables are there for Thorp's tests.
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Wtentative-definition-incomplete-type"
#endif
"""

Name = tuple[Role, str]


class Project:
    """The sources and their headers, each after all that it includes."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.sources: dict[Path, Source] = {}
        self.visible: dict[Source, list[Source]] = {}  # ends with the file itself

    def find(self, name: str, includer: Path) -> Path:
        for folder in (includer.parent, self.root / "src", self.root / "include"):
            if (folder / name).is_file():
                return (folder / name).resolve()
        sys.exit(f'{includer}: error: cannot find "{name}"')

    def expand(self, path: Path, headers: list[Source]) -> str:
        """A header that is included below code is a template, so its text joins the file."""
        def replace(include: re.Match[str]) -> str:
            header = self.find(include[1], path)
            if CODE.search(include.string, 0, include.start()):
                return self.expand(header, headers)
            headers.extend(self.visible[self.add(header)])
            return ""

        return INCLUDE.sub(replace, XXHASH.sub("", path.read_text("utf-8")))

    def add(self, path: Path) -> Source:
        if path not in self.sources:
            headers: list[Source] = []
            source = self.sources[path] = read_source(path, self.expand(path, headers))
            self.visible[source] = [*dict.fromkeys(headers), source]
        return self.sources[path]

    def is_public(self, source: Source) -> bool:
        return source.path.is_relative_to(self.root / "include")

    def rank(self, source: Source) -> tuple[bool, bool, Path]:
        return not self.is_public(source), source.path.suffix != ".h", source.path

    def join(self, sources: Iterable[Source]) -> str:
        parts = []
        for source in sources:
            parts.append(f"// ---- {source.path.relative_to(self.root).as_posix()}\n")
            parts += (token.text for token in source.tokens)
            if source.path.suffix == ".c":
                parts += (f"#undef {macro.name}\n" for macro in source.macros)
        return "".join(parts)


def read_declarations(project: Project) -> dict[Source, list[Declaration]]:
    found = {}
    for source, visible in project.visible.items():
        macros = {macro.name: macro for other in visible for macro in other.macros}
        mark_source(source, macros)
        found[source] = list(declarations(source.code, macros))
    return found


def find_declarers(found: dict[Source, list[Declaration]]) -> dict[Name, set[Source]]:
    declarers: dict[Name, set[Source]] = defaultdict(set)
    for source, its_declarations in found.items():
        for declaration in its_declarations:
            for name in declared_names(declaration):
                declarers[name].add(source)
        for macro in source.macros:
            declarers[Role.ORDINARY, macro.name].add(source)
    return declarers


def meanings(declarers: set[Source], meetings: Iterable[set[Source]]) -> list[set[Source]]:
    """Groups the files that declare a name. Those that meet mean the same thing by it."""
    groups = [{source} for source in declarers]
    for meeting in meetings:
        if len(meeting & declarers) > 1:
            met = [group for group in groups if group & meeting]
            groups = [group for group in groups if not group & meeting] + [set().union(*met)]
    return groups


def choose_names(project: Project,
                 found: dict[Source, list[Declaration]]) -> dict[Source, dict[Name, str]]:
    """For each file, the new spellings of the names that it declares."""
    units = [set(visible) for visible in project.visible.values()]
    linked: dict[Name, set[Source]] = defaultdict(set)
    for source, its_declarations in found.items():
        for word in (word for d in its_declarations if d.is_external for word in d.names):
            linked[Role.ORDINARY, word].add(source)
    taken = {token.text for source in found for token in source.tokens}

    spellings: dict[Source, dict[Name, str]] = defaultdict(dict)
    for name, declarers in find_declarers(found).items():
        if len(declarers) == 1 and name[1] not in LIBC_NAMES:
            continue
        groups = meanings(declarers, [*units, linked[name]])
        # A header's meaning keeps its spelling, since macros may paste it together.
        groups.sort(key=lambda group: min(map(project.rank, group)))
        for group in groups if name[1] in LIBC_NAMES else groups[1:]:
            stem = re.sub(r"\W", "_", min(source.path.stem for source in group))
            spelling = f"{name[1]}_in_{stem}"
            while spelling in taken:
                spelling += "_"
            taken.add(spelling)
            for source in group:
                spellings[source][name] = spelling
    return spellings


def rename(project: Project, spellings: dict[Source, dict[Name, str]]) -> None:
    for source, visible in project.visible.items():
        new = {name: text for other in visible for name, text in spellings[other].items()}
        for token in source.tokens:
            if token.is_name:
                token.text = new.get((token.role, token.text), token.text)
        for macro in source.macros:
            macro.name = new.get((Role.ORDINARY, macro.name), macro.name)


def make_internals_static(project: Project, found: dict[Source, list[Declaration]]) -> None:
    public = {name for source in found if project.is_public(source)
              for declaration in found[source] for name in declaration.names}
    for its_declarations in found.values():
        for declaration in its_declarations:
            if declaration.is_external and public.isdisjoint(declaration.names):
                first = declaration.tokens[0]
                first.text = "static" if first.text == "extern" else f"static {first.text}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="amalgamate", description=__doc__)
    parser.add_argument("--root", type=Path, required=True, help="holds src, include and LICENSE")
    parser.add_argument("--xxhash", type=Path, required=True, help="the xxhash.h to embed")
    parser.add_argument("--version", required=True)
    parser.add_argument("--out", type=Path, required=True, help="receives thorp.c and thorp.h")
    parser.add_argument("sources", type=Path, nargs="+")
    return parser.parse_args()


def main() -> None:
    given = parse_arguments()
    project = Project(given.root.resolve())
    public = project.visible[project.add(project.root / "include/thorp/thorp.h")]
    units = [project.add(path.resolve()) for path in sorted(given.sources)]
    found = read_declarations(project)
    rename(project, choose_names(project, found))
    make_internals_static(project, found)

    licence = (project.root / "LICENSE").read_text("utf-8")
    notice = f"// Thorp {given.version}, generated from its sources.\n/*\n{licence}*/\n"
    headers = [source for source in project.visible if source not in units]
    given.out.mkdir(parents=True, exist_ok=True)
    (given.out / "thorp.h").write_text(notice + project.join(public), "utf-8")
    (given.out / "thorp.c").write_text(
        f'{notice}{PRELUDE}#define THORP_VERSION "{given.version}"\n#define XXH_INLINE_ALL\n'
        f'{given.xxhash.read_text("utf-8")}{project.join(headers + units)}', "utf-8")


main()
