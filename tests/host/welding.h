// A host's action, condition and command, as a game would register them.
#ifndef THORP_TESTS_HOST_WELDING_H
#define THORP_TESTS_HOST_WELDING_H

#include "host/game.h"

typedef struct weld {
    uint32_t seams, heat;
} weld;

static inline uint32_t tally_of_game(const thorp_world *world, const char *name)
{
    uint32_t tally = 0;
    size_t size = 0;
    const void *bytes = thorp_world_chunk(world, name, &size);
    if (size == sizeof tally) {
        memcpy(&tally, bytes, size);
    }
    return tally;
}

static inline void add_to_tally(thorp_world *world, const char *name, uint32_t more)
{
    uint32_t tally = tally_of_game(world, name) + more;
    assert_int_equal(thorp_world_set_chunk(world, name, &tally, sizeof tally, NULL), THORP_OK);
}

// Each wait, and the mark left at the end, depend on all of the state so far.
static inline int32_t weld_seam(const thorp_action_call *call)
{
    weld *state = call->state;
    state->heat = state->heat * 31 + (uint32_t)thorp_world_tick(call->world) +
                  tally_of_game(call->world, "fuel");
    if (state->seams++ < thorp_json_scaled(thorp_json_get(call->parameters, "seams"), 1, 0)) {
        return 5 + (int32_t)(state->heat % 7);
    }
    add_to_tally(call->world, "heat", state->heat);
    add_to_tally(call->world, "welds", 1);
    char *command = town_json("{'do': 'set_attribute', 'target': %lld, 'attribute': 'skill', "
                              "'value': %d}",
                              (long long)call->creature, (int)(state->heat % 1000));
    assert_int_equal(thorp_world_command(call->world, command, NULL, NULL), THORP_OK);
    free(command);
    return THORP_ACTION_PASS;
}

static inline void weld_cut_short(const thorp_action_call *call)
{
    add_to_tally(call->world, "cancelled", 1);
}

static inline bool is_powered(void *context, const thorp_world *world, thorp_id subject,
                              const thorp_json *parameters)
{
    (void)context;
    (void)subject;
    (void)parameters;
    return tally_of_game(world, "outage") == 0;
}

static inline const char *check_refuel(const thorp_world *world, const thorp_command_call *call)
{
    (void)world;
    return call->player == 9 ? "player 9 has no key" : NULL;
}

static inline void refuel(thorp_world *world, const thorp_command_call *call)
{
    for (size_t i = 0; i < call->payload_size; i++) {
        add_to_tally(world, "fuel", call->payload[i]);
    }
}

static inline void register_welding(thorp_rules *rules, int32_t version)
{
    thorp_action_def action;
    thorp_action_def_init(&action, sizeof action);
    action.name = "Weld";
    action.state_size = sizeof(weld);
    action.state_version = version;
    action.start = weld_seam;
    action.wake = weld_seam;
    action.cancel = weld_cut_short;
    thorp_condition_def condition;
    thorp_condition_def_init(&condition, sizeof condition);
    condition.name = "POWERED";
    condition.holds = is_powered;
    thorp_command_def command;
    thorp_command_def_init(&command, sizeof command);
    command.name = "refuel";
    command.check = check_refuel;
    command.run = refuel;
    assert_int_equal(thorp_rules_add_action(rules, &action, NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_condition(rules, &condition, NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_command(rules, &command, NULL), THORP_OK);
}

static inline thorp_rules *welding_rules(int32_t version)
{
    thorp_rules *rules =
        game_rules("{'name': 'Weld', 'steps': [{'do': 'Weld', 'seams': 6}],"
                   " 'selectors': {'priority': 'WANT_NORMAL', 'conditions': {'type': 'POWERED'}}}");
    register_welding(rules, version);
    return rules;
}

static inline town *welding_open(void)
{
    return town_open_with(welding_rules(1), 1,
                          "{'map': {'size': [16, 16]}, 'creatures': [{'id': 'ada', 'at': [2, 2]},"
                          " {'id': 'bo', 'at': [9, 9]}]}");
}

#endif
