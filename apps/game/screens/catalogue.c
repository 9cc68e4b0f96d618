// The mods that an index offers, and the offer to fetch those that a town needs.
#include "screens/state.h"
#include "support/json.h"

#include <string.h>

enum {
    BUTTON_WIDTH = 96
};

const char *mod_title(const thorp_json *mod)
{
    const char *version = member_text(mod, "version");
    return words("%s%s%s", member_text(mod, "name"), version ? " " : "", version ? version : "");
}

static void show_index_field(app *a, ui_rect row)
{
    const char *usual = fetching_index(a);
    ui_field(a->ui, "index", row, a->settings.mod_index, sizeof a->settings.mod_index,
             *usual ? usual : tr("The address of an index of mods"));
}

static bool matches(const thorp_json *mod, const char *filter)
{
    const char *description = member_text(mod, "description");
    return strcasestr(member_text(mod, "name"), filter) ||
           (description && strcasestr(description, filter));
}

static const char *note_on(const thorp_json *mod)
{
    const char *description = member_text(mod, "description"), *needs = "";
    const thorp_json *depends = thorp_json_get(mod, "depends");
    for (int32_t i = 0; i < thorp_json_count(depends); i++) {
        const char *name = thorp_json_key(thorp_json_at(depends, i));
        needs = same_text(name, "base") ? needs : words("%s%s%s", needs, *needs ? ", " : "", name);
    }
    return words("%s%s%s", description ? description : "", description ? " " : "",
                 *needs ? trf("Needs %s.", needs) : "");
}

static void show_offer(app *a, ui_rect row, const thorp_json *mod)
{
    const char *name = member_text(mod, "name"), *state = member_text(mod, "state");
    bool is_new = same_text(state, "available"), is_outdated = same_text(state, "outdated");
    ui_rect button = ui_centred(ui_column_right(&row, BUTTON_WIDTH), BUTTON_WIDTH, UI_ROW);
    if (ui_button(a->ui, words("get.%s", name), button, NULL,
                  is_new        ? tr("Install")
                  : is_outdated ? tr("Update")
                                : tr("Installed"),
                  is_new || is_outdated ? 0 : UI_DISABLED)) {
        fetching_begin(a, is_new ? MOD_INSTALL : MOD_UPDATE, name, THORP_MODS_NAMES_ONLY);
    }
    ui_label(a->ui, ui_column_right(&row, 60), size_in_words(member_number(mod, "size")),
             UI_SMALL | UI_RIGHT | UI_DIM);
    ui_label(a->ui, ui_cut_bottom(&row, 18), note_on(mod), UI_SMALL | UI_DIM);
    ui_label(a->ui, row, mod_title(mod), UI_BOLD);
}

static void show_offers(app *a, ui_rect area)
{
    screens *s = a->screens;
    const thorp_json *mods = thorp_json_get(s->catalogue, "mods");
    int count = 0;
    for (int32_t i = 0; i < thorp_json_count(mods); i++) {
        count += matches(thorp_json_at(mods, i), s->mod_filter);
    }
    if (count == 0) {
        ui_label(a->ui, area,
                 mods ? tr("No mod matches.") : tr("Nothing goes online until you press Browse."),
                 UI_CENTRE | UI_DIM);
    }
    ui_rect rows = ui_scroll_begin(a->ui, "offers", area, count * MOD_ROW);
    for (int32_t i = 0; i < thorp_json_count(mods); i++) {
        if (matches(thorp_json_at(mods, i), s->mod_filter)) {
            ui_rect row = mods_next_row(a, &rows);
            if (ui_visible(a->ui, row)) {
                show_offer(a, row, thorp_json_at(mods, i));
            }
        }
    }
    ui_scroll_end(a->ui);
}

void show_catalogue(app *a, ui_rect area)
{
    screens *s = a->screens;
    ui_rect row = ui_row(&area, UI_ROW);
    bool has_index = *fetching_index(a);
    bool browses = ui_button(a->ui, "browse", ui_column_right(&row, BUTTON_WIDTH), NULL,
                             tr("Browse"), has_index ? 0 : UI_DISABLED);
    show_index_field(a, row);

    // One field serves both, since no mod's name or description is sought by a URL.
    row = ui_row(&area, UI_ROW);
    bool is_link = strstr(s->mod_filter, "://") != NULL;
    bool installs = is_link && ui_button(a->ui, "link", ui_column_right(&row, BUTTON_WIDTH), NULL,
                                         tr("Install"), 0);
    ui_field(a->ui, "filter", row, s->mod_filter, sizeof s->mod_filter,
             tr("Search, or paste a link to a mod"));
    bool entered = ui_key(a->ui, SDL_SCANCODE_RETURN);
    if (installs || (entered && is_link)) {
        fetching_begin(a, MOD_INSTALL, s->mod_filter + strspn(s->mod_filter, " "), 0);
        s->mod_filter[0] = '\0';
    } else if (browses || (entered && has_index)) {
        fetching_begin(a, MOD_SEARCH, NULL, 0);
    }
    show_offers(a, screens_well(a, area));
}

static bool has_mod(const thorp_rules *rules, const thorp_mod *wanted)
{
    thorp_mod mod;
    for (int32_t i = 0; thorp_rules_mod(rules, i, &mod, sizeof mod); i++) {
        // The first is the stock mod, which no index replaces.
        if (same_text(mod.name, wanted->name) &&
            (i == 0 || !wanted->version || same_text(mod.version, wanted->version))) {
            return true;
        }
    }
    return false;
}

bool needs_note(app *a, const thorp_rules *town)
{
    fetching *f = &a->screens->fetching;
    mod_names_clear(&f->lacking);
    mod_names_clear(&f->town_order);
    thorp_mod mod;
    for (int32_t i = 0; has_mod_manager && thorp_rules_mod(town, i, &mod, sizeof mod); i++) {
        bool lacks = !has_mod(a->rules, &mod) && !content_comes_with(&a->content, mod.name);
        if (lacks) {
            mod_names_add(&f->lacking,
                          mod.version ? words("%s@%s", mod.name, mod.version) : mod.name);
        }
        if (lacks || (i > 0 && file_exists(folder_path(words("mods/%s", mod.name))))) {
            mod_names_add(&f->town_order, mod.name);
        }
    }
    return f->lacking.count > 0;
}

static void show_needs(app *a)
{
    fetching *f = &a->screens->fetching;
    const char *names = "";
    for (int i = 0; i < f->lacking.count; i++) {
        names = words("%s%s%s", names, i ? ", " : "", f->lacking.items[i]);
    }
    const char *text = trf("This town uses mods that you lack, have off, or have in another "
                           "version: %s.\n\nThey will be installed in just these versions, and "
                           "turned on.",
                           names);
    int width = 560, height = SDL_min(ui_paragraph_height(a->ui, width - 2 * UI_PAD, text, 0), 280);
    ui_rect buttons;
    ui_rect area =
        screens_dialog(a, "needs", tr("Fetch its mods"), width, height + UI_PAD + UI_ROW, &buttons);
    show_index_field(a, ui_cut_bottom(&area, UI_ROW));
    ui_paragraph(a->ui, area, text, 0);
    if (screens_accept(a, &buttons, tr("Fetch"), true)) {
        fetching_begin_all(a, &f->lacking, THORP_MODS_NAMES_ONLY, a->screens->after_needs);
    }
    screens_back_button(a, &buttons, tr("Cancel"));
    ui_close(a->ui);
}

void needs_offer(app *a, screen then)
{
    screens_show(a, show_needs);
    a->screens->after_needs = then;
}
