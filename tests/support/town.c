#include "support/town.h"

#include "thorp/files.h"

static void must(thorp_result result, const thorp_error *error)
{
    if (result != THORP_OK) {
        fail_msg("%s", error->message);
    }
}

static char *format_json(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *json = malloc(size);
    assert_non_null(json);
    assert_true(vsnprintf(json, size, format, arguments) >= 0);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return json;
}

#define FORMAT_JSON(json, format)                                                                  \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    char *(json) = format_json(format, arguments);                                                 \
    va_end(arguments)

char *town_json(const char *format, ...)
{
    FORMAT_JSON(json, format);
    return json;
}

static thorp_rules *rules_with(const char *folder, const char *mod)
{
    thorp_error error;
    thorp_rules *rules = NULL;
    must(thorp_rules_create(NULL, &rules, &error), &error);
    must(thorp_rules_add_path(rules, THORP_SOURCE_DIR "/content/base", &error), &error);
    must(folder ? thorp_rules_add_path(rules, folder, &error) : THORP_OK, &error);
    if (mod) {
        char *json = town_json("%s", mod);
        must(thorp_rules_begin_mod(rules, "test", &error), &error);
        must(thorp_rules_add_file(rules, "test.json", json, strlen(json), &error), &error);
        free(json);
    }
    return rules;
}

thorp_rules *town_rules(const char *mod)
{
    return rules_with(NULL, mod);
}

town *town_open_with(thorp_rules *rules, uint64_t seed, const char *scenario)
{
    thorp_error error;
    town *t = calloc(1, sizeof *t);
    assert_non_null(t);
    t->rules = rules;
    town_log_clear(t);
    must(thorp_rules_finish(rules, &error), &error);
    char *json = scenario ? town_json("%s", scenario) : NULL;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    def.seed = seed;
    def.scenario = json;
    def.scenario_size = json ? strlen(json) : 0;
    must(thorp_world_create(&def, &t->world, &error), &error);
    thorp_world_trace(t->world, true);
    free(json);
    return t;
}

town *town_open(const char *mod, const char *scenario, ...)
{
    FORMAT_JSON(json, scenario);
    town *t = town_open_with(town_rules(mod), 1, json);
    free(json);
    return t;
}

town *delve_open(const char *mod, const char *scenario, ...)
{
    FORMAT_JSON(json, scenario);
    town *t = town_open_with(rules_with(THORP_SOURCE_DIR "/content/delve", mod), 1, json);
    free(json);
    return t;
}

void town_free(town *t)
{
    thorp_json_destroy(t->answer);
    thorp_world_destroy(t->world);
    thorp_rules_destroy(t->rules);
    free(t->log);
    free(t);
}

void town_close(town *t)
{
    town_audit(t);
    town_free(t);
}

void town_log_clear(town *t)
{
    free(t->log);
    t->log = calloc(1, 1);
    t->log_length = 0;
    assert_non_null(t->log);
}

static void log_events(town *t)
{
    enum {
        LINE = 1024
    };
    thorp_event e;
    int32_t count = 0;
    while (thorp_world_event(t->world, count, &e, sizeof e)) {
        count++;
    }
    char *log = count ? realloc(t->log, t->log_length + (size_t)count * LINE + 1) : t->log;
    assert_non_null(log);
    t->log = log;
    for (int32_t i = 0; thorp_world_event(t->world, i, &e, sizeof e); i++) {
        const char *who = thorp_world_label(t->world, e.subject);
        t->log_length += (size_t)snprintf(
            t->log + t->log_length, LINE, "%lld %.99s %s%s%.99s%s%.99s%s%.500s %d,%d\n",
            (long long)e.tick, who ? who : "-", e.type, e.name ? " " : "", e.name ? e.name : "",
            e.action ? " " : "", e.action ? e.action : "", e.detail ? " " : "",
            e.detail ? e.detail : "", e.at.x, e.at.y);
    }
}

void town_step(town *t, int64_t ticks)
{
    thorp_error error;
    must(thorp_world_step(t->world, ticks, &error), &error);
    log_events(t);
}

void town_audit(const town *t)
{
    thorp_error error;
    must(thorp_world_audit(t->world, &error), &error);
}

void town_step_audited(town *t, int64_t ticks, int64_t between)
{
    for (; ticks > 0; ticks -= between) {
        town_step(t, ticks < between ? ticks : between);
        town_audit(t);
    }
}

int64_t town_await(town *t, const char *line, int64_t most_ticks)
{
    for (int64_t tick = 0; tick < most_ticks; tick++) {
        size_t seen = t->log_length;
        town_step(t, 1);
        if (strstr(t->log + seen, line)) {
            return thorp_world_tick(t->world);
        }
    }
    fail_msg("no <%s> within %lld ticks; the log ends:\n%s", line, (long long)most_ticks,
             t->log + (t->log_length > 800 ? t->log_length - 800 : 0));
    return 0;
}

void town_reload(town *t)
{
    thorp_error error;
    thorp_bytes save;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = t->rules;
    must(thorp_world_save(t->world, &save, &error), &error);
    thorp_world_destroy(t->world);
    must(thorp_world_load(&def, save.data, save.size, &t->world, &error), &error);
    thorp_world_trace(t->world, true);
    thorp_bytes_free(&save);
}

thorp_id town_do(town *t, const char *command, ...)
{
    FORMAT_JSON(json, command);
    thorp_error error;
    thorp_id made = 0;
    must(thorp_world_command(t->world, json, &made, &error), &error);
    free(json);
    return made;
}

const char *town_refusal(town *t, const char *command, ...)
{
    static thorp_error error;
    FORMAT_JSON(json, command);
    assert_int_equal(thorp_world_command(t->world, json, NULL, &error), THORP_ERROR_REFUSED);
    free(json);
    return error.message;
}

thorp_id town_id(const town *t, const char *label)
{
    thorp_id id = thorp_world_find(t->world, label);
    assert_int_not_equal(id, 0);
    return id;
}

thorp_entity town_entity(const town *t, const char *label)
{
    thorp_entity e;
    assert_true(thorp_world_entity(t->world, town_id(t, label), &e, sizeof e));
    return e;
}

static const thorp_json *keep_answer(town *t, const char *json, size_t size)
{
    thorp_error error;
    thorp_json_destroy(t->answer);
    must(thorp_json_parse(NULL, "answer", json, size, &t->answer, &error), &error);
    return t->answer;
}

const thorp_json *town_get(town *t, const char *path)
{
    thorp_error error;
    thorp_bytes summary;
    must(thorp_world_summary(t->world, &summary, &error), &error);
    const thorp_json *value = keep_answer(t, summary.data, summary.size);
    thorp_bytes_free(&summary);
    for (const char *part = path; *part; part += *part == '.') {
        char name[100] = {0};
        size_t length = strcspn(part, ".");
        memcpy(name, part, length < sizeof name ? length : sizeof name - 1);
        value = thorp_json_type(value) == THORP_JSON_ARRAY
                    ? thorp_json_at(value, (int32_t)strtol(name, NULL, 10))
                    : thorp_json_get(value, name);
        part += length;
    }
    if (!value) {
        fail_msg("the summary has no %s", path);
    }
    return value;
}

double town_number(town *t, const char *path)
{
    const thorp_json *value = town_get(t, path);
    if (thorp_json_type(value) == THORP_JSON_NUMBER) {
        return (double)thorp_json_scaled(value, 1000, 0) / 1000;
    }
    assert_in_range(thorp_json_type(value), THORP_JSON_FALSE, THORP_JSON_TRUE);
    return thorp_json_type(value) == THORP_JSON_TRUE;
}

const char *town_text(town *t, const char *path)
{
    const char *text = thorp_json_text(town_get(t, path));
    return text ? text : "";
}

const char *town_why(town *t, const char *label)
{
    static char whole[1 << 16];
    thorp_error error;
    thorp_bytes why;
    must(thorp_world_explain(t->world, town_id(t, label), &why, &error), &error);
    assert_true(why.size < sizeof whole);
    memcpy(whole, why.data, why.size + 1);
    thorp_bytes_free(&why);
    return whole;
}

const char *town_why_goal(town *t, const char *label, const char *goal)
{
    const char *whole = town_why(t, label);
    const thorp_json *goals = thorp_json_get(keep_answer(t, whole, strlen(whole)), "goals");
    for (int32_t i = 0; i < thorp_json_count(goals); i++) {
        if (strcmp(thorp_json_text(thorp_json_get(thorp_json_at(goals, i), "goal")), goal) == 0) {
            return thorp_json_text(thorp_json_get(thorp_json_at(goals, i), "reason"));
        }
    }
    fail_msg("no goal <%s> in %s", goal, whole);
    return "";
}

int town_log_count(const town *t, const char *line)
{
    int count = 0;
    for (const char *at = t->log; (at = strstr(at, line)) != NULL; at++) {
        count++;
    }
    return count;
}
