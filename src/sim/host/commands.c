// The host's own commands. They are JSON like the engine's, so sessions record and send them as
// they do any other.
#include "base/json_writer.h"
#include "sim/host/host.h"

#include <string.h>

typedef struct host_command {
    command_kind kind;
    thorp_command_def def;
} host_command;

typedef struct payload {
    const uint8_t *bytes;
    size_t size;
} payload;

typedef struct host_args {
    target target;
    payload payload;
    const json *source;
    const thorp_command_def *def;
    int32_t player;
} host_args;

static const char hex_digits[] = "0123456789abcdef";

// -1 if it is no hexadecimal digit.
static int32_t hex_value(char letter)
{
    const char *found = strchr(hex_digits, letter >= 'A' && letter <= 'F' ? letter + 32 : letter);
    return found && letter ? (int32_t)(found - hex_digits) : -1;
}

void host_write_hex(const uint8_t *bytes, size_t size, char *digits)
{
    for (size_t i = 0; i < size; i++) {
        digits[2 * i] = hex_digits[bytes[i] >> 4];
        digits[2 * i + 1] = hex_digits[bytes[i] & 15];
    }
}

const uint8_t *host_read_hex(reader *r, const json *value, size_t *size)
{
    size_t digits = json_is(value, THORP_JSON_STRING) ? strlen(value->text) : 1;
    uint8_t *bytes = arena_alloc(r->arena, digits / 2 + 1, 1);
    bool valid = digits % 2 == 0;
    for (size_t i = 0; bytes && valid && i < digits; i++) {
        int32_t half = hex_value(value->text[i]);
        valid = half >= 0;
        bytes[i / 2] = (uint8_t)(bytes[i / 2] << 4 | (half & 15));
    }
    if (!valid) {
        diagnostics_error(r->report, value, "bad-value",
                          "\"%s\" must be text with two hexadecimal digits for each byte",
                          value->key);
    }
    *size = digits / 2;
    return bytes;
}

static void read_payload(reader *r, const json *value, void *out)
{
    if (json_is(value, THORP_JSON_STRING) && strlen(value->text) / 2 > THORP_COMMAND_MAX_PAYLOAD) {
        diagnostics_error(r->report, value, "too-large", "a payload can hold at most %d bytes",
                          THORP_COMMAND_MAX_PAYLOAD);
        return;
    }
    payload *read = out;
    read->bytes = host_read_hex(r, value, &read->size);
}

static void bind_def(reader *r, const json *object, void *out)
{
    const catalog *c = r->rules->context;
    suggestion verb = {.wrong = thorp_json_text(thorp_json_get(object, "do"))};
    const host_command *found = host_find(HOST_LIST(c->host_commands), &verb);
    host_args *args = out;
    args->source = object;
    args->def = &found->def;
}

static const shape host_shape = {
    .size = sizeof(host_args),
    .keys = (const key[]){KEY_TARGET(host_args, target, false),
                          KEY(host_args, payload, KEY_CUSTOM, .read = read_payload),
                          {0}},
    .finish = bind_def,
    .open = true,
};

void host_command_note_player(const command_kind *kind, const void *args, int32_t player)
{
    if (kind->shape == &host_shape) {
        ((host_args *)args)->player = player;
    }
}

static thorp_command_call call_for(const host_args *args)
{
    return (thorp_command_call){
        args->def->context, args->player,
        args->target.id,    args->payload.bytes ? args->payload.bytes : (const uint8_t *)"",
        args->payload.size, args->source};
}

static bool check_host_command(const world *w, const void *given, reasons *why)
{
    const host_args *args = given;
    if (args->target.spelling &&
        !target_check(w, args->target, ON(CREATURE) | ON(BUILDING) | ON(PILE) | ON(JOB) | ON(PLANT),
                      why)) {
        return false;
    }
    thorp_command_call call = call_for(args);
    const char *refusal = args->def->check ? args->def->check(w, &call) : NULL;
    return !refusal || REFUSE(why, WHY_TEXT, refusal);
}

static entity_id run_host_command(world *w, const void *given)
{
    const host_args *args = given;
    world_emit(w, (thorp_event){.type = "host_command",
                                .name = args->def->name,
                                .detail = host_event_json(w, args->source),
                                .subject = args->target.id,
                                .player = args->player});
    if (args->def->run && !w->heap.failed) {
        thorp_command_call call = call_for(args);
        args->def->run(w, &call);
    }
    return 0;
}

const char *host_event_json(world *w, const json *value)
{
    text spelling = {.heap = &w->heap};
    json_write_value(&spelling, NULL, value);
    const char *copy = world_event_text(w, text_string(&spelling));
    text_free(&spelling);
    return copy;
}

thorp_result thorp_rules_add_command(thorp_rules *set, const thorp_command_def *given,
                                     thorp_error *error)
{
    thorp_result result = rules_unfinished(set, error);
    if (result != THORP_OK) {
        return result;
    }
    thorp_command_def def;
    def_read(&def, sizeof def, given);
    host_command *added = host_admit(set, HOST_LIST(set->catalog.host_commands), "command",
                                     &def.name, sizeof *added, &result, error);
    if (!added) {
        return result;
    }
    *added = (host_command){
        {def.name, &host_shape, .check = check_host_command, .run = run_host_command}, def};
    (void)VECTOR_PUSH(&set->rules.heap, &set->catalog.host_commands, &added->kind);
    return rules_unfinished(set, error);
}

// Text that is counted whole, and written as far as it fits.
typedef struct spelling {
    char *buffer;
    size_t length, capacity;
} spelling;

static void spell(spelling *s, const char *letters, size_t count)
{
    for (size_t i = 0; i < count; i++, s->length++) {
        if (s->length + 1 < s->capacity) {
            s->buffer[s->length] = letters[i];
            s->buffer[s->length + 1] = 0;
        }
    }
}

size_t thorp_command_write(const char *name, const void *bytes, size_t size, char *buffer,
                           size_t capacity)
{
    spelling s = {buffer, 0, buffer ? capacity : 0};
    if (s.capacity > 0) {
        buffer[0] = 0;
    }
    spell(&s, "{\"do\":", strlen("{\"do\":"));
    bool has_room = s.length < s.capacity;
    s.length += thorp_json_quote(name ? name : "", has_room ? buffer + s.length : NULL,
                                 has_room ? s.capacity - s.length : 0);
    spell(&s, ",\"payload\":\"", strlen(",\"payload\":\""));
    for (size_t i = 0; bytes && i < size; i++) {
        char pair[2];
        host_write_hex((const uint8_t *)bytes + i, 1, pair);
        spell(&s, pair, sizeof pair);
    }
    spell(&s, "\"}", 2);
    return s.length;
}
