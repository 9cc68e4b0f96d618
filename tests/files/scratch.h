// An empty working folder for each test, and plain files in it.
#ifndef THORP_TESTS_SCRATCH_H
#define THORP_TESTS_SCRATCH_H

#include "base/testing.h"
#include "thorp/files.h"

#include <ftw.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

static inline int enter_scratch(void **state)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/thorp-test-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    *state = mkdtemp(path);
    return *state ? chdir(path) : -1;
}

static inline int remove_entry(const char *path, const struct stat *status, int type,
                               struct FTW *at)
{
    (void)status, (void)type, (void)at;
    return remove(path);
}

static inline int leave_scratch(void **state)
{
    return chdir("/") || nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

// Creates the folders on the way.
static inline void put_file(const char *path, const char *text)
{
    char folder[PATH_MAX];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0777);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

// The text lasts until the next call.
static inline const char *file_text(const char *path)
{
    static thorp_bytes bytes;
    thorp_bytes_free(&bytes);
    assert_int_equal(thorp_file_read(path, THORP_MAX_CONTENT_FILE, &bytes, NULL), THORP_OK);
    return bytes.data;
}

#endif
