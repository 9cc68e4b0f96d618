// Jobs as commands and explanations see them.
#include "base/json_writer.h"
#include "kernel/labels.h"
#include "reasons/telling.h"
#include "world/board.h"
#include "world/building.h"
#include "world/items.h"
#include "world/sheet.h"

typedef struct post_args {
    int32_t type, spots, urgency, profession, faction;
    target target;
    cell at;
} post_args;

static void require_place(reader *r, const json *object, void *out)
{
    if (!((post_args *)out)->target.spelling && !thorp_json_get(object, "at")) {
        diagnostics_error(r->report, object, "missing-key",
                          "post_job needs \"at\" or a \"target\"");
    }
}

static bool check_post(const world *w, const void *args, reasons *why)
{
    const post_args *post = args;
    const job_kind *kind = job_def_of(w, post->type)->does;
    if (kind->finish || kind->spotless) {
        return REFUSE(why, WHY_POSTED_BY_THE_ENGINE, kind->name);
    }
    return !post->target.spelling ||
           target_check(w, post->target, target_jobs_relation.parents, why);
}

static entity_id run_post(world *w, const void *args)
{
    const post_args *post = args;
    job *j = job_post(w, (job_order){.type = post->type,
                                     .target = post->target.id,
                                     .at = post->at,
                                     .spots = post->spots,
                                     .faction = max_i32(post->faction, 0)});
    if (!j) {
        return 0;
    }
    j->faction = post->faction < 0 ? j->faction : post->faction;
    j->urgency = post->urgency < 0 ? j->urgency : post->urgency;
    j->profession = post->profession ? post->profession : j->profession;
    job_relist(w, j);
    return j->id;
}

static const command_kind post_command = {
    .name = "post_job",
    .shape = SHAPE_FINISHED(
        post_args, require_place,
        KEY(post_args, type, KEY_NAME, .section = &job_section, .required = true),
        KEY(post_args, at, KEY_CUSTOM, .read = read_map_cell), KEY_TARGET(post_args, target, false),
        KEY(post_args, spots, KEY_NUMBER, .min = 1, .max = JOB_MOST_SPOTS),
        KEY(post_args, urgency, KEY_NUMBER, .max = URGENCY_LEVELS - 1, .fallback = -1),
        KEY(post_args, profession, KEY_NAME, .section = &profession_section),
        KEY(post_args, faction, KEY_NUMBER, .max = 255, .fallback = -1)),
    .check = check_post,
    .run = run_post,
};

static bool is_eligible(const world *w, const creature *c, const job *j)
{
    if (c->id == j->target && creature_is_downed(w, c)) {
        return false;
    }
    if (j->workplace) {
        return c->workplace == j->workplace;
    }
    // One who lacks the profession that its kind starts with, such as a child, does not work.
    bool works = c->profession || !kind_def_of(w, c->kind)->profession;
    return works && creature_is_townsfolk(w, c) && c->faction == j->faction &&
           job_is_in_line(w, c, j);
}

// Asks each possible taker the questions that it would ask itself, and gives the nearest one's
// answer if all say no.
static bool anyone_could_take(const seeker *s, const job *j, reasons *why)
{
    const creature *nearest = NULL;
    FOR_EACH_ENTITY(s->w, ENTITY_CREATURE, id) {
        const creature *c = creature_get(s->w, id);
        if (!is_eligible(s->w, c, j)) {
            continue;
        }
        seeker taker = seeker_for(s->w, c, s->paths);
        taker.lasts = s->lasts;
        if (job_try(&taker, j, &(plan){0})) {
            return true;
        }
        nearest = nearest && cell_distance(nearest->at, j->at) <= cell_distance(c->at, j->at)
                      ? nearest
                      : c;
    }
    if (nearest) {
        seeker taker = seeker_for(s->w, nearest, s->paths);
        taker.why = why;
        taker.lasts = s->lasts;
        SAY(why, WHY_NOBODY_CAN);
        job_try(&taker, j, &(plan){0});
        SAY_END(why);
    } else if (j->workplace) {
        SAY(why, WHY_NOBODY_WORKS_HERE);
    } else {
        SAY(why, j->profession ? WHY_NO_PROFESSIONALS : WHY_NO_LABOURERS,
            rules_name(s->w->rules, &profession_section, j->profession));
    }
    return false;
}

const char *job_judge(const seeker *s, const job *j, reasons *why)
{
    if (j->takers > 0) {
        SAY(why, j->takers == 1 ? WHY_TAKEN_BY_ONE : WHY_TAKEN, j->takers);
        return "taken";
    }
    // A resting job is asked about as if it were back, since that gives the deeper reason.
    job rested = *j;
    rested.rests_until = 0;
    if (!job_is_open(s->w, &rested, why)) {
        return "waiting";
    }
    if (!anyone_could_take(s, j, why)) {
        return "stalled";
    }
    if (!job_is_open(s->w, j, why)) {
        return "waiting";
    }
    SAY(why, WHY_WAITS_FOR_A_WORKER);
    return "open";
}

static void write_verdict(const seeker *s, const job *j, text *out)
{
    reasons why = reasons_begin(out->heap);
    json_write_string(out, "state", job_judge(s, j, &why));
    reasons_write(s->w->rules, &why, "reason", out);
}

static void explain_jobs(seeker *s, entity_id id, text *out)
{
    if (job_get(s->w, id)) {
        write_verdict(s, job_get(s->w, id), out);
    }
    if (link_count(s->w, &target_jobs_relation, id) == 0) {
        return;
    }
    json_open_array(out, "jobs");
    FOR_EACH_LINKED(s->w, &target_jobs_relation, id, each) {
        const job *j = job_get(s->w, each);
        json_open_object(out, NULL);
        json_write_integer(out, "id", (int64_t)each);
        json_write_string(out, "job", rules_name(s->w->rules, &job_section, j->type));
        json_write_string(out, "goods", item_name(s->w, j->item));
        write_verdict(s, j, out);
        json_close_object(out);
    }
    json_close_array(out);
}

static cell job_position(const world *w, const job *j)
{
    return creature_get(w, j->target) ? entity_position(w, j->target) : j->at;
}

static void describe_job(const world *w, entity_id id, text *out)
{
    const job *j = job_get(w, id);
    if (j) {
        json_write_string(out, "type", rules_name(w->rules, &job_section, j->type));
        json_write_cell(out, "at", job_position(w, j));
        label_write(w, out, "target", j->target);
        json_write_string(out, "goods", item_name(w, j->item));
        json_write_string(out, "profession",
                          rules_name(w->rules, &profession_section, j->profession));
        json_write_integer(out, "urgency", job_level(j));
        json_write_integer(out, "workers", j->takers);
    }
}

static void present_job(const world *w, thorp_entity *out)
{
    const job *j = job_get(w, out->id);
    if (j) {
        out->type = j->type;
        out->area = rect_of(job_position(w, j));
        out->profession = j->profession;
        out->workplace = j->workplace;
        out->workers = j->takers;
    }
}

const mechanism board_report_mechanism = {
    .commands = LIST(command_kind, &post_command),
    .describe = describe_job,
    .explain = explain_jobs,
    .present = present_job,
};
