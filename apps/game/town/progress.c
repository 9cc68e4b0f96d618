// Progress: the aims of a scenario, what is still locked, and what has just been won.
#include "town/windows.h"

enum {
    AIMS_WIDTH = 270,
    FRAME = 8,
};

static const char *const sections[] = {"buildings", "jobs"}; // that can be locked

static const thorp_json *locked_in(const thorp_json *chronicle, const char *section,
                                   const char *name)
{
    return thorp_json_get(thorp_json_get(thorp_json_get(chronicle, "locked"), section), name);
}

// Adds what each achievement that a reason names asks for.
static const char *add_feats(const town_ui *t, const char *told, const thorp_json *because)
{
    const char *name = member_text(because, "achievement");
    if (name) {
        const char *feat = content_feat(t->rules, name);
        told = told ? trf("%s Or: %s", told, feat) : trf("To win it: %s", feat);
    }
    for (int i = 0; i < thorp_json_count(because); i++) {
        told = add_feats(t, told, thorp_json_at(because, i));
    }
    return told;
}

const char *hud_lock(town_ui *t, const char *section, const char *name)
{
    return add_feats(t, NULL,
                     thorp_json_get(locked_in(hud_chronicle(t), section, name), "because"));
}

// The first type of building that offers a job, or 0.
static int32_t place_of_job(const thorp_rules *rules, const char *name)
{
    for (int32_t type = 1; type <= thorp_rules_count(rules, "buildings"); type++) {
        const thorp_json *building = thorp_rules_resolved(rules, "buildings", type);
        const thorp_json *job;
        for (int i = 0; (job = content_job(rules, building, i)) != NULL; i++) {
            if (same_text(member_text(job, "name"), name)) {
                return type;
            }
        }
    }
    return 0;
}

// The name of that building or job if the achievement unlocks it, or else NULL.
static const char *prize_of(const thorp_rules *rules, const char *achievement, const char *section,
                            int32_t number)
{
    const thorp_json *keys =
        thorp_json_get(thorp_rules_resolved(rules, section, number), "unlocked_by");
    return listed_has(keys, achievement) ? thorp_rules_name(rules, section, number) : NULL;
}

const char *hud_feat_prizes(const town_ui *t, const char *achievement)
{
    const char *list = "";
    for (size_t s = 0; s < SDL_arraysize(sections); s++) {
        for (int32_t i = 1; i <= thorp_rules_count(t->rules, sections[s]); i++) {
            const char *name = prize_of(t->rules, achievement, sections[s], i);
            if (name) {
                list = plain_listed(list, plain_lower(words_for(t->rules, sections[s], name)));
            }
        }
    }
    return list;
}

// The chronicle at hand is from before the achievement, so it tells what was locked until now.
void hud_note_prizes(town_ui *t, const thorp_rules *rules, const char *achievement)
{
    hud_prize fresh = {.won_at = ui_time(t->u)};
    const char *list = "";
    for (size_t s = 0; s < SDL_arraysize(sections); s++) {
        for (int32_t i = 1; i <= thorp_rules_count(rules, sections[s]); i++) {
            const char *name = prize_of(rules, achievement, sections[s], i);
            if (!name || !locked_in(t->chronicle.json, sections[s], name)) {
                continue;
            }
            if (fresh.count++ == 0) {
                fresh.building = s ? place_of_job(rules, name) : i;
            }
            list = plain_listed(list, plain_lower(words_for(rules, sections[s], name)));
        }
    }
    if (*list) {
        SDL_utf8strlcpy(fresh.names, list, sizeof fresh.names);
        SDL_memmove(&t->prizes[1], &t->prizes[0], (HUD_MOST_PRIZES - 1) * sizeof *t->prizes);
        t->prizes[0] = fresh;
    }
}

const char *hud_feat_state(const town_ui *t, const thorp_json *feat)
{
    const thorp_json *because = thorp_json_get(feat, "because");
    if (member_is_true(feat, "earned")) {
        return hud_date(t, member_number(feat, "year"), member_number(feat, "month"));
    }
    if (same_text(member_text(because, "code"), "measure-unmet") &&
        same_text(member_text(because, "comparison"), "at least")) {
        return words("%s: %s", plain_capital(plain_word(t->rules, member_text(because, "measure"))),
                     trf("%s of %s", plain_number(member_number(because, "value")),
                         plain_number(member_number(because, "bound"))));
    }
    return plain_reason(t->world, NULL, because);
}

// With `draws` off it only measures.
static int lay_out_aim(town_ui *t, ui_rect area, const thorp_json *aim, bool draws)
{
    bool earned = member_is_true(aim, "earned");
    const char *text = content_feat(t->rules, thorp_json_key(aim));
    const char *state = hud_feat_state(t, aim);
    ui_rect mark = ui_column(&area, 16);
    mark.h = mark.w;
    int first = ui_paragraph_height(t->u, area.w, text, UI_SMALL | UI_BOLD);
    int second = ui_paragraph_height(t->u, area.w, state, UI_SMALL);
    if (draws) {
        ui_outline(t->u, ui_inset(mark, 1), UI_FADED);
        if (earned) {
            hud_icon(t->u, mark, "ui/check");
        }
        ui_paragraph(t->u, ui_cut_top(&area, first), text, UI_SMALL | UI_BOLD);
        ui_paragraph(t->u, area, state, UI_SMALL | (earned ? UI_GOOD : UI_DIM));
    }
    return first + second + UI_GAP;
}

void hud_aims(town_ui *t)
{
    const thorp_json *all = thorp_json_get(hud_chronicle(t), "achievements");
    int aims = 0, met = 0, height = 0;
    // It leaves room for a scroll bar, so that the text wraps alike with and without.
    int width = AIMS_WIDTH - 2 * FRAME - UI_PAD;
    for (int i = 0; i < thorp_json_count(all); i++) {
        const thorp_json *aim = thorp_json_at(all, i);
        if (member_is_true(aim, "aim")) {
            aims++;
            met += member_is_true(aim, "earned");
            height += t->aims_folded ? 0 : lay_out_aim(t, (ui_rect){.w = width}, aim, false);
        }
    }
    if (!aims || hud_inspects(t)) {
        return;
    }
    ui_rect room = t->room;
    ui_rect area = ui_cut_right(&room, AIMS_WIDTH);
    area.h = SDL_min(height + PAGE_LINE + 2 * FRAME, area.h - HUD_MINIMAP_HEIGHT - UI_GAP);
    ui_panel(t->u, "aims", area, UI_ON_PARCHMENT);
    area = ui_inset(area, FRAME);
    ui_rect head = ui_cut_top(&area, PAGE_LINE);
    bool folds =
        hud_button(t->u, "fold", ui_column_right(&head, head.h),
                   t->aims_folded ? "ui/down" : "ui/up", NULL, 0, tr("Show or hide the aims"));
    if (thorp_json_count(thorp_json_get(t->chronicle.json, "ending"))) {
        t->wants_story |= hud_button(t->u, "story", ui_column_right(&head, head.h), "ui/log", NULL,
                                     0, tr("Read the town's story"));
    }
    hud_lead_icon(t->u, &head, "ui/goal");
    ui_label(t->u, head, trf("Aims: %d of %d", met, aims), UI_BOLD);
    if (!t->aims_folded) {
        ui_rect rows = ui_scroll_begin(t->u, "list", area, height);
        rows.w = width;
        rows.y += UI_GAP;
        for (int i = 0; i < thorp_json_count(all); i++) {
            if (member_is_true(thorp_json_at(all, i), "aim")) {
                rows.y += lay_out_aim(t, rows, thorp_json_at(all, i), true);
            }
        }
        ui_scroll_end(t->u);
    }
    t->aims_folded ^= folds;
    ui_close(t->u);
}
