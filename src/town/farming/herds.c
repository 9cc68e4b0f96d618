// Pastures. Each animal wants one bout of care per cycle; those that get it may breed, and those
// for which the pasture has no room are slaughtered.
#include "base/json_writer.h"
#include "town/farming/farming.h"
#include "town/production/production.h"
#include "world/clock.h"
#include "world/items.h"
#include "world/pile.h"

enum {
    LARGEST_HERD = 10000
};

typedef struct herd_def {
    int32_t animal_cells, first_animals;
    int32_t cycle_hours;
    int32_t births_percent; // of those cared for in a cycle
    amount_list care_outputs;
} herd_def;

static const section herd_section = {
    .extends = &job_section,
    .shape = SHAPE(herd_def,
                   KEY(herd_def, animal_cells, KEY_NUMBER, .min = 1, .max = 1024, .fallback = 8),
                   KEY(herd_def, first_animals, KEY_NUMBER, .min = 1, .max = 1000, .fallback = 4),
                   KEY(herd_def, cycle_hours, KEY_HOURS, .max = 50000, .fallback = 96000),
                   KEY(herd_def, births_percent, KEY_NUMBER, .max = 1000, .fallback = 25),
                   KEY(herd_def, care_outputs, KEY_CUSTOM, .read = read_item_amounts)),
};

typedef struct herd {
    int32_t type; // of the job that keeps it
    int32_t animals, cared_for;
    int32_t breeds_at;
} herd;

static void end_cycle(world *w, entity_id id);
static const timer cycle_timer = {.wake = end_cycle};

static const table herd_table = {
    .name = "herd",
    .on = ON(BUILDING),
    .size = sizeof(herd),
    .fields = FIELDS(FIELD(herd, type, FIELD_NAME, .section = &job_section),
                     FIELD(herd, animals, FIELD_NUMBER, .max = LARGEST_HERD),
                     FIELD(herd, cared_for, FIELD_NUMBER, .max = LARGEST_HERD),
                     FIELD(herd, breeds_at, FIELD_TIMER, .timer = &cycle_timer)),
};

static herd *herd_of(const world *w, entity_id building_id)
{
    return part_of(w, &herd_table, building_id);
}

static const herd_def *herd_def_of(const world *w, int32_t type)
{
    return rules_def(w->rules, &herd_section, type);
}

static int32_t herd_room(const world *w, entity_id id, int32_t type)
{
    return max_i32(
        rect_area(building_area(building_get(w, id))) / herd_def_of(w, type)->animal_cells, 1);
}

static void end_cycle(world *w, entity_id id)
{
    herd *h = herd_of(w, id);
    const herd_def *def = herd_def_of(w, h->type);
    dice d = world_dice(w, id, "herd");
    int32_t parents = min_i32(h->cared_for, herd_room(w, id, h->type));
    int32_t births = (parents * def->births_percent + dice_below(&d, 100)) / 100;
    int32_t strays = h->cared_for == 0;
    h->animals = clamp_i32((int64_t)h->animals + births - strays, 0,
                           min_i32(2 * herd_room(w, id, h->type), LARGEST_HERD));
    h->cared_for = 0;
    if (h->animals > 0) {
        timer_start(w, &cycle_timer, id, def->cycle_hours);
    }
}

// A herd of a kind that is no longer the building's choice is slaughtered to the last.
static bool has_surplus(const world *w, const job *j, int32_t ahead)
{
    const herd *h = herd_of(w, j->target);
    return h->type != j->type
               ? h->animals > ahead
               : h->animals - ahead > herd_room(w, j->target, h->type) &&
                     production_is_wanted(w, j, production_outputs(w, h->type), NULL);
}

static bool herding_is_open(const world *w, const job *j, reasons *why)
{
    const herd *h = herd_of(w, j->target);
    bool open = has_surplus(w, j, j->takers) || h->cared_for + j->takers < max_i32(h->animals, 1);
    return open || REFUSE(why, WHY_HERD_CARED_FOR);
}

static bool plan_herding(const seeker *s, const job *j, plan *out)
{
    rect area = building_area(building_get(s->w, j->target));
    dice d = world_dice(s->w, s->c->id, "herding");
    production_plan_cell(s, rect_cell(area, dice_below(&d, rect_area(area))), out);
    return true;
}

static bool finish_herding(world *w, creature *c, job *j)
{
    herd *h = herd_of(w, j->target);
    const herd_def *def = herd_def_of(w, j->type);
    if (h->animals == 0) {
        h->type = j->type;
        h->animals = min_i32(def->first_animals, herd_room(w, j->target, j->type));
        h->cared_for = 0;
        timer_start(w, &cycle_timer, j->target, def->cycle_hours);
    } else if (has_surplus(w, j, 0)) {
        h->animals--;
        production_yield(w, c, h->type, pile_near(w, j->at, j->faction),
                         production_outputs(w, h->type));
    } else if (h->cared_for < h->animals) {
        h->cared_for++;
        if (production_is_wanted(w, j, def->care_outputs, NULL)) {
            production_yield(w, c, j->type, pile_near(w, j->at, j->faction), def->care_outputs);
        }
    } else {
        return false;
    }
    return true;
}

static const job_kind herd_kind = {.name = "herd",
                                   .targets = ON(BUILDING),
                                   .open = herding_is_open,
                                   .plan = plan_herding,
                                   .finish = finish_herding};

static void describe_herd(const world *w, entity_id id, text *out)
{
    const herd *h = building_get(w, id) ? herd_of(w, id) : NULL;
    if (h && h->type) {
        json_open_object(out, "herd");
        json_write_string(out, "job", rules_name(w->rules, &job_section, h->type));
        json_write_integer(out, "animals", h->animals);
        json_write_integer(out, "room", herd_room(w, id, h->type));
        json_close_object(out);
    }
}

static void present_herd(const world *w, thorp_entity *out)
{
    const herd *h = building_get(w, out->id) ? herd_of(w, out->id) : NULL;
    if (h && h->animals > 0) {
        out->job = h->type;
        out->animals = h->animals;
    }
}

const mechanism herd_mechanism = {
    .sections = LIST(section, &herd_section),
    .tables = LIST(table, &herd_table),
    .jobs = LIST(job_kind, &herd_kind),
    .describe = describe_herd,
    .present = present_herd,
};
