// A fortress's save with any one value changed is refused, or else passes the audit and runs on.
// THORP_TAMPERINGS asks for more cases.
#include "save/saving.h"
#include "save/tamper.h"
#include "support/town.h"

#include <stdlib.h>

enum {
    USUAL_CASES = 150,
    MOMENTS = 15,
};

static const char *const works[] = {
    "{'do':'paint','rect':[6,6,12,12],'floor':1,'terrain':'cave_floor'}",
    "{'do':'paint','rect':[12,12,1,1],'floor':1,'terrain':'stairs'}",
    "{'do':'paint','rect':[12,12,1,1],'terrain':'stairs'}",
    "{'do':'paint','rect':[20,0,2,4],'terrain':'water'}",
    "{'do':'add_stock','at':[9,11],'stock':{'log':20,'stone':20,'mushrooms':60,'keg':2,'bucket':2}"
    "}",
    "{'do':'add_stock','at':[9,12],'stock':{'tankard':3},'liquid':'beer'}",
    "{'do':'add_stock','at':[9,13],'stock':{'sword':2,'bed':2},'quality':3}",
    "{'do':'place','id':'mason','type':'mason','at':[7,7,1]}",
    "{'do':'place','id':'still','type':'still','at':[13,7,1]}",
    "{'do':'place','type':'water_barrel','at':[16,5]}",
    "{'do':'add_bill','target':'mason','job':'make_chair','times':9}",
    "{'do':'add_bill','target':'mason','job':'make_door','until':2}",
    "{'do':'add_bill','target':'still','job':'brew_beer'}",
    "{'do':'zone','rect':[7,14,3,3],'floor':1,'priority':2,'accepts':['stone','furniture']}",
    "{'do':'zone','rect':[14,14,2,2],'floor':1,'grows':'cave_mushroom'}",
    "{'do':'zone','id':'yard','rect':[0,0,20,20],'purpose':'area'}",
    "{'do':'allow','target':'ada','zone':'yard'}",
    "{'do':'dig','rect':[18,10,4,4],'floor':1}",
    "{'do':'dig','rect':[11,16,1,1],'floor':1,'into':'channel'}",
    "{'do':'build_structure','type':'wall','rect':[14,14,4,4],'outline':true}",
    "{'do':'place_structure','type':'bed','rect':[10,10,1,1],'floor':1}",
    "{'do':'set_work_priority','target':'bo','work':'mining','priority':1}",
    "{'do':'draft','target':'cy','to':[11,11]}",
    "{'do':'start_raid','raid':'goblins','count':1}",
};

static town *open_fortress(void)
{
    town *t = delve_open(
        NULL, "{'start':{'month':4},'thirst':true,'map':{'size':[24,24],'floors':3},'buildings':["
              "{'type':'barn','at':[2,2],'stock':{'berries':400}}],'creatures':["
              "{'id':'ada','at':[8,9]},{'id':'bo','at':[9,9]},{'id':'cy','at':[10,9]},"
              "{'at':[11,9]},{'at':[12,9]},{'at':[13,9]},{'at':[14,9]},{'at':[15,9]}]}");
    for (int i = 0; i < COUNT_OF(works); i++) {
        town_do(t, "%s", works[i]);
    }
    return t;
}

static bool is_sound(thorp_world *w)
{
    return thorp_world_audit(w, &failure) == THORP_OK &&
           thorp_world_step(w, 400, &failure) == THORP_OK &&
           (thorp_world_audit(w, &failure) == THORP_OK || is_fault_of_input(failure.message));
}

TEST(a_tampered_fortress_is_refused_or_sound)
{
    const char *asked = getenv("THORP_TAMPERINGS");
    long cases = asked ? strtol(asked, NULL, 10) : USUAL_CASES;
    town *t = open_fortress();
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = t->rules;
    long refused = 0;
    long unsound = 0;
    for (long seed = 0; seed < cases; seed++) {
        town_step(t, seed % (cases / MOMENTS + 1) ? 0 : HOUR / 3);
        char what[400];
        text description = text_in(what, sizeof what);
        thorp_world *changed = reloaded(t->world, &def);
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
    town_close(t);
    assert_int_equal(unsound, 0);
    assert_in_range(refused, cases / 50, cases / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_tampered_fortress_is_refused_or_sound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
