// Names: a given name and a family name, drawn from the content's lists.
#include "town/lives/lives.h"

#include <string.h>

static void read_words(reader *r, const json *value, void *out)
{
    json *words = out;
    *words = json_as_list(value);
    for (int32_t i = 0; i < words->count; i++) {
        const json *word = &words->items[i];
        if (reader_expect(r, word, THORP_JSON_STRING, NULL, "a name in quotes") &&
            (!*word->text || strlen(word->text) >= NAME_LONGEST / 2)) {
            diagnostics_error(r->report, word, "bad-value", "a name must have from 1 to %d bytes",
                              NAME_LONGEST / 2 - 1);
        }
    }
}

const section name_list_section = {
    .name = "name_lists",
    .noun = "list of names",
    .shape = SHAPE(json, {.name = "names", .type = KEY_CUSTOM, .read = read_words}),
};

static const char *draw_word(const world *w, dice *d, int32_t list)
{
    const json *words = rules_def(w->rules, &name_list_section, list);
    return words->count ? words->items[dice_below(d, words->count)].text : "";
}

// All that follows the given name, or NULL.
static const char *family_name_of(const world *w, const creature *c)
{
    const char *name = c ? person_of(w, c)->name.bytes : NULL;
    const char *space = name ? strchr(name, ' ') : NULL;
    return space ? space + 1 : NULL;
}

void name_draw(world *w, const creature *c, const creature *namesake)
{
    const life_def *life = life_def_of(w->rules, c->kind);
    person *p = person_of(w, c);
    dice d = world_dice(w, c->id, "name");
    const char *given =
        draw_word(w, &d, p->sex == SEX_MALE ? life->male_names : life->female_names);
    const char *family = family_name_of(w, namesake);
    family = family ? family : draw_word(w, &d, life->family_names);
    char spelling[NAME_LONGEST + 1];
    text name = text_in(spelling, sizeof spelling);
    text_format(&name, "%s%s%s", given, *given && *family ? " " : "", family);
    blob_set(w, &p->name, spelling, name.length);
}
