// Saving while the world goes on.
#include "files/scratch.h"
#include "support/town.h"

#include <errno.h>
#include <sys/wait.h>

// A fork saves the wide one.
static town *open_town(int32_t side)
{
    return town_open(NULL, "{'map': {'size': [%d, %d]}, 'creatures': [{'at': [3, 3]}]}", side,
                     side);
}

static void assert_same_bytes(thorp_bytes *got, const thorp_bytes *expected)
{
    assert_int_equal(got->size, expected->size);
    assert_memory_equal(got->data, expected->data, expected->size);
    thorp_bytes_free(got);
}

TEST(the_save_is_of_the_world_as_it_was_when_it_began)
{
    for (int32_t side = 60; side <= 600; side *= 10) {
        town *t = open_town(side);
        thorp_bytes before;
        thorp_bytes got;
        thorp_saving *to_file;
        thorp_saving *to_bytes;
        assert_int_equal(thorp_world_save(t->world, &before, NULL), THORP_OK);
        assert_int_equal(
            thorp_saving_begin("a.thorp", t->world, THORP_SAVE_REPLACE, &to_file, NULL), THORP_OK);
        assert_int_equal(thorp_saving_begin(NULL, t->world, 0, &to_bytes, NULL), THORP_OK);
        town_step(t, 100);
        town_free(t);
        assert_int_equal(thorp_saving_end(to_bytes, &got, NULL), THORP_OK);
        assert_int_equal(thorp_save_decompress(&got, NULL), THORP_OK);
        assert_same_bytes(&got, &before);
        thorp_saving_destroy(to_bytes);
        thorp_saving_destroy(to_file);
        assert_int_equal(thorp_save_read("a.thorp", &got, NULL), THORP_OK);
        assert_same_bytes(&got, &before);
        thorp_bytes_free(&before);
    }
}

// Nobody reads the pipe yet, so a save made at once would never return.
TEST(a_large_world_does_not_wait_for_its_file)
{
    town *t = open_town(600);
    thorp_saving *saving;
    thorp_bytes got;
    assert_int_equal(mkfifo("slow", 0600), 0);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(thorp_saving_begin("slow", t->world, 0, &saving, NULL), THORP_OK);
    // Nor does the fork hold on to what this process closes.
    close(ends[1]);
    assert_int_equal(read(ends[0], &(char){0}, 1), 0);
    close(ends[0]);
    assert_false(thorp_saving_is_done(saving));
    assert_int_equal(thorp_save_read("slow", &got, NULL), THORP_OK);
    assert_int_equal(thorp_saving_end(saving, NULL, NULL), THORP_OK);
    thorp_saving_destroy(saving);
    thorp_bytes_free(&got);
    town_free(t);
}

TEST(a_refusal_comes_back_and_no_process_is_left)
{
    town *t = open_town(600);
    thorp_saving *saving;
    thorp_error error;
    put_file("notes.txt", "mine");
    assert_int_equal(thorp_saving_begin("notes.txt", t->world, 0, &saving, NULL), THORP_OK);
    assert_int_equal(thorp_saving_end(saving, NULL, &error), THORP_ERROR_OCCUPIED);
    assert_non_null(strstr(error.message, "notes.txt"));
    assert_string_equal(file_text("notes.txt"), "mine");
    thorp_saving_destroy(saving);

    assert_int_equal(thorp_saving_begin(NULL, t->world, 0, &saving, NULL), THORP_OK);
    thorp_saving_destroy(saving);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(errno, ECHILD);
    town_free(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_save_is_of_the_world_as_it_was_when_it_began),
        SCRATCH_TEST(a_large_world_does_not_wait_for_its_file),
        SCRATCH_TEST(a_refusal_comes_back_and_no_process_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
