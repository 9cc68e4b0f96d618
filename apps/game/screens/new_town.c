// The dialog for a new town: its name, its map and how hard it is.
#include "screens/state.h"

enum {
    PREVIEW_SIDE = 252,
    MOST_CHOICES = 6,
};

static const char *choice_text(const thorp_json *choice, const char *key)
{
    const char *text = thorp_json_text(thorp_json_get(choice, key));
    return text ? tr(text) : "";
}

static void show_choices(app *a, ui_rect *area, const char *id, const char *label,
                         founding_list list, int lines)
{
    const thorp_json *choices = founding_choices(a->rules, list);
    int count = SDL_min(thorp_json_count(choices), MOST_CHOICES);
    if (count == 0) {
        return;
    }
    const char *names[MOST_CHOICES];
    for (int i = 0; i < count; i++) {
        names[i] = choice_text(thorp_json_at(choices, i), "name");
    }
    int *pick = &a->screens->founding.picks[list];
    ui_rect row = screens_labelled(a, area, label);
    ui_tabs(a->ui, id, row, names, count, pick);
    ui_rect note = ui_row(area, lines * 15);
    ui_paragraph(a->ui, (ui_rect){row.x, note.y, row.w, note.h},
                 choice_text(thorp_json_at(choices, *pick), "description"), UI_SMALL | UI_DIM);
}

static void show_names(app *a, ui_rect *area)
{
    ui *u = a->ui;
    founding *f = &a->screens->founding;
    ui_field(u, "name", screens_labelled(a, area, tr("Name")), f->name, sizeof f->name, NULL);
    ui_rect row = screens_labelled(a, area, tr("Seed"));
    if (ui_button(u, "roll", ui_column_right(&row, 120), "ui/rotate", tr("Another"), 0)) {
        founding other;
        founding_roll(&other, a->rules);
        SDL_strlcpy(f->seed, other.seed, sizeof f->seed);
    }
    ui_field(u, "seed", row, f->seed, sizeof f->seed, tr("A number or a word"));
    ui_tip(u, row, tr("The same seed and size always give the same land."));
}

void show_new_town(app *a)
{
    screens *s = a->screens;
    if (s->entered) {
        founding_reset(&s->founding, a->rules);
        founding_roll(&s->founding, a->rules);
    }
    ui_rect buttons;
    ui_rect area = screens_dialog(a, "new", a->adds_fortress ? tr("New fortress") : tr("New town"),
                                  700, PREVIEW_SIDE, &buttons);
    if (s->shown == show_new_town) {
        preview_show(a, ui_cut_right(&area, PREVIEW_SIDE));
    }
    ui_cut_right(&area, UI_PAD + UI_GAP);
    show_names(a, &area);
    ui_cut_top(&area, UI_GAP);
    show_choices(a, &area, "size", tr("Land"), FOUNDING_SIZES, 2);
    show_choices(a, &area, "difficulty", tr("Difficulty"), FOUNDING_DIFFICULTIES, 4);
    bool begins = screens_accept(a, &buttons, tr("Found the town"), true);
    screens_back_button(a, &buttons, tr("Back"));
    ui_toggle(a->ui, "guide", buttons, tr("Show me the first steps"), &a->settings.guide, 0);
    ui_close(a->ui);
    play *p = begins ? founding_play(&s->founding, &a->content, &s->error) : NULL;
    if (p) {
        screens_leave(
            a,
            (arrival){.play = p, .name = s->founding.name, .fresh = true, .follows_content = true});
    }
}
