"""Reads just enough C to tell which names a file declares, and what each use of a name means."""
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

TOKEN = re.compile(
    r"""(?P<space>[ \t\r]+|\\\n|//[^\n]*|/\*.*?\*/)
      | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
      | (?P<name>[A-Za-z_]\w*) | \d[\w.]* | -> | \#\# | \.\.\. | .""",
    re.VERBOSE | re.DOTALL,
)
TAG_WORDS = {"struct", "union", "enum"}
WORDS_WITH_ARGUMENTS = {"__attribute__", "_Alignas", "alignas", "_Static_assert", "static_assert"}
CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Role(Enum):
    """C keeps tags apart from ordinary names. A member, or a macro's parameter, is FIXED."""

    ORDINARY = auto()
    TAG = auto()
    FIXED = auto()


@dataclass
class Token:
    text: str
    is_name: bool
    is_space: bool
    role: Role = Role.ORDINARY


Tokens = list[Token]


@dataclass
class Macro:
    name: str
    parameters: list[str] | None
    body: Tokens


@dataclass
class Declaration:
    """One at file scope, without the body if it defines a function."""

    tokens: Tokens
    names: list[str]
    is_external: bool


@dataclass(eq=False)
class Source:
    path: Path
    tokens: Tokens = field(default_factory=list)  # the whole text
    code: Tokens = field(default_factory=list)  # without spaces, comments and directives
    directives: list[Tokens] = field(default_factory=list)
    macros: list[Macro] = field(default_factory=list)


def read_macro(line: Tokens) -> Macro:
    words = [token for token in line if not token.is_space]
    name = next(i for i, token in enumerate(line) if token is words[2])
    if name + 1 == len(line) or line[name + 1].text != "(":
        return Macro(words[2].text, None, words[3:])
    end = closing(words, 3)
    parameters = [token.text for token in words[4:end] if token.is_name]
    return Macro(words[2].text, parameters, words[end + 1:])


def read_source(path: Path, text: str) -> Source:
    source = Source(path)
    line: Tokens = []
    for match in TOKEN.finditer(text + "\n"):
        token = Token(match[0], match.lastgroup == "name", match.lastgroup == "space")
        source.tokens.append(token)
        if token.text != "\n":
            line.append(token)
            continue
        words = [token for token in line if not token.is_space]
        if len(words) < 2 or words[0].text != "#":
            source.code += words
        elif words[1].text in ("define", "undef", "if", "ifdef", "ifndef", "elif"):
            source.directives.append(words[2:])
            if words[1].text == "define":
                source.macros.append(read_macro(line))
            words[1].role = Role.FIXED
        else:
            fix(words)
        line = []
    return source


def fix(tokens: Tokens) -> None:
    for token in tokens:
        token.role = Role.FIXED


def text_at(tokens: Tokens, index: int) -> str:
    return tokens[index].text if 0 <= index < len(tokens) else ""


def closing(tokens: Tokens, start: int) -> int:
    """Where the bracket at `start` closes."""
    opener, depth = tokens[start].text, 0
    for i in range(start, len(tokens)):
        depth += (tokens[i].text == opener) - (tokens[i].text == CLOSERS[opener])
        if depth == 0:
            return i
    return len(tokens)


def outermost(tokens: Tokens) -> Iterator[int]:
    """The positions outside all brackets. An opening bracket stands for its whole group."""
    i = 0
    while i < len(tokens):
        yield i
        i = (closing(tokens, i) if tokens[i].text in CLOSERS else i) + 1


def split(tokens: Tokens, separator: str) -> list[Tokens]:
    cuts = [-1, *(i for i in outermost(tokens) if tokens[i].text == separator), len(tokens)]
    return [tokens[start + 1:end] for start, end in zip(cuts, cuts[1:])]


def bodies(tokens: Tokens, words: set[str]) -> Iterator[Tokens]:
    """What stands between the braces of each struct, union or enum."""
    for i, token in enumerate(tokens):
        if token.text in words:
            brace = i + 1 if text_at(tokens, i + 1) == "{" else i + 2
            if text_at(tokens, brace) == "{" and (brace == i + 1 or tokens[i + 1].is_name):
                yield tokens[brace + 1:closing(tokens, brace)]


def declarator(part: Tokens, macros: dict[str, Macro]) -> Token | None:
    """The name that `int (*name)(void)`, `VECTOR(int) name[2] = ...` or the like declares."""
    name = None
    for i in outermost(part):
        token, before = part[i], text_at(part, i - 1)
        if token.text == "(" and takes_arguments(before, macros):
            name = None
        elif token.text == "(" and text_at(part, i + 1) == "*":
            return declarator(part[i + 1:closing(part, i)], macros)
        elif token.text in ("(", "[", "=", ":"):
            break
        elif token.is_name and before not in TAG_WORDS and token.text not in TAG_WORDS:
            if name and text_at(part, i + 1) == "(" and token.text == "__attribute__":
                break
            name = token
    return name


def takes_arguments(word: str, macros: dict[str, Macro]) -> bool:
    return word in WORDS_WITH_ARGUMENTS or (word in macros and macros[word].parameters is not None)


def declarators(statement: Tokens, macros: dict[str, Macro]) -> Tokens:
    found = (declarator(part, macros) for part in split(statement, ","))
    return [token for token in found if token]


def means_static(word: str, macros: dict[str, Macro]) -> bool:
    body = macros[word].body if word in macros else []
    return word in ("static", "typedef") or text_at(body, 0) == "static"


def declarations(code: Tokens, macros: dict[str, Macro]) -> Iterator[Declaration]:
    start, has_value = 0, False
    for i in outermost(code):
        has_value = has_value or code[i].text == "="
        is_body = code[i].text == "{" and text_at(code, i - 1) == ")" and not has_value
        if is_body or code[i].text == ";":
            tokens = code[start:i]
            names = [token.text for token in declarators(tokens, macros)]
            is_local = any(means_static(tokens[j].text, macros) for j in outermost(tokens))
            yield Declaration(tokens, names, bool(names) and not is_local)
            start, has_value = (closing(code, i) if is_body else i) + 1, False


def declared_names(declaration: Declaration) -> Iterator[tuple[Role, str]]:
    for name in declaration.names:
        yield Role.ORDINARY, name
    for token in declaration.tokens:
        if token.is_name and token.role is Role.TAG:
            yield Role.TAG, token.text
    for body in bodies(declaration.tokens, {"enum"}):
        yield from ((Role.ORDINARY, part[0].text) for part in split(body, ",") if part)


def argument_roles(name: str, macros: dict[str, Macro]) -> list[Role]:
    """How a macro uses each argument: `FIELD(record, member)` takes a type and a member."""
    if name == "offsetof":
        return [Role.ORDINARY, Role.FIXED]
    if name not in macros or not macros[name].parameters:
        return []
    body = [Token(token.text, token.is_name, False) for token in macros[name].body]
    mark_roles(body, {other: macro for other, macro in macros.items() if other != name})
    special = {token.text: token.role for token in body if token.role is not Role.ORDINARY}
    return [special.get(parameter, Role.ORDINARY) for parameter in macros[name].parameters or []]


def mark_roles(tokens: Tokens, macros: dict[str, Macro]) -> None:
    for i, token in enumerate(tokens):
        if not token.is_name:
            continue
        before, after = text_at(tokens, i - 1), text_at(tokens, i + 1)
        if before in (".", "->", "#", "##") or after == "##":
            token.role = Role.FIXED
        elif before in TAG_WORDS:
            token.role = Role.TAG
        elif after == "(" and (roles := argument_roles(token.text, macros)):
            for argument, role in zip(split(tokens[i + 2:closing(tokens, i + 1)], ","), roles):
                if argument and role is not Role.ORDINARY:
                    argument[0].role = role
    for body in bodies(tokens, {"struct", "union"}):
        for statement in split(body, ";"):
            fix([member for member in declarators(statement, macros) if member.text not in macros])


def mark_source(source: Source, macros: dict[str, Macro]) -> None:
    for tokens in (source.code, *source.directives):
        mark_roles(tokens, macros)
    definitions = {id(line[-1]): line for line in source.directives if line}
    for macro in source.macros:
        if macro.parameters and macro.body:
            line = definitions[id(macro.body[-1])]
            fix([token for token in line[1:] if token.text in macro.parameters])
