#include "town/interiors/room_map.h"

#include "town/interiors/interiors.h"

enum {
    UNSEEN,
    IN_HAND,  // reached by the search that is under way
    OUTDOORS, // reached by one that found no room
};

typedef struct survey {
    room_map *m;
    const world *w;
    heap *heap;
} survey;

static int32_t label_at(const room_map *m, const world *w, cell at)
{
    const int32_t *labels =
        m->squares && map_contains(&w->map, at) ? m->squares[square_offset(&w->map, at)] : NULL;
    return labels ? labels[offset_in_square(at)] : 0;
}

const room *room_map_at(const room_map *m, const world *w, cell at)
{
    int32_t label = label_at(m, w, at);
    return label ? &m->rooms.items[label - 1] : NULL;
}

static void set_label(const survey *s, cell at, int32_t label)
{
    int32_t **labels = &s->m->squares[square_offset(&s->w->map, at)];
    *labels = *labels ? *labels : heap_alloc(s->heap, SQUARE_CELLS, sizeof **labels);
    if (*labels) {
        (*labels)[offset_in_square(at)] = label;
    }
}

// Beyond the map's edge lies open land on the surface, and rock beneath it.
static bool encloses(const world *w, cell at)
{
    if (!map_contains(&w->map, at)) {
        return cell_floor(at) > 0;
    }
    if (terrain_encloses(w, map_terrain(&w->map, at))) {
        return true;
    }
    int32_t upright = structure_def_of(w, structure_at(w, at, TIER_UPRIGHT).type)->layer;
    return upright == LAYER_WALL || upright == LAYER_DOOR ||
           building_encloses(w, building_at(w, at));
}

static int32_t beauty_of(const world *w, structure s)
{
    return s.type ? structure_beauty(w, s) : 0;
}

static void add_cell(const survey *s, int32_t label, cell at)
{
    const world *w = s->w;
    room *r = &s->m->rooms.items[label - 1];
    structure upright = structure_at(w, at, TIER_UPRIGHT);
    const building *b = building_at(w, at);
    furnishing here = {at, upright.type,
                       b && b->state != THORP_SITE && cell_equal(b->at, at) ? b->id : 0};
    set_label(s, at, label);
    r->first = r->cells == 0 || cell_is_before(at, r->first) ? at : r->first;
    r->bounds = r->cells == 0 ? rect_of(at) : rect_including(r->bounds, at);
    r->cells++;
    r->beauty += beauty_of(w, structure_at(w, at, TIER_FLOOR)) + beauty_of(w, upright);
    if (here.structure || here.building) {
        (void)VECTOR_PUSH(s->heap, &r->furnishings, here);
    }
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
        cell beside = cell_toward(at, direction);
        if (encloses(w, beside)) {
            structure side = structure_at(w, beside, TIER_UPRIGHT);
            r->sides++;
            r->beauty += beauty_of(w, side);
            r->leaks += side.type ? comfort_def_of(w, side.type)->leak : 0;
        }
    }
}

// It walks the room's own cells, since a winding one fills little of its bounds.
static void dissolve(const survey *s, int32_t label)
{
    room_map *m = s->m;
    room *r = &m->rooms.items[label - 1];
    m->reached.count = 0;
    set_label(s, r->first, 0);
    (void)VECTOR_PUSH(s->heap, &m->reached, r->first);
    for (int32_t i = 0; i < m->reached.count; i++) {
        for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
            cell beside = cell_toward(m->reached.items[i], direction);
            if (label_at(m, s->w, beside) == label) {
                set_label(s, beside, 0);
                (void)VECTOR_PUSH(s->heap, &m->reached, beside);
            }
        }
    }
    heap_free(s->heap, r->furnishings.items);
    *r = (room){0};
    (void)VECTOR_PUSH(s->heap, &m->free_slots, label);
}

static uint8_t *mark_at(const survey *s, cell at)
{
    return &s->m->marks[map_offset(&s->w->map, cell_on_floor(at, 0))];
}

static bool reach(const survey *s, cell at)
{
    bool kept = VECTOR_PUSH(s->heap, &s->m->reached, at);
    *mark_at(s, at) = kept ? IN_HAND : UNSEEN;
    return kept;
}

// Appends the space round a cell to `reached`. False as soon as that proves to be no room.
static bool fill(const survey *s, cell from)
{
    room_map *m = s->m;
    int32_t start = m->reached.count;
    int32_t most = room_rules_of(s->w)->most_cells;
    if (!reach(s, from)) {
        return false;
    }
    for (int32_t i = start; i < m->reached.count; i++) {
        for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
            cell beside = cell_toward(m->reached.items[i], direction);
            int32_t mark = map_contains(&s->w->map, beside) ? *mark_at(s, beside) : OUTDOORS;
            if (mark != IN_HAND && !encloses(s->w, beside) &&
                (mark == OUTDOORS || m->reached.count - start == most || !reach(s, beside))) {
                return false;
            }
        }
    }
    return true;
}

static int32_t new_label(const survey *s)
{
    room_map *m = s->m;
    if (m->free_slots.count > 0) {
        return m->free_slots.items[--m->free_slots.count];
    }
    return VECTOR_PUSH(s->heap, &m->rooms, (room){0}) ? m->rooms.count : 0;
}

static void explore(const survey *s, cell from)
{
    room_map *m = s->m;
    int32_t start = m->reached.count;
    int32_t label = fill(s, from) ? new_label(s) : 0;
    for (int32_t i = start; i < m->reached.count; i++) {
        *mark_at(s, m->reached.items[i]) = label ? UNSEEN : OUTDOORS;
        if (label) {
            add_cell(s, label, m->reached.items[i]);
        }
    }
    if (label) {
        m->reached.count = start;
        m->rooms.items[label - 1].role = room_find_role(s->w, &m->rooms.items[label - 1]);
    }
}

static void find_rooms(const survey *s, rect area)
{
    room_map *m = s->m;
    m->reached.count = 0;
    for (cell at = {area.x, area.y}; at.y < area.y + area.height; at.y++) {
        // Most of a lower floor is one kind of rock.
        int32_t solid = -1;
        const uint8_t *row = &s->w->map.terrain[map_offset(&s->w->map, (cell){0, at.y})];
        for (at.x = area.x; at.x < area.x + area.width && !s->heap->failed; at.x++) {
            if (row[at.x] == solid || *mark_at(s, at) != UNSEEN || label_at(m, s->w, at)) {
                continue;
            }
            if (terrain_encloses(s->w, row[at.x])) {
                solid = row[at.x];
            } else if (!encloses(s->w, at)) {
                explore(s, at);
            }
        }
    }
    for (int32_t i = 0; i < m->reached.count; i++) {
        *mark_at(s, m->reached.items[i]) = UNSEEN;
    }
}

void room_map_review(room_map *m, const world *w, heap *h, rect area)
{
    survey s = {m, w, h};
    area = rect_clipped(rect_grown(area, 1), map_floor_bounds(&w->map, rect_floor(area)));
    if (!m->squares || h->failed) {
        return;
    }
    for (int32_t i = 0; i < rect_area(area) && !h->failed; i++) {
        int32_t label = label_at(m, w, rect_cell(area, i));
        if (label) {
            dissolve(&s, label);
        }
    }
    find_rooms(&s, area);
}

void room_map_review_ground(room_map *m, const world *w, heap *h, cell at)
{
    if (!m->squares || h->failed) {
        return;
    }
    if (encloses(w, at)) {
        room_map_review(m, w, h, rect_of(at));
        return;
    }
    if (label_at(m, w, at)) {
        return;
    }
    int32_t label = 0;
    int32_t open = 0;
    bool is_one_space = true;
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
        cell beside = cell_toward(at, direction);
        if (!encloses(w, beside)) {
            is_one_space &= open++ == 0 || label_at(m, w, beside) == label;
            label = label_at(m, w, beside);
        }
    }
    if (open > 0 && is_one_space && !label) {
        return;
    }
    if (open == 0 || !is_one_space || building_at(w, at) ||
        m->rooms.items[label - 1].cells == room_rules_of(w)->most_cells) {
        room_map_review(m, w, h, rect_of(at));
        return;
    }
    // Bare rock has become part of the one room beside it.
    m->rooms.items[label - 1].sides -= open;
    add_cell(&(survey){m, w, h}, label, at);
}

void room_map_survey(room_map *m, const world *w, heap *h)
{
    m->marks = heap_alloc(h, (size_t)rect_area(map_bounds(&w->map)), sizeof *m->marks);
    m->squares =
        m->marks ? (int32_t **)heap_alloc(h, square_count(&w->map), sizeof *m->squares) : NULL;
    for (int32_t floor = 0; m->squares && floor < w->map.floors; floor++) {
        find_rooms(&(survey){m, w, h}, map_floor_bounds(&w->map, floor));
    }
    // It held the whole surface.
    heap_free(h, m->reached.items);
    m->reached.items = NULL;
    m->reached.count = m->reached.capacity = 0;
}

void room_map_free(room_map *m, const world *w, heap *h)
{
    for (size_t i = 0; m->squares && i < square_count(&w->map); i++) {
        heap_free(h, m->squares[i]);
    }
    for (int32_t i = 0; i < m->rooms.count; i++) {
        heap_free(h, m->rooms.items[i].furnishings.items);
    }
    heap_free(h, (void *)m->squares);
    heap_free(h, m->rooms.items);
    heap_free(h, m->free_slots.items);
    heap_free(h, m->marks);
    heap_free(h, m->reached.items);
    *m = (room_map){0};
}
