// Keeps the latest events of the types that content lists. Repeats within a day share one entry.
#include "town/chronicle/chronicle.h"

#include "base/json_writer.h"
#include "kernel/labels.h"
#include "world/clock.h"
#include "world/creature.h"

#include <string.h>

enum {
    ENTRIES_KEPT = 200,
    NAME_SIZE = 40,
};

typedef struct notable_def {
    const char *text;
} notable_def;

// Events that hang on tracing or on refused commands must not reach the saved state.
static void check_notable(reader *r, const json *object, void *out)
{
    (void)out;
    const char *type = thorp_json_text(thorp_json_get(object, "name"));
    if (type && event_depends_on_host(type)) {
        diagnostics_error(r->report, object, "bad-value",
                          "\"%s\" events depend on the host, so the chronicle cannot keep them",
                          type);
    }
}

static const section notable_section = {
    .name = "notable_events",
    .noun = "notable event",
    .shape = SHAPE_FINISHED(notable_def, check_notable,
                            KEY(notable_def, text, KEY_TEXT, .required = true)),
};

typedef struct entry {
    entity_id subject; // this and the tick are those of the first
    int32_t type, tick, count;
    cell at;
    char name[NAME_SIZE];
} entry;

typedef struct event_log {
    int32_t next;
    entry entries[ENTRIES_KEPT];
} event_log;

static const table log_table = {
    .name = "event_log",
    .on = ON(TOWN),
    .size = sizeof(event_log),
    .fields = FIELDS(
        FIELD(event_log, next, FIELD_NUMBER, .max = ENTRIES_KEPT - 1),
        FIELD_ARRAY(event_log, entries, FIELD_RECORD,
                    .fields = FIELDS(FIELD(entry, subject, FIELD_ID),
                                     FIELD(entry, type, FIELD_NAME, .section = &notable_section),
                                     FIELD(entry, tick, FIELD_TICK),
                                     FIELD(entry, count, FIELD_NUMBER, .max = NUMBER_LIMIT),
                                     FIELD(entry, at, FIELD_CELL),
                                     FIELD_ARRAY(entry, name, FIELD_NUMBER)))),
};

static entry *entry_back(event_log *book, int32_t back)
{
    return &book->entries[(book->next + ENTRIES_KEPT - back) % ENTRIES_KEPT];
}

static void add_entry(const world *w, const entry *fresh)
{
    event_log *book = part_of(w, &log_table, TOWN_ID);
    for (int32_t back = 1; back <= ENTRIES_KEPT; back++) {
        entry *earlier = entry_back(book, back);
        if (!earlier->type || w->tick - earlier->tick >= ticks_per_day(w)) {
            break;
        }
        if (earlier->type == fresh->type && memcmp(earlier->name, fresh->name, NAME_SIZE) == 0) {
            earlier->count = min_i32(earlier->count + 1, NUMBER_LIMIT);
            return;
        }
    }
    book->entries[book->next] = *fresh;
    book->next = (book->next + 1) % ENTRIES_KEPT;
}

static void hear_event(world *w, const notice *n)
{
    (void)n;
    const thorp_event *event = &w->events.items[w->events.count - 1];
    const creature *c = creature_get(w, event->subject);
    entry fresh = {event->subject,
                   rules_find(w->rules, &notable_section, event->type),
                   w->tick,
                   1,
                   map_contains(&w->map, event->at) ? event->at : (cell){0, 0},
                   {0}};
    if (fresh.type && (!c || creature_is_townsfolk(w, c))) {
        text name = text_in(fresh.name, sizeof fresh.name);
        text_add(&name, event->name ? event->name : "");
        add_entry(w, &fresh);
    }
}

void chronicle_write_date(const world *w, text *out, int32_t tick)
{
    int64_t time = clock_time(w) - w->tick + tick;
    json_write_integer(out, "tick", tick);
    json_write_integer(out, "year", time / ticks_per_year(w));
    json_write_integer(out, "month", time % ticks_per_year(w) / ticks_per_month(w));
}

static void write_sentence(text *out, const char *pattern, const char *name)
{
    static const char blank[] = "{name}";
    text sentence = {.heap = out->heap};
    for (const char *gap; (gap = strstr(pattern, blank)) != NULL; pattern = gap + strlen(blank)) {
        text_append(&sentence, pattern, (size_t)(gap - pattern));
        text_add(&sentence, name);
    }
    text_add(&sentence, pattern);
    json_write_string(out, "text", text_string(&sentence));
    text_free(&sentence);
}

void event_log_write(const world *w, text *out)
{
    event_log *book = part_of(w, &log_table, TOWN_ID);
    json_open_array(out, "events");
    for (int32_t back = ENTRIES_KEPT; back > 0; back--) {
        entry e = *entry_back(book, back);
        if (!e.type) {
            continue;
        }
        e.name[NAME_SIZE - 1] = '\0'; // a damaged save may lack it
        json_open_object(out, NULL);
        chronicle_write_date(w, out, e.tick);
        json_write_string(out, "type", rules_name(w->rules, &notable_section, e.type));
        json_write_string(out, "name", e.name[0] ? e.name : NULL);
        write_sentence(out,
                       ((const notable_def *)rules_def(w->rules, &notable_section, e.type))->text,
                       e.name);
        json_write_integer(out, "count", e.count);
        label_write(w, out, "subject", e.subject == TOWN_ID ? 0 : e.subject);
        json_write_cell(out, "at", e.at);
        json_close_object(out);
    }
    json_close_array(out);
}

const mechanism event_log_mechanism = {
    .sections = LIST(section, &notable_section),
    .tables = LIST(table, &log_table),
    .listeners = LISTENERS({&topic_emitted, hear_event}),
};
