// Invitations as people paste them, and the stored tokens.
#include "files/scratch.h"
#include "socket/token.h"

#include <limits.h>
#include <pwd.h>

static thorp_invitation read_well(const char *text, const char *code)
{
    thorp_invitation read;
    thorp_error error;
    if (thorp_invitation_read(text, code, &read, sizeof read, &error) != THORP_OK) {
        fail_msg("%s: %s", text, error.message);
    }
    return read;
}

TEST(an_invitation_is_found_however_it_is_pasted)
{
    static const char *const forms[] = {
        "wss://example.org/rooms/Ab-3",
        "  WSS://Example.ORG:443/rooms/Ab-3/ \r\n",
        "\xEF\xBB\xBFwss://example.org/rooms/Ab-3",
        "Join us at <wss://example.org/rooms/Ab-3>, tonight!",
        "thorp run --join wss://example.org/rooms/Ab-3.",
        "\xE2\x80\x9Chttps://example.org/rooms/Ab-3\xE2\x80\x9D",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        thorp_invitation read = read_well(forms[i], NULL);
        assert_string_equal(read.text, forms[0]);
        assert_string_equal(read.server, "wss://example.org");
        assert_string_equal(read.code, "Ab-3");
    }
}

TEST(a_server_and_a_code_make_an_invitation)
{
    assert_string_equal(read_well("192.168.1.5", "a").text, "ws://192.168.1.5:8467/rooms/a");
    assert_string_equal(read_well("ws://[::1]:9/", "a").text, "ws://[::1]:9/rooms/a");
    assert_string_equal(read_well("wss://h/games/thorp", "a").text, "wss://h/games/thorp/rooms/a");
    assert_string_equal(read_well("ws://h/rooms/a", "a").text, "ws://h/rooms/a");
    assert_string_equal(read_well("h:81", NULL).code, "");
    thorp_invitation first;
    thorp_invitation second;
    assert_int_equal(thorp_invitation_create("h", &first, sizeof first, NULL), THORP_OK);
    assert_int_equal(thorp_invitation_create("h", &second, sizeof second, NULL), THORP_OK);
    assert_true(strlen(first.code) >= 20);
    assert_string_not_equal(first.code, second.code);
    assert_string_equal(read_well(first.text, NULL).code, first.code);
}

TEST(what_is_no_invitation_is_refused_with_the_cause)
{
    static const char *const cases[][3] = {
        {"", NULL, "no host"},
        {"ftp://h", NULL, "neither ws://"},
        {"ws://h:0", NULL, "port"},
        {"ws://h:65536", NULL, "port"},
        {"ws://h:8x", NULL, "port"},
        {"ws://[nothing]", NULL, "no host"},
        {"ws://me@h", NULL, "no host"},
        {"ws://h/a%0d%0ab", NULL, "path"},
        {"see you soon", NULL, "several words"},
        {"ws://h/rooms/a", "b", "another room"},
        {"ws://h", "../../etc/passwd", "code"},
        {"ws://h", "", "code"},
        {"ws://h/rooms/a.b", NULL, "code"},
        {"ws://h/rooms/caf\xC3\xA9s", NULL, "code"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        thorp_invitation read;
        thorp_error error = {0};
        if (!thorp_invitation_read(cases[i][0], cases[i][1], &read, sizeof read, &error)) {
            fail_msg("%s was read as %s", cases[i][0], read.text);
        }
        assert_contains(error.message, cases[i][2]);
    }
}

typedef struct claim {
    uint8_t token[THORP_TOKEN_SIZE];
    int lock;
} claim;

static claim claim_for(const char *invitation, bool hosts)
{
    address room;
    claim made;
    assert_int_equal(address_read(invitation, &room, NULL), THORP_OK);
    assert_int_equal(token_claim("data/tokens", &room, hosts, made.token, &made.lock, NULL),
                     THORP_OK);
    return made;
}

static bool same(claim a, claim b)
{
    return memcmp(a.token, b.token, sizeof a.token) == 0;
}

TEST(players_of_one_user_differ_and_keep_their_parts_in_any_order)
{
    claim host = claim_for("ws://127.0.0.1:1/rooms/a", true);
    claim first = claim_for("ws://127.0.0.1:1/rooms/a", false);
    claim second = claim_for("ws://127.0.0.1:1/rooms/a", false);
    assert_false(same(host, first) || same(host, second) || same(first, second));
    assert_false(same(host, claim_for("ws://127.0.0.1:1/rooms/a", true)));
    assert_true(same(host, claim_for("ws://127.0.0.1:1/rooms/b", true)));
    assert_true(same(host, claim_for("ws://127.0.0.1:3/rooms/a", true)));
    assert_false(same(first, claim_for("ws://127.0.0.1:3/rooms/a", false)));
    assert_false(same(host, claim_for("ws://elsewhere/rooms/a", true)));
    close(host.lock);
    close(first.lock);
    assert_true(same(first, claim_for("ws://localhost:2/rooms/a", false)));
    assert_true(same(host, claim_for("ws://localhost:2/rooms/a", true)));
}

TEST(a_token_is_private_and_survives_an_editor_but_not_damage)
{
    const char *path = "data/tokens/h.host";
    umask(0);
    claim host = claim_for("h/rooms/a", true);
    struct stat status;
    assert_true(stat(path, &status) == 0 && (status.st_mode & 0777) == 0600);
    assert_true(stat("data/tokens", &status) == 0 && (status.st_mode & 0777) == 0700);

    char edited[100];
    snprintf(edited, sizeof edited, "\xEF\xBB\xBF%.64s \r\n", file_text(path));
    put_file(path, edited);
    assert_true(same(host, claim_for("h/rooms/b", true)));

    put_file(path, "12345");
    address room = {.host = "h", .room = "c"};
    thorp_error error;
    assert_int_equal(token_claim("data/tokens", &room, true, host.token, &host.lock, &error),
                     THORP_ERROR_DAMAGED);
    assert_contains(error.message, path);
    assert_string_equal(file_text(path), "12345");
}

TEST(tokens_have_a_place_without_a_home_in_the_environment)
{
    thorp_bytes folder;
    const struct passwd *account = getpwuid(geteuid());
    unsetenv("XDG_DATA_HOME");
    unsetenv("HOME");
    assert_int_equal(thorp_data_path("tokens", &folder, NULL) == THORP_OK, account != NULL);
    assert_true(!account || strstr(folder.data, account->pw_dir) == folder.data);
    thorp_bytes_free(&folder);
    setenv("HOME", "/elsewhere", 1);
    assert_int_equal(thorp_data_path("tokens", &folder, NULL), THORP_OK);
    assert_string_equal(folder.data, "/elsewhere/.local/share/thorp/tokens");
    thorp_bytes_free(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_invitation_is_found_however_it_is_pasted),
        cmocka_unit_test(a_server_and_a_code_make_an_invitation),
        cmocka_unit_test(what_is_no_invitation_is_refused_with_the_cause),
        SCRATCH_TEST(players_of_one_user_differ_and_keep_their_parts_in_any_order),
        SCRATCH_TEST(a_token_is_private_and_survives_an_editor_but_not_damage),
        cmocka_unit_test(tokens_have_a_place_without_a_home_in_the_environment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
