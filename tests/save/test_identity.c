// A town keeps its identity wherever it goes, and no result depends on it.
#include "save/small_town.h"

#include "base/bytes.h"
#include "save/envelope.h"
#include "save/reading.h"
#include "thorp/host.h"

static thorp_world *founded(uint64_t seed, uint64_t identity)
{
    thorp_world *w;
    thorp_world_def def = town_def(NULL);
    def.seed = seed;
    def.identity = identity;
    assert_ok(thorp_world_create(&def, &w, &failure));
    return w;
}

static thorp_save_facts facts_of(thorp_bytes save)
{
    thorp_save_facts facts;
    assert_ok(thorp_save_describe(NULL, save.data, save.size, &facts, sizeof facts, &failure));
    thorp_bytes_free(&save);
    return facts;
}

TEST(towns_founded_alike_are_one_unless_their_defs_tell_them_apart)
{
    thorp_world *towns[] = {founded(1, 0), founded(1, 0), founded(2, 0), founded(1, 77)};
    assert_int_equal(thorp_world_identity(towns[0]), thorp_world_identity(towns[1]));
    assert_int_not_equal(thorp_world_identity(towns[0]), thorp_world_identity(towns[2]));
    assert_int_equal(thorp_world_identity(towns[3]), 77);
    assert_int_equal(thorp_world_digest(towns[3]), thorp_world_digest(towns[0]));
    for (size_t i = 0; i < sizeof towns / sizeof *towns; i++) {
        thorp_world_destroy(towns[i]);
    }
}

TEST(an_identity_survives_play_a_save_and_other_mods)
{
    thorp_world *w = founded(5, UINT64_MAX);
    step(w, 40);
    thorp_save_facts facts = facts_of(save_of(w));
    assert_int_equal(facts.identity, UINT64_MAX);
    assert_int_equal(facts.seed, 5);
    assert_int_equal(facts.tick, 40);
    thorp_rules *modded = stock_with("{'items':[{'name':'amber'}]}");
    thorp_world *moved;
    assert_ok(thorp_world_reload(w, modded, &moved, &failure));
    assert_int_equal(thorp_world_identity(moved), UINT64_MAX);
    thorp_world_destroy(moved);
    thorp_world_destroy(w);
    thorp_rules_destroy(modded);
}

TEST(a_save_of_the_first_format_gains_an_identity_that_lasts)
{
    thorp_bytes save;
    assert_ok(thorp_save_read(THORP_SOURCE_DIR "/tests/save/frozen/format-1-simulation-001.thorp",
                              &save, &failure));
    thorp_rules *carried;
    assert_ok(thorp_rules_create(NULL, &carried, &failure));
    assert_ok(thorp_rules_add_save(carried, save.data, save.size, &failure));
    assert_ok(thorp_rules_finish(carried, &failure));
    thorp_world *w;
    thorp_world_def def = town_def(carried);
    assert_ok(thorp_world_load(&def, save.data, save.size, &w, &failure));
    step(w, 10);
    uint64_t identity = facts_of(save).identity;
    assert_int_not_equal(identity, 0);
    assert_int_equal(facts_of(save_of(w)).identity, identity);
    thorp_world_destroy(w);
    thorp_rules_destroy(carried);
}

// As format 1 had it. An identity of 1 and no unnamed mod take two bytes after the schema.
static uint64_t identity_in_first_format(const thorp_world *w)
{
    thorp_bytes save = save_of(w);
    save_reader r;
    assert_ok(save_open(&r, NULL, save.data, save.size, &failure));
    size_t at = (size_t)(r.schema.bytes - (uint8_t *)save.data) + r.schema.size;
    save_close(&r);
    save.size -= 2;
    memmove(save.data + at, save.data + at + 2, save.size - at);
    envelope_seal(save.data, save.size);
    save.data[SAVE_FORMAT_AT] = SAVE_FORMAT_WITHOUT_IDENTITY;
    size_t covered = save.size - SAVE_CHECKSUM_SIZE;
    little_endian_put((uint8_t *)save.data + covered, SAVE_CHECKSUM_SIZE,
                      checksum_of(save.data, covered));
    return facts_of(save).identity;
}

TEST(saves_of_the_first_format_are_of_one_town_only_by_the_games_mark)
{
    thorp_world *w = founded(1, 1);
    uint64_t unmarked = identity_in_first_format(w);
    step(w, 1);
    assert_int_not_equal(identity_in_first_format(w), unmarked);
    assert_ok(thorp_world_set_chunk(w, "thorp.name", "Elmby\n1", 7, &failure));
    uint64_t marked = identity_in_first_format(w);
    step(w, 1);
    assert_int_equal(identity_in_first_format(w), marked);
    assert_ok(thorp_world_set_chunk(w, "thorp.name", "Elmby\n2", 7, &failure));
    assert_int_not_equal(identity_in_first_format(w), marked);
    thorp_world_destroy(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(towns_founded_alike_are_one_unless_their_defs_tell_them_apart),
        cmocka_unit_test(an_identity_survives_play_a_save_and_other_mods),
        cmocka_unit_test(a_save_of_the_first_format_gains_an_identity_that_lasts),
        cmocka_unit_test(saves_of_the_first_format_are_of_one_town_only_by_the_games_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
