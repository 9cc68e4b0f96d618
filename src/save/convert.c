// Moves a save to content that lacks some of what it holds. Whatever has to go is removed under the
// save's own content first, so that every mechanism clears up after it in the ordinary way.
#include "save/fill.h"
#include "save/goal_edits.h"
#include "save/match.h"
#include "save/mods.h"
#include "thorp/save.h"

// Removing one entity can make another, such as a pile or a job, that has to go too.
enum {
    MOST_ROUNDS = 4
};

typedef struct conversion {
    thorp_world_def def;
    heap heap;
    thorp_bytes save; // of `former`
    thorp_rules *former_rules;
    world *former;
    text losses;
    thorp_error *error;
} conversion;

// Under its own content a save can lose only fields that this build lacks, which are listed
// already.
static thorp_result fill_regardless(conversion *c, const thorp_world_def *def, const void *save,
                                    size_t size)
{
    save_reader r;
    thorp_result result = save_open(&r, &def->allocator, save, size, c->error);
    result = result == THORP_OK ? fill_world(&r, def, NULL, &c->former, c->error) : result;
    result = result == THORP_OK ? fill_finish(&r, &c->former, c->error) : result;
    save_close(&r);
    return result;
}

static thorp_result load_former(conversion *c, const void *save, size_t size)
{
    thorp_result result = thorp_rules_create(&c->def.allocator, &c->former_rules, c->error);
    if (result != THORP_OK) {
        return result;
    }
    catalog *copy = &c->former_rules->catalog;
    const catalog *host = &c->def.rules->catalog;
    copy->mechanisms = host->mechanisms;
    heap *h = &c->former_rules->rules.heap;
    for (int32_t i = 0; i < c->def.rules->own_actions; i++) {
        (void)VECTOR_PUSH(h, &copy->host_actions, host->host_actions.items[i]);
    }
    for (int32_t i = 0; i < c->def.rules->own_conditions; i++) {
        (void)VECTOR_PUSH(h, &copy->host_conditions, host->host_conditions.items[i]);
    }
    for (int32_t i = 0; i < host->host_scores.count; i++) {
        (void)VECTOR_PUSH(h, &copy->host_scores, host->host_scores.items[i]);
    }
    for (int32_t i = 0; i < host->host_commands.count; i++) {
        (void)VECTOR_PUSH(h, &copy->host_commands, host->host_commands.items[i]);
    }
    c->former_rules->plugins.runtime = c->def.rules->plugins.runtime;
    result = thorp_rules_add_save(c->former_rules, save, size, c->error);
    result = result == THORP_OK ? thorp_rules_finish(c->former_rules, c->error) : result;
    thorp_world_def def = c->def;
    def.rules = c->former_rules;
    return result == THORP_OK ? fill_regardless(c, &def, save, size) : result;
}

static void forget_former(conversion *c)
{
    world_destroy(c->former);
    thorp_rules_destroy(c->former_rules);
    c->former = NULL;
    c->former_rules = NULL;
}

// Fills a world under the new content. It is kept only if no entity had to go.
static thorp_result try_round(conversion *c, world **out)
{
    save_reader r;
    id_list doomed = {0};
    thorp_result result = save_open(&r, &c->def.allocator, c->save.data, c->save.size, c->error);
    result = result == THORP_OK ? fill_world(&r, &c->def, &doomed, out, c->error) : result;
    if (result == THORP_OK && doomed.count == 0) {
        result = fill_finish(&r, out, c->error);
    } else {
        world_destroy(*out);
        *out = NULL;
    }
    for (int32_t i = 0; i < doomed.count; i++) {
        entity_remove(c->former, doomed.items[i] == TOWN_ID ? 0 : doomed.items[i]);
    }
    heap_free(&r.heap, doomed.items);
    save_close(&r);
    return result;
}

static thorp_result list_losses(conversion *c, const void *save, size_t size)
{
    save_reader r;
    world *unrestored = NULL;
    thorp_result result = save_open(&r, &c->def.allocator, save, size, c->error);
    result = result == THORP_OK ? fill_world(&r, &c->def, NULL, &unrestored, c->error) : result;
    if (result == THORP_OK) {
        match_list_losses(&r, "\n", &c->losses);
        text_add(&c->losses, c->losses.length ? "\n" : "");
    }
    world_destroy(unrestored);
    save_close(&r);
    return result;
}

// A mod that only changes numbers leaves no name behind whose loss would show.
static thorp_result list_lost_mods(conversion *c, const void *save, size_t size)
{
    save_reader r;
    thorp_result result = save_open(&r, &c->def.allocator, save, size, c->error);
    if (result == THORP_OK) {
        mods_list_lost(&r, c->def.rules, &c->losses);
        result = save_result(&r, c->error);
    }
    save_close(&r);
    return result;
}

// Once nobody runs an edited goal, the rest of the state means the same under the new content.
static thorp_result carry_on(conversion *c, world **out)
{
    goal_edits_interrupt(c->former, c->def.rules);
    thorp_result result = thorp_world_save(c->former, &c->save, c->error);
    if (result != THORP_OK) {
        return result;
    }
    save_reader r;
    result = save_open(&r, &c->def.allocator, c->save.data, c->save.size, c->error);
    r.fingerprint = c->def.rules->fingerprint;
    result = result == THORP_OK ? fill_world(&r, &c->def, NULL, out, c->error) : result;
    result = result == THORP_OK ? fill_finish(&r, out, c->error) : result;
    save_close(&r);
    return result;
}

// It leaves `out` NULL if more than goals has changed, as when a host's action has a new version.
static thorp_result try_goal_edits(conversion *c, const void *save, size_t size, world **out)
{
    save_reader r;
    thorp_result result = save_open(&r, &c->def.allocator, save, size, c->error);
    bool are_all = result == THORP_OK && goal_edits_are_all(&r, c->def.rules);
    result = result == THORP_OK ? save_result(&r, c->error) : result;
    save_close(&r);
    if (result != THORP_OK || !are_all) {
        return result;
    }
    result = load_former(c, save, size);
    result = result == THORP_OK ? carry_on(c, out) : result;
    forget_former(c);
    return result == THORP_OK             ? list_losses(c, save, size)
           : result == THORP_ERROR_MEMORY ? result
                                          : THORP_OK;
}

static thorp_result convert(conversion *c, const void *save, size_t size, world **out)
{
    thorp_result result = try_goal_edits(c, save, size, out);
    if (result != THORP_OK || *out) {
        return result;
    }
    result = thorp_world_load(&c->def, save, size, out, c->error);
    if (result != THORP_ERROR_CONTENT) {
        return result;
    }
    result = list_losses(c, save, size);
    result = result == THORP_OK ? load_former(c, save, size) : result;
    if (result == THORP_OK) {
        world_announce(c->former, &topic_content_changed, (notice){0});
    }
    for (int32_t round = 0; result == THORP_OK && !*out && round < MOST_ROUNDS; round++) {
        thorp_bytes_free(&c->save);
        result = thorp_world_save(c->former, &c->save, c->error);
        result = result == THORP_OK ? try_round(c, out) : result;
    }
    if (result == THORP_OK && !*out) {
        return thorp_error_set(c->error, THORP_ERROR_CONTENT,
                               "The save cannot do without something that this content lacks.");
    }
    return result;
}

thorp_result thorp_world_load_dropping(const thorp_world_def *given, const void *save, size_t size,
                                       thorp_world **out, thorp_bytes *dropped, thorp_error *error)
{
    if (!out || !dropped) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "There is no place to put the world, or the list of what it drops.");
    }
    *out = NULL;
    *dropped = (thorp_bytes){0};
    conversion c = {.error = error};
    thorp_result result = world_def_read(given, &c.def, error);
    if (result != THORP_OK) {
        return result;
    }
    c.heap = heap_make(&c.def.allocator);
    c.losses.heap = &c.heap;
    result = convert(&c, save, size, out);
    result = result == THORP_OK ? list_lost_mods(&c, save, size) : result;
    result = result == THORP_OK ? text_hand_over(&c.losses, dropped, error) : result;
    if (result != THORP_OK) {
        world_destroy(*out);
        *out = NULL;
    }
    text_free(&c.losses);
    thorp_bytes_free(&c.save);
    forget_former(&c);
    return result;
}
