// Reading files up to a limit, and replacing them whole or not at all.
#include "files/scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>

static int count_entries(void)
{
    DIR *folder = opendir(".");
    int count = -2;
    while (folder && readdir(folder)) {
        count++;
    }
    assert_true(folder && closedir(folder) == 0);
    return count;
}

TEST(a_file_is_read_up_to_the_limit_and_no_further)
{
    thorp_bytes bytes;
    thorp_error error;
    put_file("five", "12345");
    assert_int_equal(thorp_file_read("five", 5, &bytes, &error), THORP_OK);
    assert_string_equal(bytes.data, "12345");
    thorp_bytes_free(&bytes);
    assert_int_equal(thorp_file_read("five", 4, &bytes, &error), THORP_ERROR_FILE);
    assert_contains(error.message, "limit of 4 bytes");
    assert_null(bytes.data);
    assert_int_equal(thorp_file_read("/dev/zero", 100000, &bytes, &error), THORP_ERROR_FILE);
    assert_contains(error.message, "limit of 100000 bytes");
}

TEST(a_failure_names_the_path_and_the_cause)
{
    thorp_bytes bytes;
    thorp_error error;
    assert_int_equal(thorp_file_read("absent", 5, &bytes, &error), THORP_ERROR_FILE);
    assert_string_equal(error.message, "cannot read \"absent\": No such file or directory");
    assert_int_equal(thorp_file_read(".", 5, &bytes, &error), THORP_ERROR_FILE);
    assert_contains(error.message, "Is a directory");
    assert_int_equal(thorp_file_check_writable("absent/file", &error), THORP_ERROR_FILE);
    assert_string_equal(error.message, "cannot write \"absent/file\": No such file or directory");
    assert_int_equal(thorp_file_write(".", "x", 1, &error), THORP_ERROR_FILE);
    assert_contains(error.message, "Is a directory");
    char name[2000] = {0};
    memset(name, 'n', sizeof name - 1);
    assert_int_equal(thorp_file_write(name, "x", 1, &error), THORP_ERROR_FILE);
    assert_contains(error.message, "too long");
}

TEST(a_write_that_fails_halfway_leaves_the_old_file_and_nothing_else)
{
    static const char large[4096];
    put_file("save", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    thorp_result result = thorp_file_write("save", large, sizeof large, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(result, THORP_ERROR_FILE);
    assert_string_equal(file_text("save"), "old");
    assert_int_equal(count_entries(), 1);
}

TEST(checking_a_path_leaves_no_file)
{
    assert_int_equal(thorp_file_check_writable("save", NULL), THORP_OK);
    assert_int_equal(count_entries(), 0);
}

TEST(a_write_keeps_links_and_permissions)
{
    put_file("saves/old", "old");
    assert_int_equal(chmod("saves/old", 0600), 0);
    assert_int_equal(symlink("old", "saves/latest"), 0);
    assert_int_equal(symlink("saves/new", "next"), 0);
    assert_int_equal(thorp_file_write("saves/latest", "one", 3, NULL), THORP_OK);
    assert_int_equal(thorp_file_write("next", "two", 3, NULL), THORP_OK);
    assert_string_equal(file_text("saves/old"), "one");
    assert_string_equal(file_text("saves/new"), "two");
    struct stat status;
    assert_int_equal(stat("saves/old", &status), 0);
    assert_int_equal(status.st_mode & 0777U, 0600);
}

TEST(a_pipe_is_written_and_not_replaced)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_int_equal(thorp_file_write("pipe", "abc", 3, NULL), THORP_OK);
    char received[8] = {0};
    assert_int_equal(read(reader, received, sizeof received - 1), 3);
    assert_string_equal(received, "abc");
    close(reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_file_is_read_up_to_the_limit_and_no_further),
        SCRATCH_TEST(a_failure_names_the_path_and_the_cause),
        SCRATCH_TEST(a_write_that_fails_halfway_leaves_the_old_file_and_nothing_else),
        SCRATCH_TEST(checking_a_path_leaves_no_file),
        SCRATCH_TEST(a_write_keeps_links_and_permissions),
        SCRATCH_TEST(a_pipe_is_written_and_not_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
