// The thread shares nothing with the game but `told`, and so must not use words.h.
#include "play/forecast.h"

#include "support/json.h"
#include "support/system.h"

#include <thorp/files.h>
#include <thorp/hooks.h>
#include <thorp/query.h>
#include <thorp/save.h>
#include <thorp/steward.h>

enum {
    LONGEST_STEP = 64, // ticks, so that even a city stops soon when asked
    MOST_WATCHED = 16,
    // A little always lingers in some home, so goods are out at this share of their peak.
    DREGS_PERCENT = 2,
    STACK_BYTES = 8 << 20,
};

struct forecast {
    SDL_Thread *thread;
    SDL_atomic_t stops, has_stopped;
    SDL_mutex *lock;
    outlook told; // under the lock

    thorp_saving *saving; // the thread ends it
    thorp_bytes save;
    thorp_rules *rules;
    thorp_world *world;
    thorp_json *first; // the overview at the start
    int64_t peaks[MOST_WATCHED];
    outlook found;
};

static thorp_json *ask(const forecast *f,
                       thorp_result (*question)(const thorp_world *, thorp_bytes *, thorp_error *))
{
    thorp_bytes text;
    thorp_json *json = NULL;
    if (question(f->world, &text, NULL) == THORP_OK) {
        (void)thorp_json_take(&text, &json, NULL);
    }
    return json;
}

static int64_t growth(const forecast *f, const thorp_json *now, const char *column, const char *key)
{
    return member_number(thorp_json_get(now, column), key) -
           member_number(thorp_json_get(f->first, column), key);
}

// NULL if it has been told of, or there is no room.
static omen *add_omen(forecast *f, bool is_death, const char *name)
{
    outlook *o = &f->found;
    bool refused = o->omen_count == FORECAST_MOST_OMENS;
    for (int i = 0; i < o->omen_count; i++) {
        refused |= o->omens[i].is_death == is_death && same_text(o->omens[i].name, name);
    }
    if (refused) {
        return NULL;
    }
    thorp_town town;
    thorp_world_town(f->world, &town, sizeof town);
    omen *added = &o->omens[o->omen_count++];
    *added = (omen){is_death, .tick = thorp_world_tick(f->world), town.year, town.month};
    SDL_utf8strlcpy(added->name, name, sizeof added->name);
    return added;
}

static void add_up_flows(const forecast *f, omen *shortage)
{
    thorp_json *now = ask(f, thorp_world_overview);
    for (int32_t i = 1; i <= thorp_rules_count(f->rules, "items"); i++) {
        const char *item = thorp_rules_name(f->rules, "items", i);
        const thorp_json *tags = thorp_json_get(thorp_rules_resolved(f->rules, "items", i), "tags");
        if (same_text(item, shortage->name) || listed_has(tags, shortage->name)) {
            shortage->made += growth(f, now, "made", item);
            shortage->used += growth(f, now, "consumed", item);
        }
    }
    thorp_json_destroy(now);
}

// The goods that matter are those that the content warns of.
static void watch_goods(forecast *f)
{
    for (int32_t i = 0; i < SDL_min(thorp_rules_count(f->rules, "warnings"), MOST_WATCHED); i++) {
        const char *goods = member_text(thorp_rules_resolved(f->rules, "warnings", i + 1), "goods");
        int32_t item = thorp_rules_find(f->rules, "items", goods);
        int64_t held = item ? thorp_world_stock(f->world, 0, item) : 0;
        f->peaks[i] = SDL_max(f->peaks[i], held);
        bool is_out = f->peaks[i] > 0 && held <= f->peaks[i] * DREGS_PERCENT / 100;
        omen *shortage = is_out ? add_omen(f, false, goods) : NULL;
        if (shortage) {
            add_up_flows(f, shortage);
        }
    }
}

static bool is_a_want(const thorp_rules *rules, const char *cause)
{
    bool found = false;
    for (int32_t i = 1; i <= thorp_rules_count(rules, "needs"); i++) {
        found |= same_text(member_text(thorp_rules_resolved(rules, "needs", i), "kills_by"), cause);
    }
    return found;
}

static void watch_deaths(forecast *f)
{
    thorp_event event;
    for (int32_t i = 0; thorp_world_event(f->world, i, &event, sizeof event); i++) {
        if (!same_text(event.type, "death") || !is_a_want(f->rules, event.name)) {
            continue;
        }
        int32_t kind = thorp_rules_find(f->rules, "kinds", event.detail);
        bool counts = member_is_true(thorp_rules_resolved(f->rules, "kinds", kind), "townsfolk");
        omen *death = counts ? add_omen(f, true, event.name) : NULL;
        thorp_bytes why;
        if (death && thorp_world_explain(f->world, event.subject, &why, NULL) == THORP_OK) {
            SDL_strlcpy(death->why, why.size < sizeof death->why ? why.data : "",
                        sizeof death->why);
            thorp_bytes_free(&why);
        }
    }
}

static void close_year(forecast *f, int year)
{
    outlook *o = &f->found;
    thorp_json *now = ask(f, thorp_world_overview);
    thorp_json *survey = ask(f, thorp_world_survey);
    thorp_town town;
    thorp_world_town(f->world, &town, sizeof town);
    o->years = year;
    o->from_year = town.year - year;
    o->after[year] = (forecast_year){
        .population = town.population,
        .adults = (int32_t)member_number(survey, "adults"),
        .house_seekers = (int32_t)member_number(survey, "house_seekers"),
        .births = (int32_t)(member_number(now, "births") - member_number(f->first, "births")),
        .deaths = (int32_t)growth(f, now, "deaths", "total")};
    int32_t items = SDL_min(thorp_rules_count(f->rules, "items"), FORECAST_MOST_ITEMS - 1);
    for (int32_t i = 1; year == 1 && i <= items; i++) {
        o->made[i] = growth(f, now, "made", thorp_rules_name(f->rules, "items", i));
        o->used[i] = growth(f, now, "consumed", thorp_rules_name(f->rules, "items", i));
    }
    thorp_json_destroy(now);
    thorp_json_destroy(survey);
}

static void tell(forecast *f)
{
    SDL_LockMutex(f->lock);
    f->told = f->found;
    SDL_UnlockMutex(f->lock);
}

static thorp_result carry(void *context, const char *command, thorp_error *error)
{
    return thorp_world_command(context, command, NULL, error);
}

static thorp_result step(forecast *f, int64_t ticks, thorp_error *error)
{
    thorp_result result = THORP_OK;
    if (thorp_steward_is_appointed(f->world)) {
        int64_t until_turn = thorp_steward_next_turn(f->world) - thorp_world_tick(f->world);
        ticks = SDL_min(ticks, until_turn);
        result = thorp_steward_play(f->world, carry, f->world, error);
    }
    return result ? result : thorp_world_step(f->world, ticks, error);
}

static thorp_result run_year(forecast *f, int year, thorp_error *error)
{
    thorp_town town;
    thorp_world_town(f->world, &town, sizeof town);
    int64_t tick = thorp_world_tick(f->world), end = tick + town.ticks_per_year, look = tick;
    for (; tick < end; tick = thorp_world_tick(f->world)) {
        if (tick >= look) {
            look = tick + town.ticks_per_hour;
            watch_goods(f);
            tell(f);
        }
        thorp_result result = step(f, SDL_min(end - tick, LONGEST_STEP), error);
        if (result != THORP_OK || SDL_AtomicGet(&f->stops)) {
            return result;
        }
        watch_deaths(f);
    }
    close_year(f, year);
    return THORP_OK;
}

// With rules of its own, since the game's can be replaced at any time.
static thorp_result open_copy(forecast *f, thorp_error *error)
{
    thorp_result result = thorp_saving_end(f->saving, &f->save, error);
    thorp_saving_destroy(f->saving);
    result = result ? result : thorp_rules_create(NULL, &f->rules, error);
    result = result ? result : thorp_rules_enable_plugins(f->rules, error);
    result = result ? result : thorp_rules_add_save(f->rules, f->save.data, f->save.size, error);
    result = result ? result : thorp_rules_finish(f->rules, error);
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = f->rules;
    return result ? result : thorp_world_load(&def, f->save.data, f->save.size, &f->world, error);
}

static int run(void *context)
{
    forecast *f = context;
    outlook *o = &f->found;
    SDL_SetThreadPriority(SDL_THREAD_PRIORITY_LOW);
    thorp_error error;
    thorp_result result = open_copy(f, &error);
    thorp_bytes_free(&f->save);
    if (result == THORP_OK) {
        f->first = ask(f, thorp_world_overview);
        close_year(f, 0);
    }
    while (result == THORP_OK && !SDL_AtomicGet(&f->stops) && o->years < FORECAST_YEARS &&
           o->after[o->years].population > 0) {
        result = run_year(f, o->years + 1, &error);
    }
    if (result != THORP_OK) {
        o->trouble = error;
    }
    o->is_over = !SDL_AtomicGet(&f->stops);
    tell(f);
    thorp_json_destroy(f->first);
    thorp_world_destroy(f->world);
    thorp_rules_destroy(f->rules);
    SDL_AtomicSet(&f->has_stopped, 1);
    return 0;
}

forecast *forecast_begin(const thorp_world *world, thorp_error *error)
{
    forecast *f = SDL_calloc(1, sizeof *f);
    if (!f) {
        failure_of_memory(error);
        return NULL;
    }
    f->found.from_tick = f->told.from_tick = thorp_world_tick(world);
    if (thorp_saving_begin(NULL, world, THORP_SAVE_UNCOMPRESSED, &f->saving, error) == THORP_OK) {
        f->lock = SDL_CreateMutex();
        f->thread = f->lock ? SDL_CreateThreadWithStackSize(run, "forecast", STACK_BYTES, f) : NULL;
        if (f->thread) {
            return f;
        }
        thorp_saving_destroy(f->saving);
        failure_of_memory(error);
    }
    forecast_destroy(f);
    return NULL;
}

void forecast_read(forecast *f, outlook *out)
{
    SDL_LockMutex(f->lock);
    *out = f->told;
    SDL_UnlockMutex(f->lock);
}

bool forecast_stop(forecast *f)
{
    SDL_AtomicSet(&f->stops, 1);
    return SDL_AtomicGet(&f->has_stopped) != 0;
}

void forecast_destroy(forecast *f)
{
    if (f) {
        forecast_stop(f);
        SDL_WaitThread(f->thread, NULL);
        SDL_DestroyMutex(f->lock);
        thorp_bytes_free(&f->save);
        SDL_free(f);
    }
}
