#include "kernel/world.h"

#include "nav/stack.h"
#include "reasons/telling.h"

#include <string.h>

typedef struct audience {
    const listener *listener;
    const concern *concern; // or NULL
    struct audience *next;
} audience;

const shape empty_shape = {.size = sizeof(int64_t), .keys = (const key[]){{0}}};

const topic topic_content_changed = {"content changed"};

static char lower_case(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool same_word(const char *a, const char *b)
{
    while (*a && lower_case(*a) == lower_case(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

// Copied out, because each list holds pointers to a different struct.
const char *const *mechanism_descriptor(const mechanism *m, size_t list_offset, size_t index)
{
    const char *list;
    const char *const *descriptor = NULL;
    memcpy(&list, (const char *)m + list_offset, sizeof list);
    if (list) {
        memcpy(&descriptor, list + index * sizeof descriptor, sizeof descriptor);
    }
    return descriptor;
}

const void *catalog_find(const catalog *c, size_t list_offset, suggestion *nearest)
{
    // Suggestions are slow, so they wait for a second pass.
    for (int32_t i = 0; i < 2 * c->count; i++) {
        const mechanism *m = c->mechanisms[i % c->count];
        const char *const *name;
        for (size_t n = 0; (name = mechanism_descriptor(m, list_offset, n)) != NULL; n++) {
            if (i >= c->count) {
                suggestion_offer(nearest, *name);
            } else if (same_word(*name, nearest->wrong)) {
                return name;
            }
        }
    }
    return NULL;
}

// Going backwards leaves each topic's audience in the order of the mechanisms.
static void register_mechanisms(world *w)
{
    for (int32_t i = w->catalog->count - 1; i >= 0; i--) {
        const mechanism *m = w->catalog->mechanisms[i];
        if (m->cache_size) {
            registry_put(&w->registry, m, arena_alloc(&w->arena, 1, m->cache_size));
        }
        for (const listener *l = m->listeners; l && l->topic; l++) {
            audience *first = arena_alloc(&w->arena, 1, sizeof *first);
            if (first) {
                *first = (audience){l, m->concern.topic == l->topic ? &m->concern : NULL,
                                    registry_get(&w->registry, l->topic)};
                registry_put(&w->registry, l->topic, first);
            }
        }
    }
}

// The channels join it later, when there is a map.
static int32_t descriptors_wanted(const world *w)
{
    int32_t wanted = w->registry.wanted;
    for (int32_t i = 0; i < w->catalog->count; i++) {
        for (const channel *const *c = w->catalog->mechanisms[i]->channels; c && *c; c++) {
            wanted++;
        }
    }
    return wanted;
}

thorp_result world_create(const thorp_world_def *def, const rules *r, world **out,
                          thorp_error *error)
{
    heap h = heap_make(&def->allocator);
    world *w = heap_alloc(&h, 1, sizeof *w);
    if (!w) {
        return error_memory(error);
    }
    w->heap = h;
    w->rules = r;
    w->catalog = r->context;
    w->seed = def->seed;
    w->def = *def;
    w->def.terrain = NULL;
    w->def.scenario = NULL;
    w->def.scenario_size = 0;
    w->def.scenario_path = NULL;
    w->arena.heap = &w->heap;
    w->step_texts.heap = w->event_texts.heap = &w->heap;
    register_mechanisms(w);
    thorp_result result = !w->heap.failed && entities_init(w) ? THORP_OK : error_memory(error);
    if (descriptors_wanted(w) > REGISTRY_CAPACITY) {
        result =
            thorp_error_set(error, THORP_ERROR_ARGUMENT,
                            "The engine has %d descriptors, and room for %d; raise REGISTRY_BITS.",
                            descriptors_wanted(w), REGISTRY_CAPACITY);
    }
    if (result == THORP_OK && !timers_init(w)) {
        result = thorp_error_set(error, THORP_ERROR_ARGUMENT,
                                 "A kind of entity has more than %d timers.", TIMERS_PER_KIND);
    }
    if (result == THORP_OK) {
        *out = w;
    } else {
        world_destroy(w);
    }
    return result;
}

static void free_grid(world *w)
{
    for (int32_t movement = 0; movement < MOVEMENT_CLASSES; movement++) {
        nav_stack_destroy(w->map.paths[movement]);
    }
    heap_free(&w->heap, w->map.bars);
    heap_free(&w->heap, w->map.terrain);
    heap_free(&w->heap, w->map.costs);
    heap_free(&w->heap, w->map.leads);
    for (size_t i = 0; w->map.plots && i < map_plot_count(&w->map); i++) {
        heap_free(&w->heap, w->map.plots[i]);
    }
    heap_free(&w->heap, w->map.plots);
}

void world_destroy(world *w)
{
    if (!w) {
        return;
    }
    for (int32_t i = 0; i < w->catalog->count; i++) {
        const mechanism *m = w->catalog->mechanisms[i];
        if (m->release && world_cache(w, m)) {
            m->release(w, world_cache(w, m));
        }
    }
    index_free(w);
    free_grid(w);
    timers_free(w);
    links_free(w);
    entities_free(w);
    heap_free(&w->heap, w->events.items);
    arena_free(&w->step_texts);
    arena_free(&w->event_texts);
    arena_free(&w->arena);
    heap h = w->heap;
    heap_free(&h, w);
}

bool world_restore(world *w, text *problem)
{
    if (w->pools[ENTITY_TOWN].live != 1 || !entity_get(w, TOWN_ID)) {
        text_format(problem, "it does not hold exactly one town");
        return false;
    }
    w->restoring = true;
    bool sound = relations_restore(w, problem) && timers_restore(w, problem);
    for (int32_t i = 0; sound && !w->heap.failed && i < w->catalog->count; i++) {
        const mechanism *m = w->catalog->mechanisms[i];
        sound = !m->restore || m->restore(w, problem);
    }
    w->restoring = false;
    return sound && !w->heap.failed;
}

void world_announce(world *w, const topic *t, notice n)
{
    assert(!w->shared_out);
    if (w->restoring) {
        return;
    }
    for (const audience *a = registry_get(&w->registry, t); a && !w->heap.failed; a = a->next) {
        a->listener->hear(w, &n);
    }
}

bool world_cares(const world *w, const topic *t, notice n)
{
    for (const audience *a = registry_get(&w->registry, t); a; a = a->next) {
        if (!a->concern || a->concern->cares(w, &n)) {
            return true;
        }
    }
    return false;
}

const topic topic_emitted = {"emitted"};

void world_emit(world *w, thorp_event event)
{
    event.tick = w->tick;
    if (VECTOR_PUSH(&w->heap, &w->events, event)) {
        world_announce(w, &topic_emitted, (notice){.subject = event.subject});
    }
}

void world_emit_explained(world *w, thorp_event event, reasons *why)
{
    event.because = world_event_text(w, text_string(&why->json));
    event.detail =
        reason_in_english(w->rules, reasons_finish(why, &w->event_texts), &w->event_texts);
    world_emit(w, event);
}

bool event_depends_on_host(const char *type)
{
    static const char *const types[] = {"step",         "goal_start", "goal_end",
                                        "action_start", "action_end", "command",
                                        "refused",      "plugin_log", "folly"};
    for (int32_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(type, types[i]) == 0) {
            return true;
        }
    }
    return false;
}

const char *world_event_text(world *w, const char *string)
{
    return arena_copy(&w->event_texts, string, strlen(string));
}

void world_publish_events(world *w)
{
    w->step_events = w->events.count;
    w->step_texts = w->event_texts;
    w->event_texts = (arena){.heap = &w->heap};
}

void world_expire_events(world *w)
{
    for (int32_t i = w->step_events; i < w->events.count; i++) {
        w->events.items[i - w->step_events] = w->events.items[i];
    }
    w->events.count -= w->step_events;
    w->step_events = 0;
    arena_free(&w->step_texts);
}

void world_end_phase(world *w, phase ended)
{
    if (w->def.nanoseconds) {
        int64_t now = w->def.nanoseconds(w->def.clock_context);
        if (ended != PHASE_COUNT) {
            w->phase_nanoseconds[ended] += now - w->phase_began;
        }
        w->phase_began = now;
    }
}
