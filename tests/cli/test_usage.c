// Help, and what the program says to a mistaken command line.
#include "cli/program.h"

TEST(every_listed_command_has_help_with_an_example)
{
    shell(0,
          "thorp --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\) .*/\\1/p' >names &&"
          "grep -qx run names && for name in $(cat names); do "
          "thorp $name --help | grep -A9 '^Examples:' | grep -q \"thorp $name\" || exit 1; done");
    shell(0, "thorp --version");
    assert_contains(file_text("out"), thorp_version());
}

TEST(a_mistyped_word_gets_the_nearest_one)
{
    refused("thorp rnu", "did you mean \"run\"?");
    refused("thorp run --yeras 1", "did you mean \"--years\"?");
    refused("thorp run -json", "did you mean \"--json\"?");
    refused("thorp run --tick=5", "did you mean \"--ticks\"?");
    refused("thorp run --quux-quux", "--help lists them");
}

TEST(bad_arguments_are_named)
{
    refused("thorp", "Usage");
    refused("thorp run --see 1", "no option \"--see\"; did you mean \"--seed\"?");
    refused("thorp run -seed 1", "no option \"-seed\"");
    refused("thorp run --seed", "--seed needs a value");
    refused("thorp run --save --json", "--save needs a value");
    refused("thorp run --json=1", "takes no value");
    refused("thorp run --seed -1", "not \"-1\"");
    refused("thorp run --seed 18446744073709551616", "--seed needs a whole number");
    refused("thorp run --ticks 1.5", "--ticks needs a whole number");
    refused("thorp run --days nan", "--days needs a number");
    refused("thorp run --days 1 --years 1", "keep one");
    refused("thorp run --years 99999999999999999999", "too long");
    refused("thorp run a b", "unexpected argument \"b\"");
    refused("thorp why save", "SAVE ID");
}

TEST(bad_files_are_named)
{
    put_file("text", "not a save");
    refused("thorp run absent.json", "absent.json");
    refused("thorp run --mod absent", "absent");
    refused("thorp run .", "is a folder");
    refused("thorp run text", "text:1:1: error: ");
    refused("thorp run --ticks 0 --save s >summary && thorp run s", "--load");
    refused("thorp run --ticks 0 --save s --no-compress >summary && thorp run s", "--load");
    refused("thorp run --load text", "\"text\"");
    refused("thorp why text ada", "\"text\"");
    refused("thorp check absent", "absent");
    refused("THORP_CONTENT=absent thorp run", "THORP_CONTENT");
}

TEST(a_name_cannot_steer_the_terminal)
{
    refused("thorp run \"$(printf '\\033[2J')\"", "\\u001b[2J");
}

TEST(results_that_cannot_be_written_are_an_error)
{
    refused("thorp run --ticks 1 --json >&-", "standard output");
    if (access("/dev/full", W_OK) == 0) {
        refused("thorp --help >/dev/full", "No space left");
    }
}

TEST(an_installed_program_finds_its_content)
{
    shell(0,
          "mkdir -p usr/bin usr/share/thorp && cp -R \"$THORP_CONTENT\" usr/share/thorp/content &&"
          "cp \"$(command -v thorp)\" usr/bin && unset THORP_CONTENT && "
          "PATH=usr/bin thorp run --ticks 1 --json");
    assert_true(printed_number("population") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_listed_command_has_help_with_an_example),
        SCRATCH_TEST(a_mistyped_word_gets_the_nearest_one),
        SCRATCH_TEST(bad_arguments_are_named),
        SCRATCH_TEST(bad_files_are_named),
        SCRATCH_TEST(a_name_cannot_steer_the_terminal),
        SCRATCH_TEST(results_that_cannot_be_written_are_an_error),
        SCRATCH_TEST(an_installed_program_finds_its_content),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
