// The commands clear, prioritise and cancel, which apply to one target or to a rectangle.
#include "town/orders/orders.h"

#include "base/json_writer.h"
#include "town/construction/construction.h"
#include "town/plants/plants.h"
#include "world/items.h"
#include "world/layers.h"
#include "world/pile.h"

enum {
    MOST_ORDER_CELLS = 128 * 128,
    PLAYER_URGENCY = URGENCY_PRIORITISED,
};

// A building's priority also holds for the jobs that it will post later.
typedef struct favour {
    bool first;
    bool until_built;
} favour;

static const table favour_table = {
    .name = "priority",
    .on = ON(BUILDING),
    .size = sizeof(favour),
    .fields = FIELDS(FIELD(favour, first, FIELD_BOOL), FIELD(favour, until_built, FIELD_BOOL)),
};

static favour *favour_of(const world *w, const building *b)
{
    return part_of(w, &favour_table, b->id);
}

bool order_fits(rect area, int32_t most_cells, reasons *why)
{
    return rect_area(area) <= most_cells ||
           REFUSE(why, WHY_AREA_TOO_LARGE, rect_area(area), most_cells);
}

typedef struct order_args {
    target target;
    rect rect;
    name_list plants;
    int32_t faction;
    bool off;
} order_args;

#define KEYS_PLACE                                                                                 \
    KEY_TARGET(order_args, target, false), KEYS_MAP_RECT(order_args, rect, false),                 \
        KEY(order_args, faction, KEY_NUMBER, .max = 255)

static void require_one_place(reader *r, const json *object, void *out)
{
    const order_args *order = out;
    if ((order->target.spelling != NULL) == (order->rect.width > 0)) {
        diagnostics_error(r->report, object, "missing-key",
                          "this command takes either a \"target\" or a \"rect\"");
    }
}

static bool check_place(const world *w, const order_args *order, uint32_t kinds, reasons *why)
{
    return order->target.spelling ? target_check(w, order->target, kinds, why)
                                  : order_fits(order->rect, MOST_ORDER_CELLS, why);
}

typedef void (*entity_order)(world *w, entity_id id, const order_args *order);

// Frees the list.
static void apply_to_own(world *w, id_list *found, entity_order apply, const order_args *order)
{
    ids_sort(found);
    for (int32_t i = 0; i < found->count; i++) {
        const entity *e = entity_get(w, found->items[i]);
        if (e && (id_kind(e->id) == ENTITY_PLANT || e->faction == order->faction)) {
            apply(w, e->id, order);
        }
    }
    heap_free(&w->heap, found->items);
}

static void order_within(world *w, const channel *c, rect area, entity_order apply,
                         const order_args *order)
{
    id_list found = {0};
    index_collect(w, c, area, &found);
    apply_to_own(w, &found, apply, order);
}

// The jobs that were posted at a cell, or on something that stays where it is.
static const channel posted_channel = {.name = "posted jobs"};

static void list_posted_job(world *w, const notice *n)
{
    const job *j = job_get(w, n->subject);
    if (j && !j->workplace && !job_def_of(w, j->type)->does->finish &&
        !job_def_of(w, j->type)->does->spotless && id_kind(j->target) != ENTITY_PLANT &&
        id_kind(j->target) != ENTITY_CREATURE) {
        index_put(w, &posted_channel, 0, j->id, j->at, !j->leaving);
    }
}

static bool restore_posted_jobs(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_JOB, id) {
        list_posted_job(w, &(notice){.subject = id});
    }
    return true;
}

typedef struct job_visitor {
    const world *w;
    rect area;
    void (*visit)(void *context, entity_id id);
    void *context;
} job_visitor;

static void visit_jobs_on(void *context, entity_id id)
{
    const job_visitor *v = context;
    FOR_EACH_LINKED(v->w, &target_jobs_relation, id, each) {
        if (rect_contains(v->area, entity_position(v->w, id))) {
            v->visit(v->context, each);
        }
    }
}

void orders_visit(const world *w, rect area, void (*visit)(void *context, entity_id id),
                  void *context)
{
    job_visitor v = {w, area, visit, context};
    index_visit(w, &roadworks_channel, 0, area, visit, context);
    index_visit(w, &digging_channel, 0, area, visit, context);
    index_visit(w, &layer_order_channel, 0, area, visit, context);
    index_visit(w, &posted_channel, 0, area, visit, context);
    for (int32_t type = rules_count(w->rules, &plant_section); type > 0; type--) {
        index_visit(w, &plant_channel, type, area, visit_jobs_on, &v);
    }
    for (int32_t kind = rules_count(w->rules, &kind_section); kind > 0; kind--) {
        index_visit(w, &creature_channel, kind, rect_grown(area, WALK_LEG), visit_jobs_on, &v);
    }
}

static void order_jobs_within(world *w, entity_order apply, const order_args *order)
{
    id_list jobs = {0};
    orders_visit(w, order->rect, ids_gather, &(id_gatherer){&w->heap, &jobs});
    apply_to_own(w, &jobs, apply, order);
}

static bool check_clear(const world *w, const void *args, reasons *why)
{
    if (!construction_clear_job(w)) {
        return REFUSE(why, WHY_CONTENT_LACKS_KEY, "construction", "clear_job");
    }
    return check_place(w, args, ON(PLANT), why);
}

static void clear_plant(world *w, entity_id id, const order_args *order)
{
    if (order->plants.count == 0 || name_list_has(order->plants, plant_get(w, id)->type)) {
        job_keep(
            w,
            (job_order){.type = construction_clear_job(w), .target = id, .faction = order->faction},
            true);
    }
}

static entity_id run_clear(world *w, const void *args)
{
    const order_args *order = args;
    if (order->target.spelling) {
        clear_plant(w, order->target.id, order);
    } else {
        order_within(w, &plant_channel, order->rect, clear_plant, order);
    }
    return 0;
}

// A workplace's own jobs keep their order, which is not that of the board.
static void rank_job(world *w, job *j, bool first)
{
    if (!j->workplace && (first || j->urgency == PLAYER_URGENCY)) {
        j->urgency = first ? PLAYER_URGENCY : job_def_of(w, j->type)->urgency;
        job_relist(w, j);
    }
}

static void rank_jobs_on(world *w, entity_id id, const order_args *order)
{
    if (job_get(w, id)) {
        rank_job(w, job_get(w, id), !order->off);
    }
    FOR_EACH_LINKED(w, &target_jobs_relation, id, each) {
        rank_job(w, job_get(w, each), !order->off);
    }
}

static void prioritise(world *w, entity_id id, const order_args *order)
{
    const building *b = building_get(w, id);
    rank_jobs_on(w, id, order);
    if (b) {
        *favour_of(w, b) = (favour){!order->off, !order->off && b->state == THORP_SITE};
        order_within(w, &plant_channel, building_area(b), rank_jobs_on, order);
    }
}

static bool check_prioritise(const world *w, const void *args, reasons *why)
{
    return check_place(w, args, ON(BUILDING) | ON(PILE) | ON(JOB) | ON(PLANT), why);
}

static entity_id run_prioritise(world *w, const void *args)
{
    const order_args *order = args;
    if (order->target.spelling) {
        prioritise(w, order->target.id, order);
    } else {
        order_within(w, &building_channel, order->rect, prioritise, order);
        order_within(w, &pile_channel, order->rect, prioritise, order);
        order_jobs_within(w, prioritise, order);
    }
    return 0;
}

// The building that the job serves: its target, or the site that its plant is in the way of.
static const building *served_by(const world *w, const job *j)
{
    const plant *p = plant_get(w, j->target);
    return p ? building_at(w, p->at) : building_get(w, j->target);
}

// A new job inherits the priority of its building.
static void hear_created(world *w, const notice *n)
{
    list_posted_job(w, n);
    job *j = job_get(w, n->subject);
    const building *b = j ? served_by(w, j) : NULL;
    if (b && favour_of(w, b)->first) {
        rank_job(w, j, true);
    }
}

static void end_priority_of_site(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    if (favour_of(w, b)->until_built && b->state != THORP_SITE) {
        prioritise(w, b->id, &(order_args){.off = true});
    }
}

static bool check_cancel(const world *w, const void *args, reasons *why)
{
    const order_args *order = args;
    if (!check_place(w, order, ON(BUILDING) | ON(JOB) | ON(PLANT), why)) {
        return false;
    }
    const building *b = order->target.spelling ? building_get(w, order->target.id) : NULL;
    const job *j = order->target.spelling ? job_get(w, order->target.id) : NULL;
    if (b && b->state == THORP_BUILT) {
        return REFUSE(why, WHY_FINISHED_ALREADY);
    }
    return !j || job_was_ordered(w, j, why);
}

static void cancel(world *w, entity_id id, const order_args *order)
{
    (void)order;
    if (building_get(w, id)) {
        construction_cancel(w, building_get(w, id));
    } else if (job_get(w, id)) {
        entity_remove(w, job_was_ordered(w, job_get(w, id), NULL) ? id : 0);
    } else {
        FOR_EACH_LINKED(w, &target_jobs_relation, id, each) {
            entity_remove(w, job_was_ordered(w, job_get(w, each), NULL) ? each : 0);
        }
    }
}

static entity_id run_cancel(world *w, const void *args)
{
    const order_args *order = args;
    if (order->target.spelling) {
        cancel(w, order->target.id, order);
    } else {
        order_jobs_within(w, cancel, order);
    }
    return 0;
}

static const command_kind clear_command = {
    .name = "clear",
    .shape = SHAPE_FINISHED(order_args, require_one_place, KEYS_PLACE,
                            KEY(order_args, plants, KEY_NAMES, .section = &plant_section)),
    .check = check_clear,
    .run = run_clear,
};

static const command_kind prioritise_command = {
    .name = "prioritise",
    .shape =
        SHAPE_FINISHED(order_args, require_one_place, KEYS_PLACE, KEY(order_args, off, KEY_BOOL)),
    .check = check_prioritise,
    .run = run_prioritise,
};

static const command_kind cancel_command = {
    .name = "cancel",
    .shape = SHAPE_FINISHED(order_args, require_one_place, KEYS_PLACE),
    .check = check_cancel,
    .run = run_cancel,
};

static void describe_priority(const world *w, entity_id id, text *out)
{
    const building *b = building_get(w, id);
    if (b) {
        json_write_bool(out, "prioritised", favour_of(w, b)->first);
    }
}

static void present_priority(const world *w, thorp_entity *out)
{
    const building *b = building_get(w, out->id);
    const job *j = job_get(w, out->id);
    out->prioritised = b ? favour_of(w, b)->first : j && j->urgency == PLAYER_URGENCY;
}

const mechanism order_mechanism = {
    .tables = LIST(table, &favour_table),
    .commands = LIST(command_kind, &clear_command, &prioritise_command, &cancel_command),
    .channels = LIST(channel, &posted_channel),
    .listeners = LISTENERS({&topic_created, hear_created}, {&topic_removing, list_posted_job},
                           {&topic_building_changed, end_priority_of_site}),
    .restore = restore_posted_jobs,
    .describe = describe_priority,
    .present = present_priority,
};
