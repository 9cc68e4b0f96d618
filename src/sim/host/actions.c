// The host's own actions: its callbacks, and the state block that is saved with each.
#include "mind/mind.h"
#include "sim/host/host.h"
#include "world/board.h"
#include "world/facilities.h"

typedef struct host_action {
    action_kind kind;
    thorp_action_def def;
} host_action;

typedef struct host_state {
    blob bytes;
    int32_t version;
} host_state;

static const table host_state_table = {
    .name = "host_action",
    .on = ON(CREATURE),
    .size = sizeof(host_state),
    .fields = FIELDS(FIELD(host_state, bytes, FIELD_BLOB),
                     FIELD(host_state, version, FIELD_NUMBER, .min = INT32_MIN, .max = INT32_MAX)),
};

static const thorp_action_def *def_of(const action *a)
{
    return &((const host_action *)(const void *)a->kind)->def;
}

static host_state *state_of(const world *w, entity_id id)
{
    return part_of(w, &host_state_table, id);
}

entity_id host_target_of(const world *w, const creature *c)
{
    const claim *ordered = claim_in(w, c, SLOT_TARGET);
    const claim *job_held = claim_in(w, c, SLOT_JOB);
    const job *j = job_held ? job_get(w, job_held->target) : NULL;
    return ordered && ordered->target ? ordered->target : j ? j->target : 0;
}

static thorp_action_call call_for(world *w, const creature *c, const action *a)
{
    const claim *job_held = claim_in(w, c, SLOT_JOB);
    return (thorp_action_call){def_of(a)->context,
                               w,
                               c->id,
                               job_held ? job_held->target : 0,
                               a->source,
                               state_of(w, c->id)->bytes.bytes,
                               host_target_of(w, c)};
}

static outcome ask_host(world *w, creature *c, const action *a,
                        int32_t (*callback)(const thorp_action_call *))
{
    thorp_action_call call = call_for(w, c, a);
    int32_t reply = callback ? callback(&call) : THORP_ACTION_PASS;
    if (reply == THORP_ACTION_WALKING && host_walk_is_pending(w, c)) {
        return walk_is_under_way(w, c) ? ACTION_RUNNING : action_wait(w, c, 1);
    }
    host_walk_forget(w, c);
    if (reply == THORP_ACTION_PASS) {
        action_note_job_served(w, c);
    }
    return reply > 0                    ? action_wait(w, c, reply)
           : reply == THORP_ACTION_PASS ? ACTION_PASS
                                        : ACTION_FAIL;
}

static outcome start_host_action(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    host_state *state = state_of(w, c->id);
    state->version = def_of(a)->state_version;
    return blob_set(w, &state->bytes, NULL, def_of(a)->state_size)
               ? ask_host(w, c, a, def_of(a)->start)
               : ACTION_FAIL;
}

static void cancel(world *w, const creature *c, const action *a)
{
    if (def_of(a)->cancel && !w->heap.failed) {
        thorp_action_call call = call_for(w, c, a);
        def_of(a)->cancel(&call);
    }
}

static outcome wake_host_action(world *w, creature *c, const action *a)
{
    outcome walked = host_walk_is_pending(w, c) ? host_walk_resume(w, c) : ACTION_PASS;
    if (walked == ACTION_FAIL) {
        cancel(w, c, a);
    }
    return walked == ACTION_PASS ? ask_host(w, c, a, def_of(a)->wake) : walked;
}

static void forget_state(world *w, entity_id id)
{
    blob_set(w, &state_of(w, id)->bytes, NULL, 0);
    state_of(w, id)->version = 0;
}

static void stop_host_action(world *w, creature *c, const action *a, bool cut_short)
{
    if (cut_short) {
        cancel(w, c, a);
    }
    host_walk_forget(w, c);
    forget_state(w, c->id);
}

creature *host_action_creature(const thorp_action_call *call)
{
    const world *w = call ? call->world : NULL;
    creature *c = w && !w->heap.failed && w->stepping && !w->shared_out
                      ? creature_get(w, call->creature)
                      : NULL;
    const action *a = c ? mind_action(w, mind_of(w, c)) : NULL;
    return a && a->kind->start == start_host_action ? c : NULL;
}

// With only the members that its type uses, since all are saved. Its type is CLAIM_NONE if they are
// out of range.
static claim claim_as_asked(const world *w, thorp_claim asked)
{
    switch (asked.type) {
    case CLAIM_GOODS:
    case CLAIM_ROOM:
        return (claim){asked.target, asked.type, .item = asked.item, .amount = asked.amount};
    case CLAIM_PLACE:
        return asked.facility > 0 && asked.facility <= rules_count(w->rules, &facility_section)
                   ? (claim){asked.target, asked.type, .facility = asked.facility}
                   : (claim){0};
    case CLAIM_JOB:
    case CLAIM_SOLE:
    case CLAIM_TARGET:
        return (claim){.target = asked.target, .type = asked.type};
    case CLAIM_POINT:
        return map_contains(&w->map, asked.at) ? (claim){.type = asked.type, .at = asked.at}
                                               : (claim){0};
    default:
        return (claim){0};
    }
}

thorp_result thorp_action_claim(const thorp_action_call *call, const char *slot,
                                const thorp_claim *given, size_t size, thorp_error *error)
{
    creature *c = host_action_creature(call);
    if (!c || !slot) {
        return thorp_error_set(
            error, THORP_ERROR_ARGUMENT,
            "A claim needs the name of a slot, and an action's call that is under way.");
    }
    world *w = call->world;
    if (!given) {
        claim_release(w, c, slot_named(slot));
        return THORP_OK;
    }
    thorp_claim asked;
    hand_out(&asked, sizeof asked, given, size);
    claim wanted = claim_as_asked(w, asked);
    if (wanted.type == CLAIM_NONE) {
        return thorp_error_set(
            error, THORP_ERROR_ARGUMENT,
            "The claim for the slot \"%s\" has an unknown type or facility, or a cell off the map.",
            slot);
    }
    wanted.slot = slot_named(slot);
    return claim_take(w, c, wanted) || w->heap.failed
               ? world_usable(w, error)
               : thorp_error_set(error, THORP_ERROR_REFUSED,
                                 "Cannot fill the slot \"%s\": what it asks for is gone, lacking "
                                 "or promised, or all %d slots are in use.",
                                 slot, CLAIM_SLOTS);
}

thorp_result thorp_rules_add_action(thorp_rules *set, const thorp_action_def *given,
                                    thorp_error *error)
{
    thorp_result result = rules_unfinished(set, error);
    if (result != THORP_OK) {
        return result;
    }
    thorp_action_def def;
    def_read(&def, sizeof def, given);
    if (!def.start || def.state_size > THORP_ACTION_MAX_STATE) {
        return thorp_error_set(
            error, THORP_ERROR_ARGUMENT,
            "An action def needs its size, a name, a start callback, and at most %d "
            "bytes of state.",
            THORP_ACTION_MAX_STATE);
    }
    host_action *added = host_admit(set, HOST_LIST(set->catalog.host_actions), "action", &def.name,
                                    sizeof *added, &result, error);
    if (!added) {
        return result;
    }
    *added = (host_action){
        {def.name, .start = start_host_action, .wake = wake_host_action, .stop = stop_host_action},
        def};
    (void)VECTOR_PUSH(&set->rules.heap, &set->catalog.host_actions, &added->kind);
    return rules_unfinished(set, error);
}

static bool restore_host_actions(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        const action *a =
            w->content_changed ? NULL : mind_action(w, mind_of(w, creature_get(w, id)));
        const host_state *state = state_of(w, id);
        if (a && a->kind->start == start_host_action &&
            (state->version != def_of(a)->state_version ||
             (uint32_t)state->bytes.size != def_of(a)->state_size)) {
            w->refusal = THORP_ERROR_VERSION;
            text_format(problem,
                        "The save was made during the action \"%s\", with state version %d of %d "
                        "bytes; this program has version %d of %d bytes.",
                        def_of(a)->name, state->version, state->bytes.size,
                        def_of(a)->state_version, (int32_t)def_of(a)->state_size);
            return false;
        }
    }
    return true;
}

static void forget_all_states(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        forget_state(w, id);
    }
}

const mechanism host_action_mechanism = {
    .tables = LIST(table, &host_state_table),
    .listeners = LISTENERS({&topic_content_changed, forget_all_states}),
    .restore = restore_host_actions,
};
