// The `thorp` program: picks a command, and makes sure that its results were written.
#include "common/system.h"
#include "input/load.h"
#include "support/command.h"
#include "support/progress.h"

#include <errno.h>
#include <string.h>

// clang-format off
static const command *const commands[] = {
    &run_command,
    &check_command,
    &new_command,
#ifdef THORP_WITH_MODS
    &mod_command,
#endif
    &blame_command,
    &graph_command,
    &schema_command,
    &reasons_command,
    &why_command,
#ifdef THORP_WITH_SESSION
    &replay_command,
#endif
    &diff_command,
    &dump_command,
    &path_command,
    &bench_command,
    &sweep_command,
    NULL,
};
// clang-format on

static void print_overview(FILE *out)
{
    fputs("Thorp simulates a town whose citizens choose for themselves.\n\n"
          "Usage: thorp COMMAND [ARGUMENTS]\n\nCommands:\n",
          out);
    for (const command *const *c = commands; *c; c++) {
        fprintf(out, "  %-8s %s\n", (*c)->name, (*c)->summary);
    }
    fputs("\nExamples:\n"
          "  thorp run --years 5 --save town.thorp   simulate the stock town and save it\n"
          "  thorp run flood.json --mod my_mod       run a scenario under a mod\n"
          "  thorp why town.thorp ada                ask why a citizen does what she does\n"
          "  thorp run --help                        list a command's options\n"
          "  thorp --version                         print the version\n\n"
          "Exit status: 0 success; 1 a check, expectation, audit or digest failed;\n"
          "2 bad usage or bad input.\n",
          out);
}

// NULL after a complaint.
static const command *find_command(const char *name)
{
    nearest_name nearest = {.word = name};
    for (const command *const *c = commands; *c; c++) {
        if (strcmp((*c)->name, name) == 0) {
            return *c;
        }
        nearest_name_offer(&nearest, (*c)->name);
    }
    nearest_name_offer(&nearest, "--help");
    nearest_name_offer(&nearest, "--version");
    complain("unknown command \"%s\"%s", name,
             nearest.best ? nearest.hint : "; thorp --help lists the commands");
    return NULL;
}

static int dispatch(int count, char **words)
{
    if (count < 1) {
        print_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("thorp %s\n", thorp_version());
        return STATUS_OK;
    }
    bool help = !strcmp(words[0], "--help") || !strcmp(words[0], "-h") || !strcmp(words[0], "help");
    if (help && count == 1) {
        print_overview(stdout);
        return STATUS_OK;
    }
    const command *c = find_command(words[help ? 1 : 0]);
    if (!c) {
        return STATUS_BAD_INPUT;
    }
    if (help) {
        command_print_help(c);
        return STATUS_OK;
    }
    return command_start(c, count, words);
}

static int flush_results(void)
{
    bool failed_earlier = ferror(stdout) != 0;
    if (fflush(stdout) != 0) {
        // A reader such as `head` that has had enough needs no message.
        return errno == EPIPE ? STATUS_BAD_INPUT
                              : complain("cannot write to standard output: %s", strerror(errno));
    }
    return failed_earlier ? complain("cannot write to standard output") : STATUS_OK;
}

int main(int count, char **words)
{
    prepare_streams();
    before_message = progress_clear;
    load_set_program(words[0]);
    int status = dispatch(count - 1, words + 1);
    return worse(status, flush_results());
}
