// What presses a town: incidents, tired soil, spoiling food, thinning game, plague and bandits.
#include "support/town.h"

#define ADA "{'id':'ada','at':[10,20]}"
// Citizens without needs, so that a test sees nothing but what it is about.
#define TIRELESS "{'section':'kinds','name':'citizen','field':'needs','set':[]}"
#define MOD(sections, patches) "{" sections "'patches':[" TIRELESS patches "]}"
#define SPELLS "'statuses':[{'name':'fog'},{'name':'gale'},{'name':'rich'}],"
#define FOG "{'name':'fog','status':'fog','every_hours':[10,10],'warning_hours':3,'hours':5"

TEST(an_incident_is_foretold_lasts_its_time_and_outlives_a_save)
{
    town *t = town_open(MOD(SPELLS "'incidents':[" FOG ",'calm_hours':4}],",
                            ",{'section':'climate','field':'shifts','append':"
                            "{'by':-100,'when':{'type':'STATUS','status':'fog'}}}"),
                        "{'creatures':[" ADA "]}");
    int64_t foretold = town_await(t, "incident_coming fog", DAY);
    assert_string_equal(town_text(t, "incidents.fog.stage"), "coming");
    assert_true(town_number(t, "incidents.fog.hours_left") == 3);
    assert_true(town_number(t, "attributes.temperature") > 0);
    town_reload(t);
    assert_int_equal(town_await(t, "incident fog", DAY), foretold + 3 * HOUR);
    town_step(t, HOUR);
    assert_true(town_number(t, "attributes.temperature") < -50);
    assert_int_equal(town_await(t, "incident_over fog", DAY), foretold + 8 * HOUR);
    town_log_clear(t);
    assert_int_equal(town_await(t, "incident_coming fog", DAY), foretold + 21 * HOUR);
    assert_true(town_number(t, "attributes.temperature") > 0);
    assert_true(town_number(t, "incident_counts.fog") == 1);
    town_close(t);
}

TEST(incidents_come_one_at_a_time_and_follow_the_towns_state)
{
    const char *mod =
        MOD(SPELLS "'incidents':[" FOG
                   "},{'name':'gale','status':'gale','every_hours':[60,60],'hours':1,"
                   "'pace_modifiers':[{'percent':500,'when':{'type':'MEASURE','measure':'stock',"
                   "'goods':'log','operator':'GREATER_THAN','value':10,'per_person':true}}]}],",
            "");
    const char *scenario = "{'creatures':[" ADA ",{'at':[11,20]}],'buildings':["
                           "{'type':'stockpile','at':[4,4],'stock':{'log':%d}}]}";
    town *t = town_open(mod, scenario, 21);
    int64_t gale = town_await(t, "incident_coming gale", 4 * DAY);
    assert_int_equal(town_log_count(t, "incident_over fog"), 1);
    assert_int_equal(gale, 17 * HOUR);
    town_close(t);
    t = town_open(mod, scenario, 20);
    assert_true(town_await(t, "incident_coming gale", 4 * DAY) >= 59 * HOUR);
    town_close(t);
}

static double harvest_of(town *t, const char *path)
{
    double before = town_number(t, path);
    town_step(t, YEAR);
    return town_number(t, path) - before;
}

TEST(one_crop_tires_the_soil_and_another_or_a_fallow_year_rests_it)
{
    town *t = town_open(
        MOD("", ",{'section':'jobs','name':'grow_wheat','set':{'tires_percent':50,'tires_when':[]}}"
                ",{'section':'items','name':'tool','field':'uses','set':0}"),
        "{'buildings':[{'id':'field','type':'field','at':[20,10]}],"
        "'creatures':[{'at':[20,20],'profession':'farmer'}]}");
    assert_true(harvest_of(t, "made.wheat") == 512);
    assert_int_equal(town_log_count(t, "field soil_worn grow_wheat"), 1);
    assert_true(harvest_of(t, "made.wheat") == 256);
    town_reload(t);
    town_do(t, "{'do':'pause','target':'field'}");
    assert_true(town_number(t, "buildings.field.soil_percent") == 25);
    assert_true(harvest_of(t, "made.wheat") == 0);
    town_do(t, "{'do':'choose_work','target':'field','job':'grow_cabbage'}");
    town_do(t, "{'do':'resume','target':'field'}");
    town_step(t, DAY);
    assert_true(town_number(t, "buildings.field.soil_percent") == 82);
    town_close(t);
}

TEST(food_spoils_only_under_hardships_and_curing_saves_it)
{
    const char *scenario =
        "{'hardships':%s,'buildings':[{'type':'barn','at':[4,4],'stock':{'fish':100}},"
        "{'type':'stockpile','at':[12,4],'stock':{'firewood':50}},"
        "{'type':'curing_shed','at':[20,4]}],'creatures':[{'at':[10,12],'profession':'%s'}]}";
    const struct {
        const char *hardships, *profession;
        double fish, smoked;
    } cases[] = {
        {"false", "builder", 100, 0}, {"true", "builder", 0, 0}, {"true", "curer", 0, 100}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        town *t = town_open(MOD("", ""), scenario, cases[i].hardships, cases[i].profession);
        town_step_audited(t, 8 * DAY, DAY);
        assert_true(town_number(t, "stock.fish") == cases[i].fish);
        assert_true(town_number(t, "stock.smoked_fish") == cases[i].smoked);
        town_close(t);
    }
}

TEST(waters_are_fished_out_only_under_hardships)
{
    for (int on = 0; on <= 1; on++) {
        town *t = town_open(
            MOD("", ",{'section':'buildings','name':'fisher','field':'deposit.batches','set':3}"),
            "{'hardships':%s,'map':{'paint':[{'rect':[10,0,30,10],'terrain':'water'}]},"
            "'buildings':[{'id':'hut','type':'fisher','at':[20,10]}],"
            "'creatures':[{'at':[20,20],'profession':'fisher'}]}",
            on ? "true" : "false");
        town_step(t, 2 * DAY);
        assert_int_equal(town_log_count(t, "hut exhausted fisher"), on);
        assert_int_equal(town_number(t, "made.fish") > 15, !on);
        town_close(t);
    }
}

static double deer_left(int hunters, int side_of_area)
{
    town *t = town_open(MOD("", ",{'section':'kinds','name':'wolf','field':'wild','set':null}"),
                        "{'map':{'size':[96,96]},'wildlife':true,"
                        "'buildings':[{'id':'lodge','type':'hunter','at':[46,46]}],"
                        "'creatures':[" ADA ",{'at':[11,20]},{'at':[12,20]}]}");
    town_do(t, "{'do':'set_head_count','profession':'hunter','count':%d}", hunters);
    town_do(t, "{'do':'allow','target':'lodge','rect':[0,0,%d,%d]}", side_of_area, side_of_area);
    town_step(t, 2 * YEAR);
    double deer = town_number(t, "creature_counts.deer");
    town_close(t);
    return deer;
}

TEST(hunters_thin_the_deer_within_their_area)
{
    double unhunted = deer_left(0, 96);
    assert_true(deer_left(3, 96) * 2 < unhunted);
    assert_true(deer_left(3, 1) * 2 > unhunted);
}

static double plague_deaths(const char *first_profession)
{
    town *t = town_open(
        NULL,
        "{'start':{'month':3},'buildings':[{'type':'hospital','at':[20,10]},"
        "{'type':'barn','at':[10,10],'stock':{'wheat':2000}}],"
        "'creatures':[{'at':[20,20],'profession':'%s'},{'at':[21,20],'profession':'%s'}]}",
        first_profession, first_profession);
    for (int i = 0; i < 20; i++) {
        thorp_id id = town_do(t, "{'do':'spawn','at':[%d,24]}", 10 + i);
        town_do(t, "{'do':'infect','target':%llu,'disease':'plague'}", (unsigned long long)id);
    }
    town_step(t, 2 * DAY);
    double deaths = town_number(t, "deaths.disease");
    town_close(t);
    return deaths;
}

TEST(plague_kills_without_care)
{
    double untended = plague_deaths("builder");
    assert_true(untended >= 5);
    assert_true(plague_deaths("doctor") * 2 <= untended);
}

static double food_after_a_raid(const char *profession)
{
    town *t = town_open(MOD("", ""),
                        "{'buildings':[{'type':'barn','at':[30,30],'stock':{'wheat':5000}},"
                        "{'type':'watchtower','at':[40,30]}],"
                        "'creatures':[{'at':[41,35],'profession':'%s'}]}",
                        profession);
    town_step(t, 4 * HOUR);
    town_do(t, "{'do':'start_raid','raid':'bandits','count':3}");
    town_await(t, "raid_over bandits", 2 * DAY);
    assert_true(town_number(t, "creature_counts.bandit") == 0);
    double food = town_number(t, "stock.wheat");
    town_close(t);
    return food;
}

TEST(bandits_rob_the_barn_unless_a_guard_keeps_watch)
{
    assert_true(food_after_a_raid("builder") <= 3000);
    assert_true(food_after_a_raid("guard") == 5000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_incident_is_foretold_lasts_its_time_and_outlives_a_save),
        cmocka_unit_test(incidents_come_one_at_a_time_and_follow_the_towns_state),
        cmocka_unit_test(one_crop_tires_the_soil_and_another_or_a_fallow_year_rests_it),
        cmocka_unit_test(food_spoils_only_under_hardships_and_curing_saves_it),
        cmocka_unit_test(waters_are_fished_out_only_under_hardships),
        cmocka_unit_test(hunters_thin_the_deer_within_their_area),
        cmocka_unit_test(plague_kills_without_care),
        cmocka_unit_test(bandits_rob_the_barn_unless_a_guard_keeps_watch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
