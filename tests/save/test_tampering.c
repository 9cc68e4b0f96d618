// A save with any one value changed is refused, or else passes the audit and runs on.
// THORP_TAMPERINGS asks for more cases than the usual few hundred.
#include "save/small_town.h"
#include "save/tamper.h"
#include "world/building.h"
#include "world/claims.h"

enum {
    USUAL_CASES = 600,
    CASES_PER_MOMENT = 50,
};

static bool is_sound(thorp_world *w)
{
    return thorp_world_audit(w, &failure) == THORP_OK &&
           thorp_world_step(w, 400, &failure) == THORP_OK &&
           (thorp_world_audit(w, &failure) == THORP_OK || is_fault_of_input(failure.message));
}

TEST(a_tampered_save_is_refused_or_sound)
{
    const char *asked = getenv("THORP_TAMPERINGS");
    long cases = asked ? strtol(asked, NULL, 10) : USUAL_CASES;
    thorp_world_def def = town_def(NULL);
    thorp_world *w = town_at(NULL, 0);
    long refused = 0;
    long unsound = 0;
    for (long seed = 0; seed < cases; seed++) {
        step(w, seed % CASES_PER_MOMENT ? 0 : 1 + 9000 * CASES_PER_MOMENT / (cases / 2));
        char what[400];
        text description = text_in(what, sizeof what);
        thorp_world *changed = copy_of(w);
        thorp_world *loaded = NULL;
        tamper(changed, &(dice){.key = (uint64_t)seed}, &description);
        refused += reload(changed, &def, &loaded) != THORP_OK;
        if (loaded && !is_sound(loaded)) {
            print_message("After a change to%s: %s\n", what, failure.message);
            unsound++;
        }
        thorp_world_destroy(loaded);
        thorp_world_destroy(changed);
    }
    thorp_world_destroy(w);
    assert_int_equal(unsound, 0);
    assert_in_range(refused, cases / 50, cases / 2);
}

TEST(a_save_in_which_a_bed_is_promised_twice_is_refused)
{
    thorp_world_def def = town_def(NULL);
    thorp_world *w = town_at(NULL, 17 * HOUR);
    building *home = building_get(w, thorp_world_find(w, "home"));
    assert_true(link_count(w, &claimants_relation, home->id) > 1);
    home->type = rules_find(w->rules, &building_section, "bed");
    thorp_world *loaded;
    assert_fails(reload(w, &def, &loaded), THORP_ERROR_DAMAGED, "promised twice");
    thorp_world_destroy(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tampered_save_is_refused_or_sound),
        cmocka_unit_test(a_save_in_which_a_bed_is_promised_twice_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
