#include "town/census.h"

#include "support/words.h"
#include "town/content.h"

#include <SDL.h>

enum {
    ROWS_TO_A_VISIT = 32
};

static const float nearly_full = 0.95F;

bool census_init(census *c, const thorp_rules *rules)
{
    static const char *const sections[] = {"stages", "professions", "needs", "buildings", "goods"};
    *c = (census){0};
    for (size_t i = 0; i < SDL_arraysize(sections); i++) {
        c->figure_count = SDL_max(c->figure_count, thorp_rules_count(rules, sections[i]) + 1);
    }
    int notices = listed_count(content_setting(rules, "interface", "notices"));
    c->figure_count = SDL_max(c->figure_count, notices);
    c->done.figures = SDL_calloc((size_t)c->figure_count, sizeof *c->done.figures);
    c->open.figures = SDL_calloc((size_t)c->figure_count, sizeof *c->open.figures);
    return c->done.figures && c->open.figures;
}

static void free_count(census_count *count)
{
    SDL_free(count->figures);
    SDL_free(count->works.rows);
    SDL_free(count->badged.rows);
    SDL_free(count->posts.rows);
    SDL_free(count->listed.rows);
}

void census_free(census *c)
{
    free_count(&c->done);
    free_count(&c->open);
    SDL_free(c->spare.rows);
    *c = (census){0};
}

void census_begin_round(census *c)
{
    census_count *open = &c->open;
    SDL_memset(open->figures, 0, (size_t)c->figure_count * sizeof *open->figures);
    open->homeless = open->burning = open->sites = open->drafted = (census_cases){0};
    open->ages = (census_ages){0};
    open->works.count = open->badged.count = open->posts.count = open->listed.count = 0;
    c->phase = CENSUS_OF_CREATURES;
    c->last = 0;
    c->run = 1;
}

// Without memory, the list stays shorter.
static void add_row(census_list *list, thorp_id id, uint64_t rank)
{
    if (list->count == list->capacity) {
        int capacity = SDL_max(64, 2 * list->capacity);
        census_row *rows = SDL_realloc(list->rows, (size_t)capacity * sizeof *rows);
        if (!rows) {
            return;
        }
        *list = (census_list){rows, list->count, capacity};
    }
    list->rows[list->count++] = (census_row){id, rank};
}

static void add_case(census_cases *cases, thorp_id id, bool applies)
{
    cases->first = applies && !cases->first ? id : cases->first;
    cases->count += applies;
}

// Its first letters, as a number that sorts like them.
static uint64_t rank_of_text(const char *text)
{
    uint64_t rank = 0;
    for (size_t i = 0; i < sizeof rank; i++) {
        rank = rank << 8 | (uint8_t)*text;
        text += *text != '\0';
    }
    return rank;
}

static bool mentions(const char *text, const char *search)
{
    size_t length = SDL_strlen(search);
    while (*text && SDL_strncasecmp(text, search, length) != 0) {
        text++;
    }
    return *text || !length;
}

static void list_person(census *c, const thorp_rules *rules, const thorp_entity *who)
{
    const char *name = who->name ? who->name : words_for_index(rules, "kinds", who->type);
    bool needs_trade = *c->wish.search || c->wish.order == CENSUS_BY_TRADE;
    const char *trade = !needs_trade      ? ""
                        : who->profession ? words_for_index(rules, "professions", who->profession)
                                          : words_for_index(rules, "stages", who->stage);
    const uint64_t ranks[] = {rank_of_text(name), (uint64_t)who->age, rank_of_text(trade)};
    if (mentions(name, c->wish.search) || mentions(trade, c->wish.search)) {
        add_row(&c->open.listed, who->id, ranks[c->wish.order]);
    }
}

bool census_is_townsperson(const thorp_rules *rules, const thorp_entity *creature)
{
    return member_is_true(thorp_rules_resolved(rules, "kinds", creature->type), "townsfolk");
}

static void note_plights(census *c, const thorp_world *world, thorp_id who)
{
    const thorp_rules *rules = thorp_world_rules(world);
    const thorp_json *notices = content_setting(rules, "interface", "notices");
    for (int i = 0; i < listed_count(notices); i++) {
        const thorp_json *notice = listed_at(notices, i);
        int32_t need = thorp_rules_find(rules, "needs", member_text(notice, "need"));
        int32_t value = need ? thorp_world_need(world, who, need) : -1;
        add_case(&c->open.figures[i].notice_cases, who,
                 value >= 0 && value < 1000 * member_number(notice, "below"));
    }
}

static void visit_creature(census *c, const thorp_world *world, const thorp_entity *who,
                           int32_t needs)
{
    const thorp_rules *rules = thorp_world_rules(world);
    if (!census_is_townsperson(rules, who)) {
        return;
    }
    c->open.figures[who->stage].in_stage++;
    c->open.figures[who->profession].profession_members++;
    c->open.figures[who->profession].profession_idle += !thorp_world_job_of(world, who->id);
    c->open.ages.in_band[SDL_clamp(who->age / CENSUS_BAND_YEARS, 0, CENSUS_AGE_BANDS - 1)]
                        [who->female != 0]++;
    note_plights(c, world, who->id);
    add_case(&c->open.drafted, who->id, who->drafted);
    add_case(&c->open.homeless, who->id, !who->home);
    for (int32_t need = 1; need <= needs; need++) {
        int32_t value = thorp_world_need(world, who->id, need);
        c->open.figures[need].need_holders += value >= 0;
        c->open.figures[need].need_sum += SDL_max(value, 0);
    }
    if (c->wish.kind == THORP_CREATURE) {
        list_person(c, rules, who);
    }
}

float census_fullness(const thorp_world *world, const thorp_entity *building)
{
    const thorp_rules *rules = thorp_world_rules(world);
    const thorp_json *def = thorp_rules_resolved(rules, "buildings", building->type);
    int64_t capacity = member_number(thorp_json_get(def, "storage"), "capacity");
    int64_t weight = 0;
    for (int32_t item = thorp_rules_count(rules, "items"); capacity && item > 0; item--) {
        int64_t units = thorp_world_stock(world, building->id, item);
        weight +=
            units ? units * member_number(thorp_rules_resolved(rules, "items", item), "weight") : 0;
    }
    return capacity ? (float)weight / (float)capacity : -1;
}

bool census_is_burning(const thorp_world *world, thorp_id building)
{
    const thorp_rules *rules = thorp_world_rules(world);
    const char *status = thorp_json_text(content_setting(rules, "fire", "status"));
    return thorp_world_status(world, building, thorp_rules_find(rules, "statuses", status));
}

static void add_cost(census_count *count, const thorp_rules *rules, const thorp_json *cost)
{
    for (int i = 0; i < thorp_json_count(cost); i++) {
        const thorp_json *amount = thorp_json_at(cost, i);
        count->figures[thorp_rules_find(rules, "items", thorp_json_key(amount))].item_for_sites +=
            thorp_json_scaled(amount, 1, 0);
    }
}

// Returns how many visits it was worth, since a store takes long to weigh.
static int visit_building(census *c, const thorp_world *world, const thorp_entity *building)
{
    const thorp_rules *rules = thorp_world_rules(world);
    const thorp_json *def = thorp_rules_resolved(rules, "buildings", building->type);
    census_count *open = &c->open;
    bool built = building->state == THORP_BUILT;
    bool works = built && !building->paused;
    census_figures *trade = &open->figures[building->staff ? content_profession(rules, def) : 0];
    trade->profession_places += works ? building->staff : 0;
    trade->profession_planned += building->state == THORP_SITE ? building->staff : 0;
    add_case(&trade->profession_unstaffed, building->id,
             works && building->staff && !building->workers);
    add_case(&open->burning, building->id, census_is_burning(world, building->id));
    add_case(&open->sites, building->id, !built && !building->paused);
    if (building->state == THORP_SITE && !building->paused) {
        add_cost(open, rules, thorp_json_get(def, "cost"));
    }
    if (!works || building->prioritised) {
        add_row(&open->works, building->id, built);
    }
    if (!works || building->prioritised || (building->staff && !building->workers)) {
        add_row(&open->badged, building->id,
                (uint64_t)building->entrance.x << 32 | (uint64_t)building->entrance.y);
    }
    if (built && thorp_json_get(def, "trade")) {
        add_row(&open->posts, building->id, 0);
    }
    const char *name =
        c->wish.kind == THORP_BUILDING ? words_for_index(rules, "buildings", building->type) : NULL;
    if (name && mentions(name, c->wish.search)) {
        const uint64_t ranks[] = {rank_of_text(name),
                                  (uint64_t)building->workers + (uint64_t)building->residents,
                                  (uint64_t)built + works};
        add_row(&open->listed, building->id, ranks[c->wish.order]);
    }
    bool shared = works && member_is_true(thorp_json_get(def, "storage"), "shared");
    float fullness = shared ? census_fullness(world, building) : -1;
    open->figures[building->type].building_stores += fullness >= 0;
    open->figures[building->type].building_full_stores += fullness >= nearly_full;
    return shared ? 32 : 2;
}

static int compare_rows(const void *left, const void *right)
{
    const census_row *a = left;
    const census_row *b = right;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->id > b->id) - (a->id < b->id);
}

// One pass of a merge sort, so that a long list is sorted over several frames.
static void merge_runs(census *c)
{
    census_list from = c->open.listed;
    c->spare.count = 0;
    for (int start = 0; start < from.count; start += 2 * c->run) {
        int middle = SDL_min(start + c->run, from.count);
        int end = SDL_min(middle + c->run, from.count);
        for (int left = start, right = middle; left < middle || right < end;) {
            bool left_first =
                right == end ||
                (left < middle && compare_rows(&from.rows[left], &from.rows[right]) < 0);
            census_row row = from.rows[left_first ? left++ : right++];
            add_row(&c->spare, row.id, row.rank);
        }
    }
    c->open.listed = c->spare;
    c->spare = from;
    c->run *= 2;
}

static void end_round(census *c)
{
    census_count whole = c->open;
    if (whole.works.count) {
        SDL_qsort(whole.works.rows, (size_t)whole.works.count, sizeof *whole.works.rows,
                  compare_rows);
    }
    c->open = c->done;
    c->done = whole;
    c->phase = CENSUS_RESTING;
}

// Returns how many visits the work was worth.
static int work_on(census *c, const thorp_world *world, int32_t needs)
{
    if (c->phase == CENSUS_SORTING) {
        (c->run < c->open.listed.count ? merge_runs : end_round)(c);
        return c->open.listed.count / ROWS_TO_A_VISIT;
    }
    bool of_creatures = c->phase == CENSUS_OF_CREATURES;
    thorp_entity found;
    c->last = thorp_world_next(world, of_creatures ? THORP_CREATURE : THORP_BUILDING, c->last);
    if (!thorp_world_entity(world, c->last, &found, sizeof found)) {
        c->phase = of_creatures ? CENSUS_OF_BUILDINGS : CENSUS_SORTING;
        return 0;
    }
    if (!of_creatures) {
        return visit_building(c, world, &found);
    }
    visit_creature(c, world, &found, needs);
    return 1;
}

void census_step(census *c, const thorp_world *world)
{
    int32_t needs = thorp_rules_count(thorp_world_rules(world), "needs");
    for (int spent = 0; c->phase && spent < CENSUS_VISITS * (c->wish.kind ? 4 : 1);) {
        spent += work_on(c, world, needs);
    }
}
