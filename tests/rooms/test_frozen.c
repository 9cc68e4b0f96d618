// What must never change: the hashes, a kept room of each format, and the bytes of protocol 1.
// Given a file's name, this program writes a kept room there instead, for freezing a later format.
#include "base/bytes.h"
#include "rooms/network.h"
#include "session/secret.h"
#include "thorp/files.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    NOTES = 3,
    SIMULATION_AT = 9, // in a kept room, after the magic and the format
};

static const char password[] = "open sesame";

static void insist_hex(secret value, const char *expected)
{
    char hex[2 * sizeof value + 1];
    for (size_t i = 0; i < sizeof value; i++) {
        (void)snprintf(hex + 2 * i, 3, "%02x", value.bytes[i]);
    }
    assert_string_equal(hex, expected);
}

// FIPS 180-2, appendix B, and the first halves of those in RFC 7914, section 11.
TEST(the_hashes_give_the_published_answers)
{
    secret s;
    assert_true(secret_hash("abc", 3, &s));
    insist_hex(s, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    assert_true(secret_derive("passwd", 6, "salt", 1, &s));
    insist_hex(s, "55ac046e56e3089fec1691c22544b605f94185216dde0465e68b9d57c20dacbc");
    assert_true(secret_derive("Password", 8, "NaCl", 80000, &s));
    insist_hex(s, "4ddcd8f60b98be21830cee5ef22701f9641a4418d04c0414aeff08876b34ab56");
}

// Its notes are in the log, and not yet in its base.
static int freeze(const char *path)
{
    network *n = network_open(1);
    network_keep(n);
    seat *host = network_host(n);
    seat *guest = network_guest(n);
    host->room.password = guest->room.password = password;
    seat_play(host);
    seat_play(guest);
    for (uint32_t i = 1; i <= NOTES; i++, network_run(n, 1000)) {
        assert_int_equal(burrow_note(guest->session, 1, i), THORP_OK);
    }
    assert_int_equal(thorp_session_set_chunk(guest->session, "graffiti", "hi", 2, NULL), THORP_OK);
    network_run(n, 1000);
    thorp_rooms_stop(n->rooms);
    thorp_result result = thorp_file_write(path, n->kept.data, n->kept.size, NULL);
    network_close(n);
    return result != THORP_OK;
}

static void reopen(const char *path, bool simulate)
{
    network *n = network_open(1);
    network_keep(n);
    n->def.simulate = simulate;
    seat *host = network_host(n);
    seat *guest = network_guest(n);
    (void)snprintf(n->kept_code, sizeof n->kept_code, "%s", host->room.code);
    assert_int_equal(thorp_file_read(path, THORP_SAVE_MAX_SIZE, &n->kept, NULL), THORP_OK);

    seat *stranger = seat_start(network_host(n));
    network_await(n, stranger, THORP_SESSION_ENDED);
    assert_int_equal(seat_status(stranger).reason, THORP_REASON_NOT_OWNER);
    assert_in_range(seat_status(seat_play(host)).first_tick, 200, 300);
    stranger = seat_start(network_guest(n));
    network_await(n, stranger, THORP_SESSION_ENDED);
    assert_int_equal(seat_status(stranger).reason, THORP_REASON_PASSWORD);
    seat *invited = network_guest(n);
    invited->room.password = password;
    assert_int_equal(seat_status(seat_play(invited)).player, 3);
    assert_int_equal(seat_status(seat_play(guest)).player, 2);

    network_agree(n);
    const thorp_world *world = thorp_session_world(host->session);
    size_t size = 0;
    assert_int_equal(burrow_read_notes(world).last[1], NOTES);
    assert_memory_equal(thorp_world_chunk(world, "graffiti", &size), "hi", 2);
    network_close(n);
}

TEST(a_frozen_room_reopens_with_its_owner_members_password_and_log)
{
    thorp_bytes paths;
    assert_int_equal(
        thorp_folder_list(THORP_SOURCE_DIR "/tests/rooms/frozen", ".room", &paths, NULL), THORP_OK);
    assert_true(paths.data[0]);
    for (const char *path = paths.data; *path; path += strlen(path) + 1) {
        reopen(path, false);
        reopen(path, true);
    }
    thorp_bytes_free(&paths);
}

static void reseal(thorp_bytes *kept)
{
    size_t size = kept->size - sizeof(uint64_t);
    little_endian_put((uint8_t *)kept->data + size, sizeof(uint64_t),
                      XXH3_64bits(kept->data, size));
}

// The first frozen room, as if players of that simulation version had left it.
static network *kept_under(int32_t simulation, seat **host)
{
    network *n = network_open(1);
    network_keep(n);
    *host = network_host(n);
    (void)snprintf(n->kept_code, sizeof n->kept_code, "%s", (*host)->room.code);
    assert_int_equal(thorp_file_read(THORP_SOURCE_DIR "/tests/rooms/frozen/format-1.room",
                                     THORP_SAVE_MAX_SIZE, &n->kept, NULL),
                     THORP_OK);
    n->kept.data[SIMULATION_AT] = (char)simulation;
    reseal(&n->kept);
    return n;
}

TEST(a_room_kept_under_a_later_simulation_is_refused_and_left_alone)
{
    seat *host;
    network *n = kept_under(thorp_simulation_version() + 1, &host);
    network_await(n, seat_start(host), THORP_SESSION_ENDED);
    assert_int_equal(seat_status(host).reason, THORP_REASON_VERSION);
    assert_int_equal(n->kept.data[SIMULATION_AT], thorp_simulation_version() + 1);
    network_close(n);
}

TEST(everyone_is_told_when_a_log_runs_again_under_a_later_simulation)
{
    for (int32_t behind = 0; behind <= 1; behind++) {
        seat *host;
        network *n = kept_under(thorp_simulation_version() - behind, &host);
        seat *guest = network_guest(n);
        assert_int_equal(strstr(seat_status(seat_play(host)).message, "may differ") != NULL,
                         behind);
        assert_string_equal(seat_status(seat_play(guest)).message, seat_status(host).message);
        assert_int_equal(strstr(n->log, "earlier simulation") != NULL, behind);
        network_agree(n);
        assert_int_equal(burrow_read_notes(thorp_session_world(host->session)).last[1], NOTES);
        assert_int_equal(n->kept.data[SIMULATION_AT], thorp_simulation_version());
        network_close(n);
    }
}

TEST(a_room_whose_fingerprint_nobody_has_opens_for_those_who_take_its_content)
{
    seat *host;
    network *n = kept_under(thorp_simulation_version(), &host);
    // After the simulation come the code and the password, each behind its length.
    n->kept.data[SIMULATION_AT + 2 + strlen(n->kept_code) + 2 + sizeof(secret)] ^= 1;
    reseal(&n->kept);
    network_await(n, seat_start(host), THORP_SESSION_ENDED);
    assert_int_equal(seat_status(host).reason, THORP_REASON_CONTENT);
    seat *again = network_host(n);
    memcpy(again->room.token, host->room.token, sizeof host->room.token);
    again->room.take_content = 1;
    assert_in_range(seat_status(seat_play(again)).first_tick, 200, 300);
    network_close(n);
}

#define ZEROES_8 "\0\0\0\0\0\0\0\0"
#define ZEROES_32 ZEROES_8 ZEROES_8 ZEROES_8 ZEROES_8

static void insist_bytes(thorp_connection *c, const char *expected, size_t size)
{
    char heard[256];
    assert_int_equal(thorp_connection_output(c, heard, size), size);
    assert_memory_equal(heard, expected, size);
}

#define SAYS(text) thorp_connection_receive(c, text, sizeof(text) - 1, 0)
#define HEARS(text) insist_bytes(c, text, sizeof(text) - 1)

// Spelled out from docs/compatibility.md, since the two ends share their code and could drift
// together.
TEST(a_conversation_in_protocol_1_has_these_bytes)
{
    network *n = network_open(1);
    network_start(n);
    thorp_connection *c = thorp_rooms_connect(n->rooms, NULL, NULL, 0);
    // Hello to the room "r" from "Z", a host at speed 1 that awaits 2 players for 9 ticks.
    SAYS("\x5b\x01\x06THORP\0\x01\x01\x02r\0\x20" ZEROES_32 "\x20" ZEROES_32
         "\x02Z\0\x01\x01\x02\x0a\0\0\0\x2a\0");
    uint8_t welcome[64];
    assert_int_equal(thorp_connection_output(c, welcome, 1), 1);
    size_t length = thorp_connection_output(c, welcome + 1, welcome[0]);
    assert_memory_equal(welcome + 1, "\x21\x01", 2);                // player 1, and an epoch
    assert_memory_equal(welcome + length - 4, "\x2a\0\x01\0\0", 5); // send the town

    SAYS("\x04\x07\0\x05\x01"
         "\x03\x08\x01x");                // a town of one byte at tick 5
    SAYS("\x06\x02\x01\x05\x02!\0");      // the command "!"
    SAYS("\x08\x03\x02\x05\x02n\0\x01v"); // the chunk "n"
    SAYS("\x03\x04\x02\x01");             // speed 2, paused
    HEARS("\x11\x22\x02\x01\0\x32\x01\x05\x0e\x01\x01\x01\0\0\x02Z\0\0");
    HEARS("\x02\x24\x02");
    HEARS("\x07\x30\x05\x01\x01\x02!\0");
    HEARS("\x09\x31\x05\x01\x02\x02n\0\x01v");
    SAYS("\x01\x0b");
    HEARS("\x1d\x20\x01\x1aThe player left the room.\0");
    assert_false(thorp_connection_has_output(c));
    network_close(n);
}

int main(int count, char **words)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hashes_give_the_published_answers),
        cmocka_unit_test(a_frozen_room_reopens_with_its_owner_members_password_and_log),
        cmocka_unit_test(a_room_kept_under_a_later_simulation_is_refused_and_left_alone),
        cmocka_unit_test(everyone_is_told_when_a_log_runs_again_under_a_later_simulation),
        cmocka_unit_test(a_room_whose_fingerprint_nobody_has_opens_for_those_who_take_its_content),
        cmocka_unit_test(a_conversation_in_protocol_1_has_these_bytes),
    };
    return count > 1 ? freeze(words[1]) : cmocka_run_group_tests(tests, NULL, NULL);
}
