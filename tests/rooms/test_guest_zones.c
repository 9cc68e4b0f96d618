// Guests may give no "id", so they name a zone by its number.
#include "session/guests.h"
#include "support/town.h"

TEST(a_guest_zones_without_an_id)
{
    town *t = town_open(NULL, "{}");
    char *first = town_json("{'do':'zone','rect':[1,1,2,2]}");
    char *more = town_json("{'do':'zone','target':%lld,'rect':[3,1,1,1]}",
                           (long long)town_do(t, "%s", first));
    char *named = town_json("{'do':'zone','id':'a','rect':[1,1,2,2]}");
    assert_int_equal(guests_allow_command(t->rules, NULL, first, NULL), THORP_OK);
    assert_int_equal(guests_allow_command(t->rules, NULL, more, NULL), THORP_OK);
    assert_int_not_equal(guests_allow_command(t->rules, NULL, named, NULL), THORP_OK);
    town_do(t, "%s", more);
    assert_int_equal(thorp_json_count(town_get(t, "zones")), 1);
    assert_int_equal(thorp_world_zone_cells(t->world, (thorp_rect){0, 0, 9, 9}, NULL, 0, 0), 5);
    free(first);
    free(more);
    free(named);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_guest_zones_without_an_id)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
