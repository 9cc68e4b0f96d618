// The summary's totals for each faction, in a town that has more than faction 0.
#include "town/staffing/staffing.h"

#include "base/json_writer.h"
#include "world/stock.h"

// A row for each faction: its townsfolk, then those of each profession, then its units of each
// item.
typedef struct totals {
    int64_t *cells;
    size_t width;
    int32_t professions;
} totals;

static void add_holder(const world *w, totals *all, entity_id id)
{
    int64_t *row = all->cells + (size_t)entity_get(w, id)->faction * all->width;
    const creature *c = creature_get(w, id);
    if (c && creature_is_townsfolk(w, c)) {
        row[0]++;
        row[c->profession] += c->profession != 0;
    }
    for (int32_t item = 0; (item = stock_next_item(w, id, item)) != 0;) {
        row[all->professions + item] += stock_of(w, id, item)->count;
    }
}

static void write_nonzero(const world *w, text *out, const char *member, const section *s,
                          const int64_t *row, int32_t count)
{
    json_open_object(out, member);
    for (int32_t i = 1; i <= count; i++) {
        if (row[i]) {
            json_write_integer(out, rules_name(w->rules, s, i), row[i]);
        }
    }
    json_close_object(out);
}

static void write_faction(const world *w, const totals *all, int32_t faction, text *out)
{
    const int64_t *row = all->cells + (size_t)faction * all->width;
    char buffer[8];
    text number = text_in(buffer, sizeof buffer);
    text_format(&number, "%d", faction);
    json_open_object(out, buffer);
    json_write_integer(out, "population", row[0]);
    write_nonzero(w, out, "professions", &profession_section, row, all->professions);
    staffing_write_head_counts(w, faction, out);
    write_nonzero(w, out, "stock", &item_section, row + all->professions, item_count(w->rules));
    json_close_object(out);
}

static void survey_factions(const world *w, text *out)
{
    bool present[FACTION_COUNT] = {true};
    bool has_others = false;
    for (entity_kind kind = ENTITY_CREATURE; kind <= ENTITY_BUILDING; kind++) {
        FOR_EACH_ENTITY(w, kind, id) {
            present[entity_get(w, id)->faction] = true;
            has_others |= entity_get(w, id)->faction != 0;
        }
    }
    totals all = {.professions = rules_count(w->rules, &profession_section)};
    all.width = 1 + (size_t)all.professions + (size_t)item_count(w->rules);
    all.cells =
        has_others ? heap_alloc(out->heap, FACTION_COUNT * all.width, sizeof *all.cells) : NULL;
    if (!all.cells) {
        return;
    }
    for (entity_kind kind = ENTITY_CREATURE; kind < ENTITY_KINDS; kind++) {
        for (entity_id id = HOLDER_KINDS >> kind & 1U ? entity_next(w, kind, 0) : 0; id;
             id = entity_next(w, kind, id)) {
            present[entity_get(w, id)->faction] = true;
            add_holder(w, &all, id);
        }
    }
    json_open_object(out, "factions");
    for (int32_t faction = 0; faction < FACTION_COUNT; faction++) {
        if (present[faction]) {
            write_faction(w, &all, faction, out);
        }
    }
    json_close_object(out);
    heap_free(out->heap, all.cells);
}

const mechanism faction_total_mechanism = {.survey = survey_factions};
