// The content's "guests" section: what players other than a room's owner may do. The core only
// checks it; a session reads it through the public API.
#include "sim/command.h"

typedef struct guest_rights {
    const json *allowed_commands, *withheld_keys, *allowed_chunks;
} guest_rights;

static void read_words(reader *r, const json *value, void *out)
{
    json list = json_as_list(value);
    for (int32_t i = 0; i < list.count; i++) {
        (void)reader_expect(r, &list.items[i], THORP_JSON_STRING, value->key, "a list of names");
    }
    *(const json **)out = value;
}

static void lint_guests(reader *r);

static const section guest_section = {
    .name = "guests",
    .noun = "guests",
    .single = true,
    .shape =
        SHAPE(guest_rights, KEY(guest_rights, allowed_commands, KEY_CUSTOM, .read = read_words),
              KEY(guest_rights, withheld_keys, KEY_CUSTOM, .read = read_words),
              KEY(guest_rights, allowed_chunks, KEY_CUSTOM, .read = read_words)),
    .lint = lint_guests,
};

// Any other name may be a command of a host that is not here, so only a near miss is reported.
static void lint_guests(reader *r)
{
    const guest_rights *rights = rules_def(r->rules, &guest_section, 1);
    json list = json_as_list(rights->allowed_commands);
    for (int32_t i = 0; i < list.count; i++) {
        suggestion nearest = {.wrong = list.items[i].text};
        if (nearest.wrong && !command_kind_named(r->rules->context, &nearest) && nearest.best) {
            diagnostics_warning(r->report, &list.items[i], "unknown-name",
                                "unknown command \"%s\"; did you mean \"%s\"?", nearest.wrong,
                                nearest.best);
        }
    }
}

const mechanism guest_mechanism = {.sections = LIST(section, &guest_section)};
