// What a recipe draws from the land: a deposit that runs out, or the terrain round its workshop.
#include "base/json_writer.h"
#include "town/production/production.h"
#include "town/staffing/staffing.h"
#include "world/clock.h"
#include "world/items.h"

enum {
    WIDEST_CATCHMENT = 16,
    CATCHMENT_CELLS = (2 * WIDEST_CATCHMENT + 1) * (2 * WIDEST_CATCHMENT + 1),
    CELL_SHARES = 60,
};

typedef struct catchment_def {
    name_list terrain;
    int32_t radius;
    int32_t full_cells; // that give the whole of the outputs
} catchment_def;

typedef struct deposit_def {
    int32_t batches;
    int32_t leaves; // the terrain under it once it is spent
    int32_t turned_on_by;
} deposit_def;

typedef struct source_def {
    const catchment_def *catchment;
    const deposit_def *deposit;
} source_def;

static const section source_section = {
    .extends = &building_section,
    .shape =
        SHAPE(source_def,
              KEY(source_def, catchment, KEY_OBJECT,
                  .shape = SHAPE(catchment_def,
                                 KEY(catchment_def, terrain, KEY_NAMES, .section = &terrain_section,
                                     .required = true),
                                 KEY(catchment_def, radius, KEY_NUMBER, .min = 1,
                                     .max = WIDEST_CATCHMENT, .fallback = 10),
                                 KEY(catchment_def, full_cells, KEY_NUMBER, .min = 1,
                                     .max = CATCHMENT_CELLS, .fallback = 100))),
              KEY(source_def, deposit, KEY_OBJECT,
                  .shape = SHAPE(deposit_def,
                                 KEY(deposit_def, batches, KEY_NUMBER, .min = 1,
                                     .max = NUMBER_LIMIT, .required = true),
                                 KEY_AS("switch", deposit_def, turned_on_by, KEY_NAME,
                                        .section = &switch_section),
                                 KEY(deposit_def, leaves, KEY_NAME, .section = &terrain_section)))),
};

typedef struct diggings {
    int32_t batches;
} diggings;

static const table diggings_table = {
    .name = "diggings",
    .on = ON(BUILDING),
    .size = sizeof(diggings),
    .fields = FIELDS(FIELD(diggings, batches, FIELD_NUMBER, .max = NUMBER_LIMIT)),
};

static const source_def *source_of(const world *w, const building *b)
{
    return rules_def(w->rules, &source_section, b->type);
}

static int32_t batches_left(const world *w, const building *b)
{
    const diggings *dug = part_of(w, &diggings_table, b->id);
    return max_i32(source_of(w, b)->deposit->batches - dug->batches, 0);
}

typedef struct survey {
    const world *w;
    const building *b;
    rect area;
    uint8_t rivals[CATCHMENT_CELLS];
} survey;

static rect catchment_area(const world *w, const building *b)
{
    return rect_grown(rect_of(rect_middle(building_area(b))), source_of(w, b)->catchment->radius);
}

static void note_rival(void *context, entity_id id)
{
    survey *land = context;
    const building *rival = building_get(land->w, id);
    if (rival == land->b || link_count(land->w, &workers_relation, id) == 0) {
        return;
    }
    rect shared = rect_clipped(catchment_area(land->w, rival), land->area);
    for (int32_t i = 0; i < rect_area(shared); i++) {
        cell at = rect_cell(shared, i);
        int32_t offset = (at.y - land->area.y) * land->area.width + at.x - land->area.x;
        land->rivals[offset] = (uint8_t)min_i32(land->rivals[offset] + 1, UINT8_MAX);
    }
}

// A cell is shared equally among the staffed buildings of this type that reach it.
static int32_t catchment_percent(const world *w, const building *b)
{
    const catchment_def *def = source_of(w, b)->catchment;
    if (!def) {
        return 100;
    }
    survey land = {.w = w, .b = b, .area = catchment_area(w, b)};
    index_visit(w, &building_channel, b->type,
                rect_grown(land.area, def->radius + max_i32(b->width, b->height)), note_rival,
                &land);
    int32_t shares = 0;
    const uint8_t *rivals = land.rivals;
    for (int32_t y = land.area.y; y < land.area.y + land.area.height; y++) {
        for (int32_t x = land.area.x; x < land.area.x + land.area.width; x++, rivals++) {
            if (name_list_has(def->terrain, map_terrain(&w->map, (cell){x, y}))) {
                shares += *rivals ? CELL_SHARES / (1 + *rivals) : CELL_SHARES;
            }
        }
    }
    return min_i32(100, shares * 100 / (def->full_cells * CELL_SHARES));
}

bool source_has_more(const world *w, const job *j, reasons *why)
{
    const building *b = building_get(w, j->target);
    bool more = !source_of(w, b)->deposit || batches_left(w, b) > j->takers;
    return more || REFUSE(why, WHY_DEPOSIT_SPENT);
}

int32_t source_draw(world *w, const job *j)
{
    building *b = building_get(w, j->target);
    const deposit_def *deposit = source_of(w, b)->deposit;
    if (deposit && batches_left(w, b) == 0) {
        return 0;
    }
    int32_t percent = catchment_percent(w, b);
    ((diggings *)part_of(w, &diggings_table, b->id))->batches +=
        deposit && switch_is_on(w, deposit->turned_on_by);
    if (deposit && batches_left(w, b) == 0) {
        workplace_set_staff(w, b, 0);
        if (deposit->leaves) {
            map_paint(w, building_area(b), deposit->leaves);
        }
        world_emit(w, (thorp_event){.type = "exhausted",
                                    .name = building_name(w, b),
                                    .subject = b->id,
                                    .at = b->at});
    }
    return percent;
}

static void describe_source(const world *w, entity_id id, text *out)
{
    const building *b = building_get(w, id);
    if (b && source_of(w, b)->deposit) {
        json_write_integer(out, "deposit", batches_left(w, b));
    }
    if (b && source_of(w, b)->catchment) {
        json_write_integer(out, "catchment_percent", catchment_percent(w, b));
    }
}

static void present_source(const world *w, thorp_entity *out)
{
    const building *b = building_get(w, out->id);
    if (b && source_of(w, b)->deposit) {
        out->deposit = batches_left(w, b);
    }
}

const mechanism source_mechanism = {
    .sections = LIST(section, &source_section),
    .tables = LIST(table, &diggings_table),
    .describe = describe_source,
    .present = present_source,
};
