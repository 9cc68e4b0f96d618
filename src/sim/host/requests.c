// Actions for hosts that cannot take callbacks. The action emits a numbered request and waits; a
// command answers it, or its time runs out.
#include "base/json_writer.h"
#include "mind/mind.h"
#include "sim/host/host.h"

// The action's counter holds the number of its open request, or one of these.
enum {
    ANSWERED_PASS = -1,
    ANSWERED_FAIL = -2,
};

typedef struct request_def {
    int32_t timeout_ticks;
    const json *parameters;
} request_def;

typedef struct request_count {
    int32_t latest;
} request_count;

static const table request_table = {
    .name = "requests",
    .on = ON(TOWN),
    .size = sizeof(request_count),
    .fields = FIELDS(FIELD(request_count, latest, FIELD_NUMBER, .max = NUMBER_LIMIT)),
};

static const relation askers_relation = {.name = "creatures by request"};
static const action_kind request_action;

// 0 if it waits for none.
static int32_t open_request(const world *w, const creature *c)
{
    const mind *m = mind_of(w, c);
    const action *a = mind_action(w, m);
    return a && a->kind == &request_action ? max_i32(m->counter, 0) : 0;
}

static void emit(world *w, const creature *c, const char *type, const char *detail)
{
    const mind *m = mind_of(w, c);
    const claim *job_held = claim_in(w, c, SLOT_JOB);
    world_emit(w, (thorp_event){.type = type,
                                .name = goal_name(w, m->goal),
                                .action = mind_action(w, m)->name,
                                .detail = detail,
                                .subject = c->id,
                                .other = job_held ? job_held->target : host_target_of(w, c),
                                .at = entity_position(w, c->id),
                                .sequence = m->counter});
}

static void close_request(world *w, const creature *c, const char *how, int32_t answer_given)
{
    int32_t number = open_request(w, c);
    if (number) {
        emit(w, c, "request_closed", how);
        link_remove(w, &askers_relation, (uint64_t)number, c->id);
        *action_counter(w, c) = answer_given;
    }
}

static outcome ask(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const request_def *def = a->parameters;
    request_count *count = part_of(w, &request_table, TOWN_ID);
    count->latest = count->latest % NUMBER_LIMIT + 1;
    *action_counter(w, c) = count->latest;
    link_add(w, &askers_relation, (uint64_t)count->latest, c->id);
    emit(w, c, "request", def->parameters ? host_event_json(w, def->parameters) : NULL);
    return action_wait(w, c, def->timeout_ticks);
}

static outcome hear_answer(world *w, creature *c, const action *a)
{
    (void)a;
    close_request(w, c, "timeout", ANSWERED_FAIL);
    if (*action_counter(w, c) != ANSWERED_PASS) {
        return ACTION_FAIL;
    }
    action_note_job_served(w, c);
    return ACTION_PASS;
}

static void withdraw(world *w, creature *c, const action *a, bool cut_short)
{
    (void)a;
    (void)cut_short;
    close_request(w, c, "cancelled", ANSWERED_FAIL);
}

static const action_kind request_action = {
    .name = "request",
    .shape = SHAPE(request_def,
                   KEY(request_def, timeout_ticks, KEY_NUMBER, .min = 1, .max = NUMBER_LIMIT,
                       .required = true),
                   KEY(request_def, parameters, KEY_JSON)),
    .start = ask,
    .wake = hear_answer,
    .stop = withdraw,
};

typedef struct answer_args {
    int32_t request, failed;
} answer_args;

static const creature *asker_of(const world *w, const answer_args *args)
{
    return creature_get(w, link_next(w, &askers_relation, (uint64_t)args->request, 0));
}

static bool check_answer(const world *w, const void *given, reasons *why)
{
    const answer_args *args = given;
    const request_count *count = part_of(w, &request_table, TOWN_ID);
    return asker_of(w, args) ||
           REFUSE(why, args->request > count->latest ? WHY_REQUEST_NOT_MADE : WHY_REQUEST_OVER,
                  args->request);
}

static entity_id run_answer(world *w, const void *given)
{
    const answer_args *args = given;
    const creature *c = asker_of(w, args);
    close_request(w, c, args->failed ? "fail" : "pass",
                  args->failed ? ANSWERED_FAIL : ANSWERED_PASS);
    action_wait(w, c, 1);
    return 0;
}

static const command_kind answer_command = {
    .name = "answer",
    .shape = SHAPE(
        answer_args,
        KEY(answer_args, request, KEY_NUMBER, .min = 1, .max = NUMBER_LIMIT, .required = true),
        KEY_AS("result", answer_args, failed, KEY_WORD, .words = WORDS("pass", "fail"))),
    .check = check_answer,
    .run = run_answer,
};

// New content ends every action, and with it every request.
static bool restore_requests(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        int32_t number = w->content_changed ? 0 : open_request(w, creature_get(w, id));
        if (number) {
            link_add(w, &askers_relation, (uint64_t)number, id);
        }
    }
    return true;
}

// A host that has just loaded a save learns here what still waits for its answer.
static void summarise_requests(const world *w, text *out)
{
    if (((const request_count *)part_of(w, &request_table, TOWN_ID))->latest == 0) {
        return;
    }
    json_open_array(out, "requests");
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        const creature *c = creature_get(w, id);
        if (open_request(w, c)) {
            json_open_object(out, NULL);
            json_write_integer(out, "request", open_request(w, c));
            json_write_integer(out, "creature", (int64_t)id);
            json_write_string(out, "action", mind_action(w, mind_of(w, c))->name);
            json_close_object(out);
        }
    }
    json_close_array(out);
}

const mechanism request_mechanism = {
    .tables = LIST(table, &request_table),
    .actions = LIST(action_kind, &request_action),
    .commands = LIST(command_kind, &answer_command),
    .restore = restore_requests,
    .survey = summarise_requests,
};
