// The catalogue of reasons, and recording them as JSON.
#include "reasons/reason.h"

#include "base/json_writer.h"
#include "rules/diagnostics.h"

#include <string.h>

enum {
    // Deeper reasons lose their frames, so that an explanation stays within JSON_MOST_DEPTH.
    DEEPEST_REASON = 24
};

static const reason_def catalogue[WHY_COUNT] = {
#define REASON(code, ...) [WHY_##code] = {.constant = #code, __VA_ARGS__},
#include "reasons/list.h"
};

// An argument's name gives its type, in every reason.
// clang-format off
static const reason_argument known_arguments[] = {
#define TYPED(argument, kind) {.name = (argument), .type = ARGUMENT_##kind}
#define NAME_IN(argument, list) {.name = (argument), .type = ARGUMENT_NAME, .section = (list)}
#define JOINED(argument, by) {.name = (argument), .type = ARGUMENT_REASONS, .joint = (by)}
    TYPED("amount", NUMBER), TYPED("needed", NUMBER), TYPED("most", NUMBER), TYPED("spared", NUMBER),
    TYPED("value", NUMBER), TYPED("bound", NUMBER), TYPED("low", NUMBER), TYPED("high", NUMBER),
    TYPED("radius", NUMBER), TYPED("width", NUMBER), TYPED("height", NUMBER), TYPED("percent", NUMBER),
    TYPED("asked", NUMBER), TYPED("offered", NUMBER), TYPED("request", NUMBER), TYPED("ticks", TICKS),
    TYPED("creature", ENTITY), TYPED("site", ENTITY),
    TYPED("cell", CELL), TYPED("smallest", CELL), TYPED("largest", CELL),
    TYPED("text", TEXT), TYPED("id", TEXT), TYPED("action", TEXT), TYPED("condition", TEXT),
    TYPED("does", TEXT), TYPED("section", TEXT), TYPED("key", TEXT), TYPED("plugin", TEXT),
    TYPED("call", TEXT), TYPED("address", TEXT), TYPED("file", TEXT), TYPED("line", NUMBER),
    TYPED("place", WORD), TYPED("from", WORD), TYPED("priority", WORD), TYPED("category", WORD),
    TYPED("state", WORD), TYPED("measure", WORD), TYPED("comparison", WORD), TYPED("sex", WORD),
    TYPED("noun", WORD),
    NAME_IN("item", "items"), NAME_IN("building", "buildings"), NAME_IN("goal", "goals"),
    NAME_IN("job", "jobs"), NAME_IN("kind", "kinds"), NAME_IN("stage", "stages"),
    NAME_IN("status", "statuses"), NAME_IN("trait", "traits"), NAME_IN("need", "needs"),
    NAME_IN("attribute", "attributes"), NAME_IN("facility", "facilities"), NAME_IN("plant", "plants"),
    NAME_IN("profession", "professions"), NAME_IN("terrain", "terrain"),
    NAME_IN("disease", "diseases"), NAME_IN("switch", "switches"),
    NAME_IN("achievement", "achievements"),
    JOINED("causes", "; "), JOINED("goals", " "), JOINED("what", ", "), JOINED("list", ", "),
    JOINED("facts", "and"), JOINED("choices", "or"),
    TYPED("floor", NUMBER),
#define REASON(...)
#define ARGUMENTS(...) __VA_ARGS__,
#include "reasons/list.h"
};
// clang-format on

const reason_def *reason_def_of(reason_code code)
{
    return &catalogue[code];
}

static char in_code(char letter)
{
    return (char)(letter == '_' ? '-' : letter ? letter - 'A' + 'a' : 0);
}

const char *reason_spell(reason_code code, char buffer[REASON_CODE_SIZE])
{
    text spelling = text_in(buffer, REASON_CODE_SIZE);
    for (const char *letter = catalogue[code].constant; *letter; letter++) {
        text_append(&spelling, &(char){in_code(*letter)}, 1);
    }
    return buffer;
}

reason_code reason_code_of(const json *because)
{
    return reason_code_spelt(thorp_json_text(thorp_json_get(because, "code")));
}

reason_code reason_code_spelt(const char *wanted)
{
    char spelling[REASON_CODE_SIZE];
    for (reason_code code = WHY_SEVERAL; wanted && code < WHY_COUNT; code++) {
        if (in_code(*catalogue[code].constant) == *wanted &&
            strcmp(reason_spell(code, spelling), wanted) == 0) {
            return code;
        }
    }
    return WHY_NONE;
}

const reason_argument *reason_argument_at(reason_code code, int32_t index)
{
    const char *name = catalogue[code].arguments;
    for (; name && index > 0; index--) {
        name = strchr(name, ' ');
        name = name ? name + 1 : NULL;
    }
    size_t length = name ? strcspn(name, " ") : 0;
    for (size_t i = 0; length && i < sizeof known_arguments / sizeof *known_arguments; i++) {
        if (!strncmp(known_arguments[i].name, name, length) && !known_arguments[i].name[length]) {
            return &known_arguments[i];
        }
    }
    return NULL;
}

reason_value reason_text(const char *string)
{
    return (reason_value){.text = string, .scale = 1};
}

reason_value reason_number(int64_t number)
{
    return (reason_value){.number = number, .scale = 1};
}

reason_value reason_cell(thorp_cell at)
{
    return (reason_value){.cell = at, .scale = 1};
}

static const char *nested_argument(reason_code code)
{
    const reason_argument *a = reason_argument_at(code, 0);
    for (int32_t i = 1; a && a->type != ARGUMENT_REASONS; i++) {
        a = reason_argument_at(code, i);
    }
    return a ? a->name : NULL;
}

void reason_add(reasons *why, reason_code code, const reason_value *values)
{
    const char *nested = nested_argument(code);
    if (code == WHY_NONE || (nested && ++why->depth > DEEPEST_REASON)) {
        return;
    }
    text *out = &why->json;
    json_open_object(out, NULL);
    json_write_string(out, "code", reason_spell(code, (char[REASON_CODE_SIZE]){0}));
    const reason_argument *a;
    for (int32_t i = 0; (a = reason_argument_at(code, i)) != NULL; i++) {
        if (a->type < ARGUMENT_CELL) {
            json_write_decimal(out, a->name, values->number, values->scale);
        } else if (a->type == ARGUMENT_CELL) {
            json_write_cell(out, a->name, values->cell);
        } else if (a->type != ARGUMENT_REASONS) {
            json_write_string(out, a->name, values->text);
        }
        values += a->type != ARGUMENT_REASONS;
    }
    if (nested) {
        json_open_array(out, nested);
    } else {
        json_close_object(out);
    }
}

void reason_end(reasons *why)
{
    if (why->depth-- <= DEEPEST_REASON) {
        text_add(&why->json, "]}");
    }
}

void reason_end_with(reasons *why, const reasons *causes)
{
    text_add(&why->json, text_string(&causes->json));
    reason_end(why);
}

reasons reasons_begin(heap *h)
{
    return (reasons){.json = {.heap = h}};
}

void reasons_forget(reasons *why)
{
    text_free(&why->json);
}

static const json *parsed(const char *spelling, arena *a)
{
    diagnostics report = {.arena = a};
    return json_parse_large(a, "", spelling, strlen(spelling), JSON_ANY_SIZE, &report);
}

void reason_add_spelt(reasons *why, const char *spelling)
{
    arena scratch = {.heap = why->json.heap};
    const json *because = *spelling == '{' ? parsed(spelling, &scratch) : NULL;
    if (reason_code_of(because)) {
        json_write_value(&why->json, NULL, because);
    } else {
        SAY(why, WHY_TEXT, spelling);
    }
    arena_free(&scratch);
}

const json *reasons_finish(reasons *why, arena *a)
{
    text whole = {.heap = a->heap};
    text_format(&whole, "{\"code\":\"several\",\"causes\":[%s]}", text_string(&why->json));
    const json *several = why->json.cut ? NULL : parsed(text_string(&whole), a);
    const json *causes = thorp_json_get(several, "causes");
    text_free(&whole);
    reasons_forget(why);
    return thorp_json_count(causes) == 1 ? thorp_json_at(causes, 0) : several;
}
