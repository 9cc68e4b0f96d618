// The file of a sweep's results: appended to as runs end, and read again to resume or to merge.
#include "sweep/sweep.h"

#include "common/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char line_start[] = "{\"seed\":";

static int fail_file(const results *r)
{
    return complain("cannot use \"%s\": %s", r->path, strerror(errno));
}

static const variant *find_variant(const sweep *s, const thorp_json *result)
{
    char *settings = json_as_text(thorp_json_get(result, "set"));
    const variant *found = NULL;
    for (size_t i = 0; !found && i < s->variant_count; i++) {
        found = strcmp(s->variants[i].settings, settings) == 0 ? &s->variants[i] : NULL;
    }
    free(settings);
    return found;
}

static sweep_run *find_run(const sweep *s, const variant *v, const thorp_json *result)
{
    uint64_t seed = 0;
    if (!v || !read_unsigned(thorp_json_text(thorp_json_get(result, "seed")), &seed) ||
        seed - s->first_seed >= s->seed_count) {
        return NULL;
    }
    uint64_t number = (uint64_t)(v - s->variants) * s->seed_count + (seed - s->first_seed);
    return number % s->shard_count == s->shard ? &s->runs[number / s->shard_count] : NULL;
}

static int compare_repeat(const results *r, const sweep_run *run, const thorp_json *result)
{
    const char *digest = thorp_json_text(thorp_json_get(result, "digest"));
    char *member = format_string("\"digest\":\"%s\"", digest ? digest : "");
    bool agrees = strstr(run->line, member) != NULL;
    free(member);
    if (!agrees) {
        complain("\"%s\" holds two different results for seed %" PRIu64 " with %s", r->path,
                 run->seed, run->variant->label);
    }
    return agrees ? STATUS_OK : STATUS_FAILED;
}

static bool same_origin(const run_origin *a, const run_origin *b)
{
    return a->simulation == b->simulation && strcmp(a->content, b->content) == 0;
}

static int take_origin(results *r, const sweep *s, const thorp_json *result, size_t number)
{
    run_origin origin = {.simulation = json_integer(result, "simulation")};
    snprintf(origin.content, sizeof origin.content, "%s",
             thorp_json_text(thorp_json_get(result, "content")));
    if (r->origin.content[0] && !same_origin(&origin, &r->origin)) {
        return complain("line %zu of \"%s\" was played with other content or another simulation "
                        "version than those before it; keep them in separate files",
                        number, r->path);
    }
    r->origin = origin;
    r->is_foreign = !same_origin(&origin, &s->origin);
    return STATUS_OK;
}

static int take_result(results *r, const sweep *s, const thorp_json *result, size_t number)
{
    const variant *v = find_variant(s, result);
    if (v && strcmp(s->setup_hash, thorp_json_text(thorp_json_get(result, "setup"))) != 0) {
        return complain("line %zu of \"%s\" was played with another scenario or other options; "
                        "give --out a new file",
                        number, r->path);
    }
    if (take_origin(r, s, result, number) != STATUS_OK) {
        return STATUS_BAD_INPUT;
    }
    sweep_run *run = find_run(s, v, result);
    int64_t status = json_integer(result, "status");
    if (!run) {
        r->others = make_room(r->others, r->other_count, sizeof *r->others);
        r->others[r->other_count++] = json_as_text(result);
        return STATUS_OK;
    }
    // A run that could not be played, perhaps for want of memory, is tried again.
    if (status != STATUS_OK && status != STATUS_FAILED) {
        return STATUS_OK;
    }
    if (run->line) {
        return compare_repeat(r, run, result);
    }
    run->line = json_as_text(result);
    run->status = (int)status;
    return STATUS_OK;
}

static int take_line(results *r, const sweep *s, const char *line, size_t length, size_t number)
{
    if (strspn(line, " \t\r\n") == length) {
        return STATUS_OK;
    }
    thorp_json *result = NULL;
    thorp_json_parse(NULL, r->path, line, length, &result, NULL);
    size_t compared = (size_t)smaller((int64_t)strcspn(line, "\r\n"), sizeof line_start - 1);
    int status = STATUS_OK;
    bool has_seed = thorp_json_text(thorp_json_get(result, "seed")) != NULL;
    int64_t format = json_integer(result, "format");
    if (has_seed && format > SWEEP_FORMAT) {
        status = complain("line %zu of \"%s\" has format %" PRId64 ", but this Thorp reads format "
                          "%d; update Thorp",
                          number, r->path, format, SWEEP_FORMAT);
    } else if (has_seed && format > 0 && thorp_json_text(thorp_json_get(result, "content")) &&
               thorp_json_text(thorp_json_get(result, "setup"))) {
        status = take_result(r, s, result, number);
    } else if (!result && strncmp(line, line_start, compared) == 0 &&
               (number > 1 || compared > 1)) {
        caution("line %zu of \"%s\" was cut short, so its run counts as not played", number,
                r->path);
    } else {
        status = complain("line %zu of \"%s\" is not a sweep's result; give --out another file",
                          number, r->path);
    }
    thorp_json_destroy(result);
    return status;
}

static int take_lines(results *r, const sweep *s)
{
    char *line = NULL;
    size_t capacity = 0;
    int status = STATUS_OK;
    bool ended = true;
    rewind(r->file);
    for (size_t number = 1; status == STATUS_OK; number++) {
        ssize_t length = getline(&line, &capacity, r->file);
        if (length <= 0) {
            status = feof(r->file) ? STATUS_OK : fail_file(r);
            break;
        }
        ended = line[length - 1] == '\n';
        status = take_line(r, s, line, (size_t)length, number);
    }
    free(line);
    return status == STATUS_OK && !ended && !r->is_foreign ? results_append(r, "") : status;
}

int results_open(results *r, const char *path, sweep *s)
{
    *r = (results){.path = path};
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return complain("--out needs an ordinary file, and \"%s\" is not one", path);
    }
    if (thorp_file_same(path, "/dev/stdout") || thorp_file_same(path, "/dev/stderr")) {
        return complain("--out needs a file of its own, and this program's output goes to \"%s\"",
                        path);
    }
    r->file = fopen(path, "a+b");
    if (!r->file) {
        return fail_file(r);
    }
    // Some cluster file systems have no locks; the sweep then goes ahead without one.
    if (is_locked_by_another(r->file)) {
        return complain("another sweep is writing \"%s\"; give each shard its own file", path);
    }
    return take_lines(r, s);
}

int results_append(const results *r, const char *line)
{
    return fprintf(r->file, "%s\n", line) < 0 || fflush(r->file) != 0 ? fail_file(r) : STATUS_OK;
}

int results_tidy(results *r, const sweep *s)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = text_open(&text, &size);
    for (size_t i = 0; i < s->run_count + r->other_count; i++) {
        fprintf(stream, "%s\n", i < s->run_count ? s->runs[i].line : r->others[i - s->run_count]);
    }
    text_close(stream);
    if (ON_WINDOWS) { // which replaces no open file
        fclose(r->file);
        r->file = NULL;
    }
    return write_text(r->path, text, size);
}

void results_close(results *r)
{
    for (size_t i = 0; i < r->other_count; i++) {
        free(r->others[i]);
    }
    free(r->others);
    if (r->file) {
        fclose(r->file);
    }
}
