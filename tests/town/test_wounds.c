// Wounds, the care of the fallen, and creatures on fire.
#include "kernel/labels.h"
#include "save/value.h"
#include "support/town.h"
#include "world/sheet.h"

#define MEADOW(hour) "'start':{'month':3,'hour':" #hour "},'map':{'size':[48,48]}"
#define BED "{'id':'bed','type':'bed','at':[30,10]}"
#define ADA "{'id':'ada','at':[10,10]}"
#define BO "{'id':'bo','at':[14,14]}"

static void wound(town *t, const char *kind, const char *part, int damage)
{
    town_do(t, "{'do':'wound','target':'ada','wound':'%s','part':'%s','damage':%d}", kind, part,
            damage);
}

TEST(one_who_is_left_lying_bleeds_to_death)
{
    town *t = delve_open(NULL, "{" MEADOW(9) ",'creatures':[" ADA "]}");
    wound(t, "cut", "trunk", 80);
    town_step(t, HOUR);
    assert_true(town_entity(t, "ada").downed);
    assert_contains(town_why_goal(t, "ada", "Work"), "downed");
    town_do(t, "{'do':'order','target':'ada','goal':'Go to','to':[20,20]}");
    town_await(t, "ada death wounds", 5 * HOUR);
    assert_int_equal(town_log_count(t, "ada step"), 0);
    assert_int_equal(town_number(t, "made.corpse"), 1);
    town_close(t);
}

TEST(the_fallen_are_tended_and_carried_to_bed_even_at_night)
{
    town *t = delve_open(NULL, "{" MEADOW(1) ",'buildings':[" BED "],'creatures':[" ADA
                                             ",{'id':'bo','at':[14,14],'needs':{'SLEEP':30}}]}");
    town_do(t, "{'do':'place','type':'bed','at':[15,14]}");
    town_step(t, HOUR / 2);
    assert_string_equal(town_text(t, "creatures.bo.action"), "SleepInBed");
    town_do(t, "{'do':'move','target':'ada','to':[40,40]}");
    wound(t, "cut", "leg", 80);
    town_await(t, "bo action_start Carry to bed Carry", 2 * HOUR);
    assert_int_equal(town_log_count(t, "ada tended"), 1);
    town_step(t, 100);
    town_audit(t);
    town_reload(t);
    assert_int_equal(town_entity(t, "ada").carried_by, town_id(t, "bo"));
    assert_int_equal(town_entity(t, "ada").area.y, town_entity(t, "bo").area.y);
    town_await(t, "ada rescued", 2 * HOUR);
    town_step(t, 2);
    assert_int_equal(town_entity(t, "ada").inside, town_id(t, "bed"));
    // Its needs wait for it.
    double food = town_number(t, "creatures.ada.needs.FOOD");
    town_step_audited(t, 6 * HOUR, HOUR);
    assert_true(town_number(t, "creatures.ada.needs.FOOD") == food);
    town_await(t, "ada got_up", DAY);
    assert_in_range(town_entity(t, "ada").health, 400, 420);
    town_close(t);
}

static town *open_rescue(void)
{
    town *t =
        delve_open(NULL, "{" MEADOW(9) ",'buildings':[" BED "],'creatures':[" ADA "," BO "]}");
    wound(t, "bruise", "trunk", 80);
    town_await(t, "bo action_start Carry to bed Carry", 2 * HOUR);
    town_step(t, 200);
    return t;
}

TEST(a_rescue_can_end_at_any_point)
{
    const char *upsets[] = {
        "{'do':'remove','target':'bo'}",
        "{'do':'remove','target':'ada'}",
        "{'do':'remove','target':'bed'}",
        "{'do':'draft','target':'bo'}",
        "{'do':'wound','target':'bo','wound':'bruise','damage':80}",
        "{'do':'wound','target':'ada','wound':'cut','damage':80}",
    };
    for (size_t i = 0; i < sizeof upsets / sizeof *upsets; i++) {
        town *t = open_rescue();
        int x = town_entity(t, "bo").area.x;
        town_do(t, "%s", upsets[i]);
        town_step_audited(t, 3, 1);
        thorp_entity ada;
        if (thorp_world_entity(t->world, town_id(t, "ada"), &ada, sizeof ada)) {
            assert_int_equal(ada.carried_by, 0);
            assert_in_range(ada.area.x, x, x + 1);
        }
        town_step_audited(t, HOUR, 250);
        town_close(t);
    }
}

TEST(without_a_bed_the_job_says_so)
{
    town *t = delve_open(NULL, "{" MEADOW(9) ",'creatures':[" ADA "," BO "]}");
    wound(t, "bruise", "trunk", 80);
    town_await(t, "ada tended", HOUR);
    assert_contains(town_why(t, "ada"), "no free bed can be reached");
    town_close(t);
}

TEST(a_wounded_leg_lames_until_it_heals)
{
    town *t = delve_open(NULL, "{" MEADOW(9) ",'creatures':[" ADA "]}");
    int32_t lame = thorp_rules_find(t->rules, "statuses", "lame");
    wound(t, "bruise", "leg", 2);
    town_step(t, 3 * HOUR);
    assert_true(thorp_world_status(t->world, town_id(t, "ada"), lame));
    town_step(t, HOUR + HOUR / 4);
    assert_false(thorp_world_status(t->world, town_id(t, "ada"), lame));
    assert_int_equal(town_entity(t, "ada").health, 1000);
    town_close(t);
}

TEST(one_on_fire_runs_to_water_or_else_rolls)
{
    town *t = delve_open(
        NULL, "{" MEADOW(9) ",'buildings':[{'type':'well','at':[13,10]}],'creatures':[" ADA
                            ",{'id':'bo','at':[40,40]}]}");
    town_do(t, "{'do':'set_status','target':'ada','status':'on_fire'}");
    town_do(t, "{'do':'set_status','target':'bo','status':'on_fire'}");
    town_step_audited(t, HOUR, 150);
    assert_int_equal(town_log_count(t, "ada action_end Run to water smother pass"), 1);
    assert_int_equal(town_log_count(t, "bo action_end Roll on the ground smother pass"), 1);
    assert_string_equal(town_text(t, "creatures.bo.wounds.0.wound"), "burn");
    assert_in_range(town_entity(t, "ada").health, 700, 990);
    town_close(t);
}

TEST(a_fire_sets_alight_those_at_its_walls)
{
    town *t = delve_open(
        "{'patches':[{'section':'kinds','name':'citizen','field':'body.burning.catch_percent','set'"
        ":100}]}",
        "{" MEADOW(9) ",'buildings':[{'id':'barn','type':'barn','at':[11,10]}],'creatures':[" ADA
                      ",{'id':'bo','at':[9,10]}]}");
    town_do(t, "{'do':'ignite','target':'barn'}");
    town_step(t, 1);
    assert_int_equal(town_log_count(t, "ada caught_fire"), 1);
    assert_int_equal(town_log_count(t, "bo caught_fire"), 0);
    town_close(t);
}

// Zeroes one field of ada's sheet, found by the names that a save gives it.
static void blank(world *w, const char *table_name, const char *name)
{
    const sheet *page = sheet_of(w, label_target(w, "ada"));
    for (const table_layout *l = w->layouts.items; l < w->layouts.items + w->layouts.count; l++) {
        for (const field *f = l->table->fields; !strcmp(l->table->name, table_name) && f->name;
             f++) {
            if (!strcmp(f->name, name)) {
                memset((char *)part_of(w, l->table, page->id) + f->offset, 0, f->size);
            }
        }
    }
}

TEST(every_planted_fault_is_named)
{
    const char *faults[][3] = {
        {"sheet", "creature", "not the only one of a creature"},
        {"injuries", "pulse", "will never heal"},
        {"patient", "lying", "no carrier of its own"},
        {"patient", "follows", "no carrier of its own"},
        {"mood", "review", "never be looked at again"},
        {"", "", "both downed and drafted"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        town *t = open_rescue();
        thorp_error error = {0};
        sheet_of(t->world, town_id(t, "ada"))->drafted = !*faults[i][0];
        blank(t->world, faults[i][0], faults[i][1]);
        assert_int_equal(thorp_world_audit(t->world, &error), THORP_ERROR_CHECK);
        assert_contains(error.message, faults[i][2]);
        town_free(t);
    }
}

// A copy with one field of the sheet set to `value`, or NULL if that is refused.
static thorp_world *load_tampered(town *t, char *place, size_t size, int64_t value)
{
    thorp_error error;
    thorp_bytes save;
    thorp_world_def def;
    thorp_world *loaded = NULL;
    int64_t sound = integer_get(place, size);
    thorp_world_def_init(&def, sizeof def);
    def.rules = t->rules;
    integer_put(place, size, value);
    assert_int_equal(thorp_world_save(t->world, &save, &error), THORP_OK);
    integer_put(place, size, sound);
    thorp_result result = thorp_world_load(&def, save.data, save.size, &loaded, &error);
    thorp_bytes_free(&save);
    return result == THORP_OK ? loaded : NULL;
}

static int survive_tampering(town *t, const char *label, const table_layout *layout)
{
    char *record = sheet_part(t->world, layout->table, town_id(t, label));
    int loads = 0;
    for (const field *f = layout->table->fields; f->name; f++) {
        bool is_id = f->type == FIELD_ID;
        int64_t values[] = {is_id ? (int64_t)town_id(t, "bo") : 1,
                            is_id ? (int64_t)town_id(t, "ada") : f->max};
        for (int i = 0; i < 2 && (is_id || f->type == FIELD_BOOL || f->type == FIELD_NUMBER); i++) {
            thorp_world *w = load_tampered(t, record + f->offset, f->size, values[i]);
            thorp_error error;
            if (w) {
                assert_int_equal(thorp_world_step(w, 400, &error), THORP_OK);
                assert_int_equal(thorp_world_audit(w, &error), THORP_OK);
                thorp_world_destroy(w);
                loads++;
            }
        }
    }
    return loads;
}

TEST(a_damaged_sheet_is_refused_or_does_no_harm)
{
    town *t = open_rescue();
    const world *w = t->world;
    int loads = 0;
    for (const table_layout *l = w->layouts.items; l < w->layouts.items + w->layouts.count; l++) {
        if (l->table->on == ON(SHEET) && !l->table->keyed_by) {
            loads += survive_tampering(t, "ada", l) + survive_tampering(t, "bo", l);
        }
    }
    assert_true(loads > 20);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_who_is_left_lying_bleeds_to_death),
        cmocka_unit_test(the_fallen_are_tended_and_carried_to_bed_even_at_night),
        cmocka_unit_test(a_rescue_can_end_at_any_point),
        cmocka_unit_test(without_a_bed_the_job_says_so),
        cmocka_unit_test(a_wounded_leg_lames_until_it_heals),
        cmocka_unit_test(one_on_fire_runs_to_water_or_else_rolls),
        cmocka_unit_test(a_fire_sets_alight_those_at_its_walls),
        cmocka_unit_test(every_planted_fault_is_named),
        cmocka_unit_test(a_damaged_sheet_is_refused_or_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
