"""The amalgamation of files that reuse names must behave as they do when compiled apart."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMON = {
    "LICENSE": "Free.\n",
    "xxhash.h": "",
    "include/thorp/thorp.h": "int thorp_a(void);\nint thorp_b(void);\n",
    "main.c": '#include <stdio.h>\n#include "thorp/thorp.h"\n'
              'int main(void) { printf("%d %d", thorp_a(), thorp_b()); }\n',
}


def run(folder: Path, *command: str) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


class Amalgamate(unittest.TestCase):
    def check(self, template: str, **headers: str) -> None:
        """Makes a.c and b.c from the template, in which @ is a or b and $ is 1 or 2."""
        files = COMMON | {f"src/{name}.h": text for name, text in headers.items()}
        for letter, number in ("a", "1"), ("b", "2"):
            text = template.replace("@", letter).replace("$", number)
            files[f"src/{letter}.c"] = f'#include "thorp/thorp.h"\n{text}\n'
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)

        sources = ["src/a.c", "src/b.c"]
        run(folder, sys.executable, "-B", str(ROOT / "scripts/amalgamate"), "--root=.", "--out=.",
            "--xxhash=xxhash.h", "--version=1", *sources)
        run(folder, "cc", "-Iinclude", "main.c", *sources, "-o", "apart")
        run(folder, "cc", "-Wall", "-Werror", "-c", "thorp.c")
        run(folder, "cc", "-Iinclude", "main.c", "thorp.o", "-o", "joined")
        self.assertEqual(run(folder, "./joined"), run(folder, "./apart"))
        exported = run(folder, "nm", "-gj", "--defined-only", "thorp.o")
        self.assertEqual(exported.split(), ["thorp_a", "thorp_b"])

    def test_each_kind_of_local_name_keeps_its_meaning(self) -> None:
        self.check("""
            #define TIMES(x) ((x) * $)
            enum { FIRST = $, SECOND };
            typedef struct pair { char bytes[SECOND]; } pair;
            typedef int (*getter)(void);
            static const int table[] = {$, 5}, other = $;
            static int get(void) { return TIMES(table[0] + other + FIRST + sizeof(pair)); }
            int thorp_@(void) { getter call = get; return call(); }""")

    def test_members_and_quoted_names_keep_their_spelling(self) -> None:
        self.check("""#include "shared.h"
            static int size(void) { return $; }
            typedef struct own { int (*size)(void); } own;
            int thorp_@(void) {
                record r = {.size = 3};
                own o = {size};
                return r.size + (&o)->size() + OUTER(record, size) * 10 + sizeof "size";
            }""", shared="""#include <stddef.h>
typedef struct record { int first, size; } record;
#define INNER(type, member) (offsetof(type, member) + sizeof #member)
#define OUTER(type, size) INNER(type, size)\n""")

    def test_a_tag_is_apart_from_a_function_of_its_name(self) -> None:
        self.check("""#include "shared.h"
            static int state(const struct state *s) { return s->value * $; }
            int thorp_@(void) { return state(&(STRUCT(state)){7}); }""",
                   shared="struct state { int value; };\n#define STRUCT(tag) struct tag\n")

    def test_headers_that_never_meet_may_reuse_a_name(self) -> None:
        self.check('#include "@.h"\nint thorp_@(void) { return sizeof(search) + LIMIT; }',
                   a="typedef char search;\n#define LIMIT 10\n",
                   b="typedef long search;\nenum { LIMIT = 20 };\n")

    def test_shared_internals_are_not_exported(self) -> None:
        self.check("""#include "shared.h"
            const int value_@ = $;
            int twice_@(int x) { return 2 * x; }
            int thorp_@(void) { return twice_a(value_b) + twice_b(value_a) * $; }""",
                   shared="extern const int value_a, value_b;\nint twice_a(int), twice_b(int);\n")

    def test_a_template_header_joins_each_file(self) -> None:
        self.check('#define LOCAL static\nenum { STEP = $ };\n#include "loops.h"\n'
                   "int thorp_@(void) { return loop(); }",
                   loops="#ifndef L\n#define L\nLOCAL int loop(void) { return STEP; }\n#endif\n")


if __name__ == "__main__":
    unittest.main()
