#include "save/match.h"

#include <string.h>

// A name that stays wins the rows over one that is renamed to it.
static void match_names(save_reader *r, saved_section *s, const rules *content)
{
    bool *taken = arena_alloc(&r->arena, (size_t)rules_count(content, s->match) + 1, sizeof *taken);
    for (int32_t pass = 0; taken && pass < 2; pass++) {
        for (saved_name *name = s->names + 1; name <= s->names + s->count; name++) {
            if (name->index) {
                continue;
            }
            name->index = pass == 0 ? rules_find(content, s->match, name->text)
                                    : rules_find_renamed(content, s->match, name->text);
            name->merged = name->index && taken[name->index];
            taken[name->index] = true;
        }
    }
}

static bool is_named(const field *f, const char *name)
{
    return (*name == *f->name && strcmp(name, f->name) == 0) ||
           (f->formerly && strcmp(name, f->formerly) == 0);
}

static bool same_form(const saved_field *saved, const field *f)
{
    const section *names = naming_section(f->section);
    return f->derived == f->retired && f->count > 0 && is_named(f, saved->name) &&
           saved->type == wire_type_of(f) &&
           (saved->section ? names && saved->section->match == names : !names);
}

static void match_members(saved_field *record, const field *fields)
{
    for (int32_t i = 0; i < record->member_count; i++) {
        saved_field *saved = &record->members[i];
        for (const field *f = fields; f->name && !saved->match; f++) {
            saved->retired |= f->retired && f->count == 0 && is_named(f, saved->name);
            if (same_form(saved, f)) {
                saved->match = f;
                match_members(saved, f->fields);
            }
        }
    }
}

void match_schema(save_reader *r, const world *w)
{
    for (saved_section *s = r->sections; s < r->sections + r->section_count; s++) {
        s->match = s == r->sections ? &terrain_section : rules_section_named(w->rules, s->name);
        if (s->match) {
            match_names(r, s, w->rules);
        }
    }
    for (int32_t i = 0; i < r->tables.member_count; i++) {
        saved_field *saved = &r->tables.members[i];
        for (int32_t n = 0; n < w->layouts.count && !saved->layout; n++) {
            field rows = table_as_field(&w->layouts.items[n], ENTITY_TOWN);
            saved->retired |= !w->layouts.items[n].table->on && is_named(&rows, saved->name);
            if (same_form(saved, &rows)) {
                saved->layout = &w->layouts.items[n];
                match_members(saved, rows.fields);
            }
        }
    }
}

static void end_phrase(text *out, int64_t losses)
{
    text_format(out, " (%lld use%s)", (long long)losses, losses == 1 ? "" : "s");
}

static void list_lost_fields(const saved_field *record, const char *separator, text *out)
{
    for (int32_t i = 0; i < record->member_count; i++) {
        const saved_field *f = &record->members[i];
        if (f->losses) {
            text_format(out, "%sfield ", out->length ? separator : "");
            save_field_path(out, f);
            end_phrase(out, f->losses);
        }
        list_lost_fields(f, separator, out);
    }
}

void match_list_losses(const save_reader *r, const char *separator, text *out)
{
    for (const saved_section *s = r->sections; s < r->sections + r->section_count; s++) {
        for (const saved_name *name = s->names + 1; name <= s->names + s->count; name++) {
            if (name->losses) {
                text_format(out, "%s%s ", out->length ? separator : "",
                            s->match ? s->match->noun : s->name);
                save_quote(out, name->text);
                end_phrase(out, name->losses);
            }
        }
    }
    list_lost_fields(&r->tables, separator, out);
}
