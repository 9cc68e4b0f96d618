// The job board. A job is on it only while it can be done, so work that cannot be done never
// stands in the way of work that can.
#ifndef THORP_WORLD_BOARD_H
#define THORP_WORLD_BOARD_H

#include "world/search.h"

enum {
    URGENCY_LEVELS = 8,
    URGENCY_PRIORITISED = URGENCY_LEVELS - 1,
    URGENCY_BY_WAITING = 6, // the most that a job reaches by itself
    JOB_MOST_SPOTS = 10000,
    VERY_FAR = 3, // times common_sense.far_taker
};

typedef struct job {
    ENTITY_HEAD;
    entity_id target;    // the job ends with it; 0 for work at the cell `at`
    entity_id workplace; // if set, only its workers take the job, and it is not on the board
    int32_t type;
    int32_t item;       // the goods that it is about, if any
    int32_t profession; // 0 for general labour
    int32_t spots;
    int32_t urgency;
    int32_t waited;   // levels of urgency gained since someone last took it
    int32_t failures; // in a row
    int32_t grows_at, rests_until;
    // A job that has just come onto the board is kept from far takers for a few ticks, in which
    // the nearest who waits for work is called.
    int32_t fresh_until;
    entity_id called;
    bool
        has_locals; // who may come free, so it is kept from the very far while it is new or failing
    int32_t takers;
    int32_t listed; // its key on the board + 1, or 0
} job;

// What a type of job does. All members but the name are optional.
typedef struct job_kind {
    const char *name;
    uint32_t targets; // the kinds that its target must be; 0 for any or none
    // Its takers claim goods and room and not the job, whose `open` then tells what is left.
    bool spotless;
    bool braves_fire;      // it is open while its building is unsafe
    bool yields_each_bout; // its "outputs", unlike a farm
    bool keeps_to_area;    // that of its target, if it has one
    // Whether anyone could do it now. For a job on the board this must be a function of state whose
    // every change is followed by job_relist; supply and room of `item`, and the state and stock of
    // `target`, are followed already.
    bool (*open)(const world *w, const job *j, reasons *why);
    // Whether a bout that ended now would have what it needs.
    bool (*is_ready)(const world *w, const job *j, reasons *why);
    // A quick test of whether this creature is fit for it.
    bool (*suits)(const seeker *s, const job *j);
    // Adds what else the taker needs. If this fails, the job rests for a while.
    bool (*plan)(const seeker *s, const job *j, plan *out);
    // Whether others' plans of this same tick may have made a plan for it unwise.
    bool (*is_contested)(const world *w, const creature *c, const job *j);
    // The ticks of one bout, if not the type's own.
    int32_t (*ticks)(const world *w, const creature *c, const job *j);
    // One bout is done. False if it came to nothing. Without this, the job is done and goes,
    // unless it is a workplace's standing job.
    bool (*finish)(world *w, creature *c, job *j);
    // For work at a blocked cell: up to two more cells from which it can be done, on other floors.
    int32_t (*more_places)(const world *w, const job *j, cell *cells);
} job_kind;

typedef struct job_def {
    const job_kind *does;
    int32_t profession, urgency, spots;
    int32_t hours; // of one bout, in ticks
    int32_t animation;
    int32_t uses;               // equipment that it shows and wears out
    int32_t unequipped_percent; // its speed without that
    bool indoors;
    bool scored;              // see board_score.h
    condition_list when;      // asked of whoever would take it
    int32_t skill, work_type; // that list it
    amount_list makes;        // in one bout; it counts as coming while someone has taken the job
} job_def;

typedef struct board_def {
    int32_t reach;          // cells from which a job of urgency 0 draws people; doubles per level
    int32_t urgency_worth;  // cells of walking that one level outweighs
    int32_t patience_hours; // until a job that nobody takes gains a level; doubles per level
    bool scored;            // some type of job is
} board_def;

extern const section job_section, board_section;
extern const mechanism board_mechanism, board_report_mechanism;
extern const channel board_channel; // under board_key
// By profession: the workplaces that want more workers.
extern const channel vacancy_channel;
extern const relation target_jobs_relation, workplace_jobs_relation, item_jobs_relation;
// `subject` finished a bout of the job type `name` at the target `other`, which may be gone.
extern const topic topic_worked;
// `subject` is new on the board, or at its urgency. A listener may call someone with job_call.
extern const topic topic_job_fresh;

static inline int32_t board_key(int32_t profession, int32_t level)
{
    return profession * URGENCY_LEVELS + level;
}

static inline job *job_get(const world *w, entity_id id)
{
    return entity_as(w, ENTITY_JOB, id);
}

static inline const job_def *job_def_of(const world *w, int32_t type)
{
    return rules_def(w->rules, &job_section, type);
}

// For section.link: reports an error at `where` unless the job type is none or does `kind`.
void job_type_require(reader *r, const json *where, int32_t type, const job_kind *kind);

// For section.link: writes `group`, a definition of `s`, at `offset` in the job_def of each of its
// `jobs`, and reports one that another has listed.
void job_types_group(reader *r, const section *s, int32_t group, name_list jobs, size_t offset);

typedef struct job_order {
    int32_t type;
    entity_id target, workplace;
    cell at; // used without a target
    int32_t item;
    int32_t spots;   // 0 for the type's own
    int32_t faction; // used without a target
} job_order;

// NULL when memory ran out, or the type is 0, or the target is leaving. Remove it as any entity.
job *job_post(world *w, job_order order);
// The one in its slot "job", or NULL.
job *job_held(const world *w, const creature *c);
// The first job of this type and item on a target, or NULL.
job *job_on(const world *w, entity_id target, int32_t type, int32_t item);
// Posts the job if it is wanted and missing, and removes it if it is there and not wanted.
job *job_keep(world *w, job_order order, bool wanted);

// Only such a job may be taken away. The engine keeps the others for as long as they are needed,
// and would not post them again.
bool job_was_ordered(const world *w, const job *j, reasons *why);

int32_t job_level(const job *j);

// The top level is the player's: no job reaches it by waiting.
static inline bool job_is_prioritised(const job *j)
{
    return j->urgency == URGENCY_PRIORITISED;
}

// The cells within which it draws on people and goods by now; 0 for any distance.
int32_t job_reach(const world *w, const job *j);
// False only for a damaged save or changed content; then no callback of its kind may be called.
bool job_has_fit_target(const world *w, const job *j);
bool job_is_open(const world *w, const job *j, reasons *why);
void job_relist(world *w, job *j);
// For claims alone.
void job_promise(world *w, job *j, int32_t change);
void job_call(world *w, job *j, entity_id who);
// Someone set out to do it.
void job_note_taken(world *w, job *j);
// Someone could not do it: it leaves the board for a time that grows with repeats.
void job_note_failure(world *w, job *j);
void job_end_rest(world *w, job *j);

// Whether the town has fewer of the trade than it asks for. Others then stand in.
bool trade_is_short_handed(const world *w, int32_t profession);
void trade_set_short_handed(world *w, int32_t profession, bool is);

typedef struct job_wish {
    name_list types; // empty for any
    bool own_only;   // no general labour
    bool another;    // like the one in hand, and without leaving the goal
    // For the search alone. Unless 0, only the jobs of this priority in its table, or type of work.
    int32_t priority, work_type;
    entity_id unwanted;
} job_wish;

// Picks a job: one of the seeker's workplace, else of its trade, else general labour, else of a
// trade that is short-handed. It does so for each priority of its work in turn.
bool job_find(const seeker *s, const job_wish *wish, plan *out);
// Whether the seeker wishes for it and may do it, and with `asks_kind` passes its kind's `suits`.
bool job_suits(const seeker *s, const job_wish *wish, const job *j, bool asks_kind);
// Whether a job on the board is for its profession, or it was given such work.
bool job_is_in_line(const world *w, const creature *c, const job *j);
// The walk that its urgency outweighs.
int32_t job_bonus(const world *w, int32_t level);
// Whether this seeker could take this job, by the same tests.
bool job_try(const seeker *s, const job *j, plan *out);
// For explanations: "taken", "open", "waiting" or "stalled". It asks every creature.
const char *job_judge(const seeker *s, const job *j, reasons *why);

#endif
