// Runs shell lines in which `thorp` is the built program, and reads what they printed.
#ifndef THORP_TESTS_PROGRAM_H
#define THORP_TESTS_PROGRAM_H

#include "files/scratch.h"

#include <sys/wait.h>

// The line's output goes to the files "out" and "err".
static inline pid_t start_shell(const char *line)
{
    pid_t child = fork();
    if (child == 0) {
        setenv("THORP_CONTENT", THORP_SOURCE_DIR "/content", 1);
        execl("/bin/sh", "sh", "-c", "PATH=\"$1:$PATH\"; exec >out 2>err </dev/null; eval \"$2\"",
              "sh", THORP_PROGRAM_DIR, line, (char *)NULL);
        _exit(127);
    }
    assert_true(child > 0);
    return child;
}

static inline void assert_exit(pid_t child, const char *line, int expected)
{
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected) {
        fail_msg("%s\nended with %d (signal %d), not %d:\n%s", line, WEXITSTATUS(status),
                 WIFSIGNALED(status) ? WTERMSIG(status) : 0, expected, file_text("err"));
    }
}

static inline void shell(int expected_status, const char *line)
{
    assert_exit(start_shell(line), line, expected_status);
}

// Bad usage or input: status 2, a message with these words, and no result.
static inline void refused(const char *line, const char *words)
{
    shell(2, line);
    assert_contains(file_text("err"), words);
    assert_string_equal(file_text("out"), "");
}

// The output as JSON. It lasts until the next call.
static inline const thorp_json *printed_json(void)
{
    static thorp_json *root;
    thorp_json_destroy(root);
    root = NULL;
    const char *text = file_text("out");
    assert_int_equal(thorp_json_parse(NULL, "out", text, strlen(text), &root, NULL), THORP_OK);
    return root;
}

static inline int64_t printed_number(const char *key)
{
    const thorp_json *value = thorp_json_get(printed_json(), key);
    assert_int_equal(thorp_json_type(value), THORP_JSON_NUMBER);
    return thorp_json_scaled(value, 1, 0);
}

static inline uint64_t digest_after(const char *line)
{
    shell(0, line);
    const char *digest = thorp_json_text(thorp_json_get(printed_json(), "digest"));
    assert_non_null(digest);
    return strtoull(digest, NULL, 16);
}

// Writes a scenario with a barn and a hungry citizen. `more` is members, each followed by a comma.
static inline void put_scenario(const char *path, const char *more)
{
    char text[4096];
    snprintf(text, sizeof text,
             "{%s\n\"map\": {\"size\": [32, 32]}, \"start\": {\"month\": 4, \"hour\": 8},\n"
             "\"buildings\": [{\"id\": \"old barn.1\", \"type\": \"barn\", \"at\": [4, 4],"
             " \"stock\": {\"berries\": 200}}],\n"
             "\"creatures\": [{\"id\": \"ada\", \"kind\": \"citizen\", \"at\": [10, 20],"
             " \"needs\": {\"FOOD\": 20}}]}\n",
             more);
    put_file(path, text);
}

#endif
