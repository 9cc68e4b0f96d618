// What JavaScript cannot do through the public API alone: pass a callback.
#include "thorp/steward.h"
#include "thorp/thorp.h"

#define FROM_JAVASCRIPT(name) __attribute__((import_module("thorp"), import_name(#name)))

enum {
    START,
    WAKE,
    CANCEL
};

FROM_JAVASCRIPT(act)
int32_t web_act(void *context, int32_t phase, const thorp_action_call *call, thorp_world *world,
                thorp_id creature, thorp_id job, thorp_id target, const thorp_json *parameters,
                void *state);
FROM_JAVASCRIPT(judge)
bool web_judge(void *context, const thorp_world *world, thorp_id subject,
               const thorp_json *parameters, char *reason, size_t capacity);

THORP_API thorp_result web_steward_play(thorp_world *world, thorp_error *error);
THORP_API thorp_result web_add_action(thorp_rules *rules, const char *name, void *context,
                                      uint32_t state_size, int32_t version, thorp_error *error);
THORP_API thorp_result web_add_condition(thorp_rules *rules, const char *name, void *context,
                                         thorp_error *error);

static thorp_result carry(void *world, const char *command, thorp_error *error)
{
    return thorp_world_command(world, command, NULL, error);
}

thorp_result web_steward_play(thorp_world *world, thorp_error *error)
{
    return thorp_steward_play(world, carry, world, error);
}

static int32_t act(int32_t phase, const thorp_action_call *call)
{
    return web_act(call->context, phase, call, call->world, call->creature, call->job, call->target,
                   call->parameters, call->state);
}

static int32_t start(const thorp_action_call *call)
{
    return act(START, call);
}

static int32_t wake(const thorp_action_call *call)
{
    return act(WAKE, call);
}

static void cancel(const thorp_action_call *call)
{
    (void)act(CANCEL, call);
}

thorp_result web_add_action(thorp_rules *rules, const char *name, void *context,
                            uint32_t state_size, int32_t version, thorp_error *error)
{
    thorp_action_def def = {sizeof def, name, context, state_size, version, start, wake, cancel};
    return thorp_rules_add_action(rules, &def, error);
}

static bool holds(void *context, const thorp_world *world, thorp_id subject,
                  const thorp_json *parameters)
{
    return web_judge(context, world, subject, parameters, NULL, 0);
}

thorp_result web_add_condition(thorp_rules *rules, const char *name, void *context,
                               thorp_error *error)
{
    thorp_condition_def def = {sizeof def, name, context, holds, web_judge};
    return thorp_rules_add_condition(rules, &def, error);
}
