#include "support/destination.h"

#include "support/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const file_kind save_file = {"a save, or is damaged", "THORPSAV*"};
const file_kind recording_file = {"a recording", "THORPREC*"};
const file_kind trace_file = {"a trace", "{\"tick\":*,\"who\":*"};
const file_kind report_file = {"a sweep's report", "<!doctype html>*<title>Sweep of *"};
const file_kind city_file = {"the benchmark's city",
                             "{\"start\":{\"month\":1,\"hour\":16},\"map\":*"};
const file_kind paths_file = {"a list of paths", "\\[[][]*"};

static bool is_binary(const file_kind *kind)
{
    return kind == &save_file || kind == &recording_file;
}

// What else on the command line names the file of this output, or NULL.
static const char *find_rival(const arguments *given, const destination *output,
                              const destination *outputs)
{
    const char *path = option_text(given, output->option);
    for (int i = 0; i < given->operand_count; i++) {
        if (thorp_file_same(path, given->operands[i])) {
            return "an input";
        }
    }
    for (int i = 0; option_text_at(given, "--mod", i); i++) {
        if (thorp_file_same(path, option_text_at(given, "--mod", i))) {
            return "--mod";
        }
    }
    for (const destination *other = outputs; other < output; other++) {
        if (thorp_file_same(path, option_text(given, other->option))) {
            return other->option;
        }
    }
    if (output->kind != &save_file && thorp_file_same(path, option_text(given, "--load"))) {
        return "--load";
    }
    return is_binary(output->kind) && thorp_file_same(path, "/dev/stderr") ? "standard error"
                                                                           : NULL;
}

int check_destinations(const arguments *given, const destination *outputs)
{
    for (const destination *output = outputs; output->option; output++) {
        const char *path = option_text(given, output->option);
        const char *rival = find_rival(given, output, outputs);
        if (rival) {
            return complain("%s would overwrite \"%s\", which is %s%s", output->option, path,
                            rival[0] == '-' ? "also given as " : "", rival);
        }
        thorp_error error;
        const file_kind *kind = output->kind ? output->kind : &(file_kind){"", "*"};
        if (path && thorp_file_check_kind(path, kind->noun, kind->pattern, &error) != THORP_OK) {
            return print_error(stderr, &error);
        }
    }
    return STATUS_OK;
}

int check_save(const arguments *given, const thorp_world *world, int64_t tick)
{
    thorp_error error;
    const char *path = option_text(given, "--save");
    if (!path || option_given(given, "--replace") ||
        thorp_save_check_path(path, world, tick, &error) == THORP_OK) {
        return STATUS_OK;
    }
    return complain("%s; choose another name, or add --replace", error.message);
}

static uint32_t save_flags(const arguments *given)
{
    return (option_given(given, "--no-compress") ? THORP_SAVE_UNCOMPRESSED : 0U) |
           (option_given(given, "--replace") ? THORP_SAVE_REPLACE : 0U);
}

void save_beside(const arguments *given, const thorp_world *world)
{
    thorp_error error;
    thorp_bytes name = {0};
    if (thorp_file_free_name(option_text(given, "--save"), &name, &error) == THORP_OK &&
        thorp_save_write(name.data, world, save_flags(given), &error) == THORP_OK) {
        print_line(stderr, "thorp: the town was saved as \"%s\" instead", name.data);
    } else {
        (void)print_error(stderr, &error);
    }
    thorp_bytes_free(&name);
}

int write_save(const arguments *given, const thorp_world *world)
{
    thorp_error error;
    const char *path = option_text(given, "--save");
    if (!path || thorp_save_write(path, world, save_flags(given), &error) == THORP_OK) {
        return STATUS_OK;
    }
    int status = print_error(stderr, &error);
    if (error.code == THORP_ERROR_OCCUPIED) {
        save_beside(given, world);
    }
    return status;
}

bool would_replace(const char *path, const file_kind *kind)
{
    // The empty pattern passes only an empty file or a stream, where nothing is replaced.
    return path && thorp_file_check_kind(path, "", "", NULL) == THORP_ERROR_OCCUPIED &&
           thorp_file_check_kind(path, "", kind->pattern, NULL) == THORP_OK;
}

bool keep_aside(const char *path)
{
    thorp_bytes name = {0};
    char *real = realpath(path, NULL);
    // A link leaves the file in place until it is replaced, but not every file system has them.
    bool kept = real && thorp_file_free_name(real, &name, NULL) == THORP_OK &&
                (link(real, name.data) == 0 || (errno != EEXIST && rename(real, name.data) == 0));
    if (kept) {
        caution("this run may not go on from what \"%s\" held, so that is kept as \"%s\"; "
                "--replace would delete it",
                path, name.data);
    } else {
        complain("cannot keep what \"%s\" holds: %s", path, strerror(errno));
    }
    free(real);
    thorp_bytes_free(&name);
    return kept;
}

int write_text(const char *path, char *text, size_t size)
{
    thorp_error error;
    (void)fflush(stdout); // the path may lead there too
    thorp_result result = thorp_file_write(path, text, size, &error);
    free(text);
    return result == THORP_OK ? STATUS_OK : print_error(stderr, &error);
}

FILE *create_file(const char *path, const file_kind *kind)
{
    thorp_error error;
    int descriptor = -1;
    if (thorp_file_check_kind(path, kind->noun, kind->pattern, &error) != THORP_OK ||
        thorp_file_create(path, &descriptor, &error) != THORP_OK) {
        (void)print_error(stderr, &error);
        return NULL;
    }
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        complain("cannot write \"%s\": %s", path, strerror(errno));
        close(descriptor);
    }
    return file;
}

void spare_standard_output(const arguments *given)
{
    if (thorp_file_same(option_text(given, "--save"), "/dev/stdout") ||
        thorp_file_same(option_text(given, "--record"), "/dev/stdout")) {
        (void)dup2(STDERR_FILENO, STDOUT_FILENO);
    }
}
