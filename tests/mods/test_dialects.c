// The goal files of King under the Mountain and Mountaincore, under content/kutm.
#include "cli/program.h"

#define KUTM "\"$THORP_CONTENT/kutm\""
#define TEN_DAYS "thorp run " KUTM "/scenarios/ten_days.json"
#define FIXTURES "\"" THORP_SOURCE_DIR "/tests/mods\""
#define GAME "\"$THORP_TEST_DATA/kutm\""

// The names that the diagnostics with this code quote first, each once and followed by a space.
static const char *names_with_code(const char *code, int64_t *count)
{
    static char names[1024];
    const thorp_json *all = thorp_json_get(printed_json(), "diagnostics");
    names[0] = 0;
    for (int32_t i = 0; i < thorp_json_count(all); i++) {
        const thorp_json *d = thorp_json_at(all, i);
        char name[100] = "";
        if (strcmp(thorp_json_text(thorp_json_get(d, "code")), code) != 0) {
            continue;
        }
        const char *start = strchr(thorp_json_text(thorp_json_get(d, "message")), '"') + 1;
        snprintf(name, sizeof name, "%.*s ", (int)strcspn(start, "\""), start);
        if (!strstr(names, name)) {
            snprintf(names + strlen(names), sizeof names - strlen(names), "%s", name);
        }
        ++*count;
    }
    return names;
}

static void need_the_games_files(void)
{
    if (!getenv("THORP_TEST_DATA")) {
        skip();
    }
}

static void the_mod_keeps_a_town_by_itself(void **state)
{
    (void)state;
    shell(0, "thorp check --strict " KUTM " && " TEN_DAYS);
}

#define SHORT_SCENARIOS "errands fire hunt liquids"

static void the_mod_runs_liquids_fire_and_combat_by_itself(void **state)
{
    (void)state;
    shell(0, "for s in " SHORT_SCENARIOS "; do thorp run " KUTM
             "/scenarios/$s.json --audit || exit; done");
}

static void all_twenty_of_the_games_goals_run_in_the_scenarios(void **state)
{
    (void)state;
    need_the_games_files();
    shell(0, "for s in ten_days " SHORT_SCENARIOS "; do thorp run " KUTM
             "/scenarios/$s.json --mod " GAME " --audit --trace $s.trace || exit; done");
    shell(0, "cat *.trace | grep goal_start >starts; sed -n 's/.*\"name\": "
             "*\\(\"[^\"]*\"\\).*/\\1/p' " GAME
             "/goals/*.json >names; test $(wc -l <names) = 20 || exit;"
             "while read -r name; do grep -qF \"$name\" starts || exit; done <names");
    shell(0, "thorp check --json " KUTM " " GAME);
    int64_t warnings = 0;
    assert_string_equal(names_with_code("unreachable-action", &warnings), "JobCompleted ");
    assert_int_equal(printed_number("warnings"), warnings);
}

static void only_two_actions_have_nothing_to_do(void **state)
{
    (void)state;
    shell(0, "grep -hE '\"do\": \"(pass|fail)\"' " KUTM "/*.json | cut -d'\"' -f4");
    assert_string_equal(file_text("out"), "RequeueThisGoal\nCancelInterruptedFlag\n");
}

static void mountaincores_dialect_keeps_a_town_for_ten_days(void **state)
{
    (void)state;
    shell(0, "thorp check --strict " KUTM " " FIXTURES "/mountaincore");
    shell(0, TEN_DAYS " --mod " FIXTURES "/mountaincore --audit");
}

static void what_only_mountaincore_has_is_named_and_the_rest_is_linted(void **state)
{
    (void)state;
    int64_t errors = 0;
    shell(1, "thorp check --json " KUTM " " FIXTURES "/mountaincore " FIXTURES
             "/mountaincore_specific.json");
    assert_string_equal(names_with_code("unknown-action", &errors),
                        "LocateTrainingFurniture AttackTrainingFurniture ");
    assert_string_equal(names_with_code("unknown-condition", &errors),
                        "SQUAD_HAS_ORDERS COMBAT_SKILL_LEVEL BODY_PART_FUNCTION ");
    assert_int_equal(printed_number("errors"), errors);
    assert_contains(file_text("out"), "unreachable-action");
    assert_contains(file_text("out"), "impossible-selector");

    shell(
        0,
        "thorp check " KUTM " " FIXTURES "/mountaincore " FIXTURES "/mountaincore_specific.json"
        " --stand-in LocateTrainingFurniture --stand-in AttackTrainingFurniture"
        " --stand-in SQUAD_HAS_ORDERS --stand-in COMBAT_SKILL_LEVEL --stand-in BODY_PART_FUNCTION");
}

static void every_general_action_of_both_games_exists(void **state)
{
    (void)state;
    put_file("names",
             "AssignItemCollectionForJob CancelFoodAllocation CancelHaulingAllocation "
             "CancelInterruptedFlag CancelLiquidAllocation "
             "CancelProductionOutputAssignmentsOnCraftingStation CheckForPendingOutput "
             "CheckReadyToCraft CheckToCollectJobItem ConsumeFood ConsumeLiquidFromContainer "
             "DropHauledItem EquipItemForJobFromFurniture EquipItemForJobFromInventory "
             "EquipItemFromFoodAllocation FaceTowardsLocation FindItem "
             "FindItemFromInventorySelectors FindPlaceToEat ForgetRelevantMemory "
             "GoToDrinkLocation GoToFoodLocation GoToGoalTargetLocation "
             "GoToHaulingSourceLocation GoToHaulingTargetLocation GoToJobLocation GoToLocation "
             "GoToParentJobLocation GoToRandomEmptyLocation GoToRandomLocation GoToSettlement "
             "Idle JobCompleted LocateBed LocateDrink LocateFood "
             "MarkCraftingAssignmentComplete MoveInputToCraftingStation MoveOutputToExportSpot "
             "Pause PickUpEntity PlaceEntity PlaceFoodOrDrinkOnFurniture RememberFailedGoal "
             "RememberRequiredItem RequeueSameJobType RequeueThisGoal SelectItemAssignment "
             "SelectJob ShortPause SleepInBed SleepOnFloor UnassignFurniture UnassignJob "
             "UnequipItemForJob WorkOnJob ");
    shell(
        0,
        "echo \"{\\\"name\\\": \\\"All\\\", \\\"steps\\\": [$(sed 's/[A-Za-z]* */\"&\",/g; s/ //g' "
        "names)]}\" >all.json; thorp check " KUTM " all.json; test $(wc -w <names) = 56");
    assert_string_equal(file_text("out"), "No problems found.\n");
}

static void a_load_with_nowhere_to_go_is_dropped(void **state)
{
    (void)state;
    put_file("dump.json", "{\"name\": \"Dump\", \"initialActions\": [\"GoToRandomLocation\", "
                          "\"PlaceEntity\"]}");
    put_file(
        "town.json",
        "{\"days\": 0.05, \"creatures\": {\"id\": \"ada\", \"at\": [9, 9], \"carrying\": "
        "{\"log\": 2}}, \"commands\": {\"do\": \"order\", \"target\": \"ada\", \"goal\": \"Dump\"},"
        " \"expect\": [{\"path\": \"creatures.ada.carrying.log\", \"equals\": 0}]}");
    shell(0, "thorp run town.json --mod " KUTM " --mod dump.json --trace trace --audit");
    shell(0, "grep action_end trace | grep PlaceEntity | grep -q pass");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_mod_keeps_a_town_by_itself),
        SCRATCH_TEST(the_mod_runs_liquids_fire_and_combat_by_itself),
        SCRATCH_TEST(all_twenty_of_the_games_goals_run_in_the_scenarios),
        SCRATCH_TEST(only_two_actions_have_nothing_to_do),
        SCRATCH_TEST(mountaincores_dialect_keeps_a_town_for_ten_days),
        SCRATCH_TEST(what_only_mountaincore_has_is_named_and_the_rest_is_linted),
        SCRATCH_TEST(every_general_action_of_both_games_exists),
        SCRATCH_TEST(a_load_with_nowhere_to_go_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
