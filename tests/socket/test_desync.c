// What `thorp run` does when its town is the odd one.
#include "cli/program.h"
#include "socket/stage.h"

static bool has_ended(pid_t child)
{
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)child, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid != 0;
}

TEST(the_odd_player_writes_a_bundle_reloads_and_records_on)
{
    stage *s = stage_open((thorp_rooms_def){.stall_ms = 300000}, false);
    thorp_client_def client = {.size = sizeof client, .url = s->facts.local_url};
    thorp_session_def def = {.size = sizeof def, .world = s->town->world, .speed = 1};
    thorp_room_def room = {
        .size = sizeof room, .code = "odd", .token = {1}, .players = 2, .ticks = 30000};
    assert_int_equal(thorp_client_create(&client, &def, &room, &s->players[0], NULL), THORP_OK);
    char line[THORP_URL_SIZE + 100];
    snprintf(
        line, sizeof line,
        "XDG_DATA_HOME=$PWD exec thorp run --join %s --room odd --wait 120 --record rec --json",
        s->facts.local_url);
    pid_t guest = start_shell(line);
    AWAIT(s, tick_of(s->players[0]) > 10);

    // Behind the session's back. On a tie the owner's town wins.
    const char *spawn = "{\"do\":\"spawn\",\"id\":\"stowaway\",\"kind\":\"citizen\",\"at\":[3,3]}";
    assert_int_equal(thorp_world_command(s->town->world, spawn, NULL, NULL), THORP_OK);
    AWAIT(s, access("rec.2", F_OK) == 0);
    thorp_session *host = thorp_client_session(s->players[0]);
    assert_int_equal(thorp_session_set_speed(host, THORP_SPEED_UNPACED, false, NULL), THORP_OK);
    AWAIT(s, has_ended(guest));
    assert_exit(guest, line, 1);
    assert_contains(file_text("err"), "thorp diff thorp-desync-");
    assert_contains(file_text("out"), "stowaway");

    assert_int_equal(status_of(s->players[0]).desyncs, 0);
    assert_int_equal(digest_after("thorp replay rec.2 --json"), thorp_world_digest(s->town->world));
    shell(0, "thorp replay rec");
    shell(1, "thorp diff thorp-desync-*/mine.thorp thorp-desync-*/agreed.thorp");
    assert_contains(file_text("out"), "creature");
    thorp_client_destroy(s->players[0]);
    s->players[0] = NULL;
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_odd_player_writes_a_bundle_reloads_and_records_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
