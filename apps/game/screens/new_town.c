// The dialogs for a new town: its name, its map, and how hard it is or which scenario it plays.
#include "screens/state.h"
#include "town/content.h"

enum {
    PREVIEW_SIDE = 252,
    MOST_CHOICES = 6,
    SCENARIO_ROW = 36,
    SCENARIO_LIST_WIDTH = 200,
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
    bool is_narrow = row.w < 2 * 120;
    if (ui_button(u, "roll", ui_column_right(&row, is_narrow ? row.h : 120), "ui/rotate",
                  is_narrow ? NULL : tr("Another"), 0)) {
        founding other;
        founding_roll(&other, a->rules);
        SDL_strlcpy(f->seed, other.seed, sizeof f->seed);
    }
    ui_field(u, "seed", row, f->seed, sizeof f->seed, tr("A number or a word"));
    ui_tip(u, row, tr("The same seed and size always give the same land."));
}

static void found(app *a)
{
    screens *s = a->screens;
    play *p = founding_play(&s->founding, &a->content, &s->error);
    if (p) {
        screens_leave(a, (arrival){.play = p,
                                   .name = s->founding.name,
                                   .fresh = true,
                                   .follows_content = true,
                                   .unguided = s->founding.is_scenario});
    }
}

void show_new_town(app *a)
{
    screens *s = a->screens;
    if (s->entered) {
        founding_reset(&s->founding, a->rules);
        s->founding.is_scenario = false;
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
    if (begins) {
        found(a);
    }
}

static void list_scenarios(app *a, ui_rect area, const thorp_json *scenarios, int *pick)
{
    int count = thorp_json_count(scenarios);
    ui_rect rows = ui_scroll_begin(a->ui, "list", screens_well(a, area), count * SCENARIO_ROW);
    for (int i = 0; i < count; i++) {
        if (ui_button(a->ui, words("scenario.%d", i), ui_cut_top(&rows, SCENARIO_ROW), NULL,
                      choice_text(thorp_json_at(scenarios, i), "name"),
                      UI_FLAT | (i == *pick ? UI_SELECTED | UI_BOLD : 0))) {
            *pick = i;
        }
    }
    ui_scroll_end(a->ui);
}

// Which achievements are aims depends on the town's switches, so the previewed town is asked.
static void describe_scenario(app *a, ui_rect area, const thorp_json *scenario)
{
    ui *u = a->ui;
    screens *s = a->screens;
    const thorp_json *all = preview_achievements(s->preview);
    ui_rect rest = ui_scroll_begin(u, "about", area, s->scenario_height);
    int top = rest.y;
    rest.h = SDL_MAX_SINT16;
    ui_heading(u, &rest, choice_text(scenario, "name"));
    ui_row(&rest, ui_paragraph(u, rest, choice_text(scenario, "description"), 0));
    for (int i = 0, shown = 0; i < thorp_json_count(all); i++) {
        if (!member_is_true(thorp_json_at(all, i), "aim")) {
            continue;
        }
        if (shown++ == 0) {
            ui_heading(u, &rest, tr("Aims"));
        }
        ui_rect line = rest;
        ui_rect mark = ui_column(&line, UI_LINE);
        ui_icon(u, ui_cut_top(&mark, UI_LINE), "ui/goal");
        ui_row(&rest,
               ui_paragraph(u, line, content_feat(a->rules, thorp_json_key(thorp_json_at(all, i))),
                            0));
    }
    s->scenario_height = rest.y - top;
    ui_scroll_end(u);
}

void show_scenarios(app *a)
{
    screens *s = a->screens;
    if (s->entered) {
        founding_reset(&s->founding, a->rules);
        s->founding.is_scenario = true;
        founding_roll(&s->founding, a->rules);
    }
    const thorp_json *scenarios = founding_choices(a->rules, FOUNDING_SCENARIOS);
    int *pick = &s->founding.picks[FOUNDING_SCENARIOS];
    ui_rect buttons;
    ui_rect area = screens_dialog(a, "scenarios", tr("Scenarios"), 920, 380, &buttons);
    list_scenarios(a, ui_cut_left(&area, SCENARIO_LIST_WIDTH), scenarios, pick);
    ui_cut_left(&area, UI_PAD);
    ui_rect side = ui_cut_right(&area, PREVIEW_SIDE + 2 * UI_PAD);
    ui_cut_right(&area, UI_PAD);
    if (s->shown == show_scenarios) {
        preview_show(a, side);
    }
    ui_cut_top(&side, side.w + UI_PAD);
    show_names(a, &side);
    describe_scenario(a, area, thorp_json_at(scenarios, *pick));
    bool begins =
        screens_accept(a, &buttons, tr("Found the town"), thorp_json_at(scenarios, *pick) != NULL);
    screens_back_button(a, &buttons, tr("Back"));
    ui_close(a->ui);
    if (begins) {
        found(a);
    }
}
