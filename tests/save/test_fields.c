// Field tables drive save, load, digest, compare, dump and audit.
#include "save/toy.h"

typedef struct fixture {
    toy_box *box;
    world *w;
} fixture;

static int set_up(void **state)
{
    static fixture f;
    f.box = toy_box_of(&toy_mechanism, TOY_CONTENT);
    f.w = toy_world(f.box);
    *state = &f;
    return 0;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    world_destroy(f->w);
    toy_box_free(f->box);
    return 0;
}

static void assert_refused(const world *w, const toy_box *box, thorp_result code, const char *words)
{
    world *loaded = NULL;
    assert_fails(reload(w, &box->def, &loaded), code, words);
    assert_null(loaded);
}

static void every_type_of_field_survives_a_load(void **state)
{
    fixture *f = *state;
    world *loaded = reloaded(f->w, &f->box->def);
    toy expected = *toy_of(f->w, FIRST_TOY);
    const toy *t = toy_of(loaded, FIRST_TOY);
    assert_memory_equal(t->note.bytes, "a\0\xff", 4);
    assert_memory_equal(t, &expected, offsetof(toy, note));
    assert_memory_equal(t->pockets, expected.pockets, sizeof t->pockets);
    assert_int_equal(paint_of(loaded, FIRST_TOY, "blue")->amount, 12);
    assert_int_equal(loaded->seed, UINT64_MAX - 6);
    assert_int_equal(loaded->tick, 77);
    assert_int_equal(map_cost(&loaded->map, (cell){3, 4}), 3);
    assert_int_equal(thorp_world_digest(loaded), thorp_world_digest(f->w));
    assert_int_equal(thorp_world_audit(loaded, NULL), THORP_OK);
    const entity *next = entity_create(loaded, ENTITY_DEATH, (cell){0});
    assert_int_equal(next->id, (uint64_t)1 << 32 | 1 << 4 | ENTITY_DEATH);
    world_destroy(loaded);
}

static void the_digest_sees_every_saved_byte_and_no_derived_one(void **state)
{
    fixture *f = *state;
    uint64_t digest = thorp_world_digest(f->w);
    char *record = (char *)toy_of(f->w, FIRST_TOY);
    for (const field *member = toy_fields; member->name; member++) {
        for (size_t i = 0; member->type != FIELD_BLOB && i < member->size * (size_t)member->count;
             i++) {
            record[member->offset + i] ^= 1;
            assert_int_equal(thorp_world_digest(f->w) == digest, member->derived);
            record[member->offset + i] ^= 1;
        }
    }
    toy_of(f->w, FIRST_TOY)->note.bytes[2] = 'b';
    assert_int_not_equal(thorp_world_digest(f->w), digest);
}

static void a_comparison_names_the_entity_table_and_field(void **state)
{
    fixture *f = *state;
    world *twin = reloaded(f->w, &f->box->def);
    thorp_error error;
    assert_int_equal(thorp_world_compare(f->w, twin, &error), THORP_OK);
    toy_of(twin, THIRD_TOY)->pockets[1].count = 4;
    assert_int_equal(thorp_world_compare(f->w, twin, &error), THORP_ERROR_CHECK);
    assert_contains(error.message, "death 42: toy.pockets[1].count: 0 != 4");
    paint_of(twin, FIRST_TOY, "blue")->amount = 0;
    assert_int_equal(thorp_world_compare(f->w, twin, &error), THORP_ERROR_CHECK);
    assert_contains(error.message, "death 10: paint[\"blue\"].amount: 12 != 0");
    entity_remove(twin, FIRST_TOY);
    assert_int_equal(thorp_world_compare(f->w, twin, &error), THORP_ERROR_CHECK);
    assert_contains(error.message, "death 10: only in the first");
    map_paint(twin, (rect){1, 2, 1, 1}, 2);
    assert_int_equal(thorp_world_compare(f->w, twin, &error), THORP_ERROR_CHECK);
    assert_contains(error.message, "terrain at [1,2]: \"grass\" != \"sand\"");
    world_destroy(twin);
}

static void assert_audit_says(const world *w, const char *words)
{
    thorp_error error;
    assert_int_equal(thorp_world_audit(w, &error), THORP_ERROR_CHECK);
    assert_contains(error.message, words);
}

static void the_audit_finds_what_a_rebuild_would_change(void **state)
{
    world *w = ((fixture *)*state)->w;
    w->map.costs[21] = 9;
    assert_audit_says(w, "the cost at [1, 1]");
    link_add(w, &toy_friend, FIRST_TOY, THIRD_TOY);
    assert_audit_says(w, "the relation \"friend\"");
    toy_of(w, FIRST_TOY)->doubled = 3;
    assert_audit_says(w, "3 becomes -10 in doubled of toy of death 10");
    toy_of(w, THIRD_TOY)->alarm = 100;
    assert_audit_says(w, "toy.alarm of entity 42, due at tick 100, is missed");
}

static void a_value_outside_its_range_is_refused_by_name(void **state)
{
    fixture *f = *state;
    toy *t = toy_of(f->w, THIRD_TOY);
    t->color = 0;
    assert_refused(f->w, f->box, THORP_ERROR_DAMAGED, "toy.color of death 42 is missing");
    t->pockets[0].count = 1;
    assert_refused(f->w, f->box, THORP_ERROR_DAMAGED, "pockets.color of death 42 is missing");
    t->target.y = 10;
    assert_refused(f->w, f->box, THORP_ERROR_DAMAGED, "toy.target of death 42 is [0, 10], off");
    t->bounded = 101;
    assert_refused(f->w, f->box, THORP_ERROR_DAMAGED, "is 101, outside -5 to 100");
    t->accent = 4;
    assert_refused(f->w, f->box, THORP_ERROR_DAMAGED, "accent holds a number that has no name");
}

static void names_are_matched_under_reordered_and_renamed_content(void **state)
{
    fixture *f = *state;
    toy_box *box = toy_box_of(
        &toy_mechanism,
        "{\"terrain\": [{\"name\": \"sand\", \"cost\": 5}, {\"name\": \"grass\", \"cost\": 1}],"
        " \"colors\": [{\"name\": \"navy\"}, {\"name\": \"pink\"}, {\"name\": \"red\"},"
        " {\"name\": \"green\"}], \"renames\": {\"colors\": {\"blue\": \"navy\"}}}");
    world *loaded = reloaded(f->w, &box->def);
    assert_int_equal(toy_of(loaded, FIRST_TOY)->color, color_named(loaded, "green"));
    assert_int_equal(toy_of(loaded, FIRST_TOY)->pockets[2].color, color_named(loaded, "navy"));
    assert_int_equal(paint_of(loaded, FIRST_TOY, "navy")->amount, 12);
    assert_int_equal(map_cost(&loaded->map, (cell){3, 4}), 5);
    assert_int_equal(entity_get(loaded, TOWN_ID)->host_value, 1); // it heard of the change
    world_destroy(loaded);
    toy_box_free(box);
}

static void what_the_content_lacks_is_listed_and_not_dropped(void **state)
{
    fixture *f = *state;
    toy_box *box = toy_box_of(&toy_mechanism, "{\"terrain\": [{\"name\": \"grass\", \"cost\": 1}],"
                                              " \"colors\": [{\"name\": \"red\"}]}");
    assert_refused(f->w, box, THORP_ERROR_CONTENT,
                   "\"sand\" (10 uses), color \"green\" (1 use), color \"blue\" (3 uses)");
    toy_box_free(box);
}

static void a_new_table_loads_as_zero_and_a_lost_one_is_listed(void **state)
{
    fixture *f = *state;
    toy_box *early = toy_box_of(&early_toy_mechanism, TOY_CONTENT);
    assert_refused(f->w, early, THORP_ERROR_CONTENT, "field paint (1 use)");
    world *old = toy_world(early);
    world *loaded = reloaded(old, &f->box->def);
    paint_of(f->w, FIRST_TOY, "blue")->amount = 0;
    assert_int_equal(thorp_world_digest(loaded), thorp_world_digest(f->w));
    world_destroy(loaded);
    world_destroy(old);
    toy_box_free(early);
}

static void a_dump_is_json_with_names(void **state)
{
    thorp_bytes save = save_of(((fixture *)*state)->w);
    thorp_bytes dump;
    thorp_json *root;
    assert_int_equal(thorp_save_dump(NULL, save.data, save.size, &dump, NULL), THORP_OK);
    assert_int_equal(thorp_json_parse(NULL, "", dump.data, dump.size, &root, NULL), THORP_OK);
    assert_int_equal(thorp_json_count(thorp_json_get(root, "entities")), 3);
    assert_contains(dump.data,
                    "\"note\":{\"hex\":\"6100ff\"},\"pockets\":{\"2\":{\"color\":\"blue\"");
    assert_contains(dump.data, "\"paint\":{\"blue\":{\"amount\":12}}");
    assert_contains(dump.data, "[[1,3],[2,5],[1,12]]");
    thorp_json_destroy(root);
    thorp_bytes_free(&dump);
    thorp_bytes_free(&save);
}

static void every_cut_and_every_flipped_bit_is_refused(void **state)
{
    fixture *f = *state;
    thorp_bytes save = save_of(f->w);
    thorp_error error;
    world *loaded;
    for (size_t size = 1; size < save.size; size++) {
        assert_int_equal(thorp_world_load(&f->box->def, save.data, size, &loaded, &error),
                         THORP_ERROR_DAMAGED);
        assert_contains(error.message, "cut short");
    }
    for (size_t bit = 0; bit < save.size * 8; bit++) {
        flip_bit(&save, bit);
        assert_int_not_equal(thorp_world_load(&f->box->def, save.data, save.size, &loaded, &error),
                             THORP_OK);
        assert_contains(error.message, bit / 8 < SAVE_MAGIC_SIZE ? "not a Thorp save" : " save ");
        flip_bit(&save, bit);
    }
    thorp_bytes_free(&save);
}

static void a_flipped_bit_behind_a_good_checksum_is_refused_or_sound(void **state)
{
    fixture *f = *state;
    thorp_bytes save = save_of(f->w);
    int32_t refused = 0;
    for (size_t bit = (size_t)SAVE_HEADER_SIZE * 8; bit < save.size * 8; bit++) {
        flip_bit(&save, bit);
        envelope_seal(save.data, save.size);
        world *loaded;
        if (thorp_world_load(&f->box->def, save.data, save.size, &loaded, NULL) == THORP_OK) {
            assert_int_equal(thorp_world_audit(loaded, NULL), THORP_OK);
        }
        refused += !loaded;
        world_destroy(loaded);
        flip_bit(&save, bit);
    }
    assert_true(refused > 1000);
    thorp_bytes_free(&save);
}

static void a_newer_format_is_refused_by_name(void **state)
{
    fixture *f = *state;
    thorp_bytes save = save_of(f->w);
    save.data[SAVE_FORMAT_AT] = 7;
    memcpy(save.data + SAVE_WRITER_AT, "9.1.0", sizeof "9.1.0");
    thorp_error error;
    world *loaded;
    assert_int_equal(thorp_world_load(&f->box->def, save.data, save.size, &loaded, &error),
                     THORP_ERROR_VERSION);
    assert_contains(error.message, "format 7, from Thorp 9.1.0");
    thorp_bytes_free(&save);
}

#define TOY_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(every_type_of_field_survives_a_load),
        TOY_TEST(the_digest_sees_every_saved_byte_and_no_derived_one),
        TOY_TEST(a_comparison_names_the_entity_table_and_field),
        TOY_TEST(the_audit_finds_what_a_rebuild_would_change),
        TOY_TEST(a_value_outside_its_range_is_refused_by_name),
        TOY_TEST(names_are_matched_under_reordered_and_renamed_content),
        TOY_TEST(what_the_content_lacks_is_listed_and_not_dropped),
        TOY_TEST(a_new_table_loads_as_zero_and_a_lost_one_is_listed),
        TOY_TEST(a_dump_is_json_with_names),
        TOY_TEST(every_cut_and_every_flipped_bit_is_refused),
        TOY_TEST(a_flipped_bit_behind_a_good_checksum_is_refused_or_sound),
        TOY_TEST(a_newer_format_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
