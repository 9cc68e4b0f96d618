// Content: which mods are on, the rules that they make, and whether their files have changed.
#include "setup/content.h"

#include "support/folders.h"
#include "support/log.h"
#include "support/system.h"
#include "support/words.h"

#include <stdlib.h>
#include <string.h>
#include <thorp/files.h>
#include <thorp/hooks.h>
#include <thorp/host.h>
#include <thorp/session.h>

thorp_result content_add(content *c, const char *path, thorp_error *error)
{
    for (int i = 0; i < c->count; i++) {
        if (thorp_file_same(c->paths[i], path)) {
            c->without_stock &= i > 0;
            return THORP_OK;
        }
    }
    if (c->count == CONTENT_MOST_MODS) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "The game takes at most %d mods.",
                               CONTENT_MOST_MODS);
    }
    c->paths[c->count] = strdup(path);
    if (!c->paths[c->count]) {
        return failure_of_memory(error);
    }
    c->count++;
    return THORP_OK;
}

thorp_result content_begin(content *c, const char *program, const settings *s, thorp_error *error)
{
    thorp_bytes stock = {0};
    thorp_result result = thorp_stock_content(program, &stock, error);
    result = result ? result : content_add(c, stock.data, error);
    thorp_bytes_free(&stock);
    for (int i = 0; s && i < s->mod_count && result == THORP_OK; i++) {
        const char *path = folder_path(words("mods/%s", s->mods[i]));
        if (file_exists(path)) {
            result = content_add(c, path, error);
        } else {
            log_line("the mod \"%s\" is on, but is missing", path);
        }
    }
    return result;
}

static const char fortress[] = "delve";

static const char *fortress_path(const content *c)
{
    return words("%s/../%s", c->paths[0], fortress);
}

bool content_offers_fortress(const content *c)
{
    return file_exists(fortress_path(c));
}

bool content_comes_with(const content *c, const char *mod)
{
    return strcmp(mod, fortress) == 0 && content_offers_fortress(c);
}

thorp_result content_add_fortress(content *c, thorp_error *error)
{
    return content_add(c, fortress_path(c), error);
}

bool content_is_a_fortress(const thorp_rules *rules)
{
    thorp_mod mod;
    bool found = false;
    for (int32_t i = 0; thorp_rules_mod(rules, i, &mod, sizeof mod); i++) {
        found |= strcmp(mod.name, fortress) == 0;
    }
    return found;
}

void content_free(content *c)
{
    for (int i = 0; i < c->count; i++) {
        free(c->paths[i]);
    }
    *c = (content){0};
}

static const char *repeat_line(const thorp_world *world, const thorp_command_call *call)
{
    (void)world;
    return call->payload_size ? (const char *)call->payload : "";
}

static thorp_result begin_rules(thorp_rules **rules, thorp_error *error)
{
    thorp_command_def chat;
    thorp_command_def_init(&chat, sizeof chat);
    chat.name = CHAT_COMMAND;
    chat.check = repeat_line;
    thorp_result result = thorp_rules_create(NULL, rules, error);
    result = result ? result : thorp_rules_add_command(*rules, &chat, error);
    return result ? result : thorp_rules_enable_plugins(*rules, error);
}

static thorp_rules *finish_rules(thorp_rules *rules, thorp_result so_far, thorp_error *error)
{
    thorp_result result = so_far ? so_far : thorp_rules_finish(rules, error);
    thorp_diagnostic d;
    for (int32_t i = 0; thorp_rules_diagnostic(rules, i, &d, sizeof d); i++) {
        log_line("%s:%d:%d: %s: %s", d.file, d.line, d.column, d.is_error ? "error" : "warning",
                 d.message);
    }
    if (result != THORP_OK) {
        thorp_rules_destroy(rules);
        return NULL;
    }
    return rules;
}

thorp_rules *content_rules(const content *c, thorp_error *error)
{
    thorp_rules *rules = NULL;
    thorp_result result = begin_rules(&rules, error);
    for (int i = c->without_stock; i < c->count && result == THORP_OK; i++) {
        result = thorp_rules_add_path(rules, c->paths[i], error);
    }
    return finish_rules(rules, result, error);
}

thorp_rules *content_rules_of_save(const void *save, size_t size, thorp_error *error)
{
    thorp_rules *rules = NULL;
    thorp_result result = begin_rules(&rules, error);
    result = result ? result : thorp_rules_add_save(rules, save, size, error);
    return finish_rules(rules, result, error);
}

thorp_rules *content_rules_of_replay(const thorp_replay *replay, thorp_error *error)
{
    thorp_rules *rules = NULL;
    thorp_result result = begin_rules(&rules, error);
    result = result ? result : thorp_rules_add_replay(rules, replay, error);
    return finish_rules(rules, result, error);
}

static thorp_tasks shared_tasks;

void content_lend_threads(thorp_tasks tasks)
{
    shared_tasks = tasks;
}

thorp_world_def content_world_def(const thorp_rules *rules)
{
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    def.tasks = shared_tasks;
    return def;
}

uint64_t content_stamp(const content *c, const char *ending)
{
    uint64_t stamp = 0;
    for (int i = 0; i < c->count; i++) {
        stamp = files_stamp(stamp, c->paths[i], ending);
    }
    return stamp;
}
