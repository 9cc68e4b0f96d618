// Kills a change before each of its steps on the disk in turn, and its recovery too.
#include "files/scratch.h"
#include "thorp/mods.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>

static int steps_left = -1;
static bool can_exchange;

static void step(void)
{
    if (steps_left >= 0 && steps_left-- == 0) {
        raise(SIGKILL);
    }
}

// These take the place of the C library's.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int rename(const char *from, const char *to)
{
    step();
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

#ifdef RENAME_EXCHANGE
int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
{
    step();
    errno = EINVAL;
    return can_exchange ? (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags) : -1;
}
#endif

int unlink(const char *path)
{
    step();
    return unlinkat(AT_FDCWD, path, 0);
}

int mkdir(const char *path, mode_t mode)
{
    step();
    return mkdirat(AT_FDCWD, path, mode);
}

int fsync(int descriptor)
{
    (void)descriptor; // it changes nothing that a killed process could show, and is slow
    return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static const thorp_mods_def def = {.size = sizeof def, .flags = THORP_MODS_FORCE, .folder = "mods"};

static thorp_result install_new(void)
{
    return thorp_mods_install(&def, (const char *[]){"2/top", "2/left", "2/right", NULL}, NULL,
                              NULL);
}

static thorp_result remove_both(void)
{
    return thorp_mods_remove(&def, (const char *[]){"left", "top", NULL}, NULL, NULL);
}

static thorp_result recover(void)
{
    return thorp_mods_recover(&def, NULL);
}

static bool is_killed(thorp_result (*call)(void), int after)
{
    pid_t child = fork();
    if (child == 0) {
        steps_left = after;
        _exit(call());
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 0);
    return WIFSIGNALED(status);
}

// A letter for each place: the first of its file, or "-".
static const char *state_on_disk(void)
{
    static const char *const places[] = {"mods/top/note", "mods/left/note", "mods/right/note",
                                         "mods/.replaced/left/note", "mods/.replaced/top/note"};
    static char letters[6];
    for (int i = 0; i < 5; i++) {
        letters[i] = *(access(places[i], F_OK) == 0 ? file_text(places[i]) : "-");
    }
    return letters;
}

static void set_up_old_state(void)
{
    nftw("mods", remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    assert_int_equal(
        thorp_mods_install(&def, (const char *[]){"1/top", "1/left", NULL}, NULL, NULL), THORP_OK);
    put_file("mods/left/note", "edited");
}

static void kill_everywhere(thorp_result (*call)(void), const char *new_state)
{
    put_file("1/top/mod.json", "{\"version\": \"1\", \"depends\": {\"left\": \"1\"}}");
    put_file("1/left/mod.json", "{\"version\": \"1\"}");
    put_file("2/top/mod.json",
             "{\"version\": \"2\", \"depends\": {\"left\": \"2\", \"right\": \"2\"}}");
    put_file("2/left/mod.json", "{\"version\": \"2\"}");
    put_file("2/right/mod.json", "{\"version\": \"2\"}");
    put_file("1/top/note", "1");
    put_file("1/left/note", "1");
    put_file("2/top/note", "2");
    put_file("2/left/note", "2");
    put_file("2/right/note", "2");
    for (int exchanges = 0; exchanges < 2; exchanges++) {
        can_exchange = exchanges;
        int olds = 0;
        int news = 0;
        for (bool killed = true; killed;) {
            set_up_old_state();
            killed = is_killed(call, olds + news);
            for (int after = 0; is_killed(recover, after); after++) {
            }
            assert_int_not_equal(access("mods/.thorp-work", F_OK), 0);
            bool is_old = news == 0 && strcmp(state_on_disk(), "1e---") == 0;
            if (is_old) {
                assert_int_equal(call(), THORP_OK);
            }
            assert_string_equal(state_on_disk(), new_state);
            assert_int_not_equal(access("mods/top/.thorp-incoming", F_OK), 0);
            olds += is_old;
            news += !is_old;
        }
        print_message("%d kills left the old state, and %d the new\n", olds, news - 1);
        assert_true(olds > 5 && news > 5);
    }
}

static void a_killed_update_leaves_the_old_state_or_the_new(void **state)
{
    (void)state;
    kill_everywhere(install_new, "222e-");
}

static void a_killed_removal_does_too(void **state)
{
    (void)state;
    kill_everywhere(remove_both, "---e-");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_killed_update_leaves_the_old_state_or_the_new),
        SCRATCH_TEST(a_killed_removal_does_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
