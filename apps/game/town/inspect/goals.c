// Why: the goal that won, each other goal with the reason that it lost, and the latest decisions.
#include "town/inspect/inspect.h"

typedef enum verdict {
    VERDICT_CHOSEN,
    VERDICT_THWARTED, // wanted, but it cannot start
    VERDICT_OUTRANKED,
    VERDICT_UNWANTED,
    VERDICT_UNCALLED, // it takes a status or trait, such as being ill
    VERDICT_FOREIGN,  // only a job or an order starts it, or it is for others
    VERDICT_COUNT,
} verdict;

static const struct {
    const char *heading, *icon;
    int flags;
} verdicts[VERDICT_COUNT] = {
    {NULL, "ui/check", UI_BOLD | UI_GOOD},
    {"Wanted, but not possible", "ui/cross", UI_BOLD | UI_BAD},
    {"Possible, but not chosen", "ui/clock", UI_BOLD},
    {"Not wanted just now", "ui/minus", UI_BOLD},
    {"Not called for", "ui/minus", UI_BOLD | UI_DIM},
    {"Not a choice of their own", "ui/lock", UI_BOLD | UI_DIM},
};

static verdict verdict_on(const thorp_json *goal)
{
    const char *state = member_text(goal, "state");
    const thorp_json *because = thorp_json_get(goal, "because");
    if (!same_text(state, "blocked")) {
        return same_text(state, "running") ? VERDICT_CHOSEN : VERDICT_OUTRANKED;
    }
    // One that is resting after a good run is not thwarted.
    if (member_text(goal, "priority") && !reason_has(because, "cooldown")) {
        return VERDICT_THWARTED;
    }
    if (reason_has(because, "lacks-status") || reason_has(because, "lacks-trait") ||
        reason_has(because, "no-threat")) {
        return VERDICT_UNCALLED;
    }
    return reason_has(because, "no-selectors") || reason_has(because, "not-for-kind") ||
                   reason_has(because, "not-for-stage")
               ? VERDICT_FOREIGN
               : VERDICT_UNWANTED;
}

static void show_goal(page *p, const thorp_entity *who, const thorp_json *goal, verdict kind)
{
    const town_ui *t = p->t;
    const char *reason = member_text(goal, "reason");
    const char *priority = member_text(goal, "priority");
    ui_rect area = page_note(
        p, verdicts[kind].icon, words_for(t->rules, "goals", member_text(goal, "goal")),
        plain_reason(t->world, who, thorp_json_get(goal, "because")), verdicts[kind].flags);
    ui_tip(p->u, area,
           ui_mouse(p->u)->shift ? reason
                                 : tr("Of the goals that are wanted and possible, the most "
                                      "pressing wins: needs before duties, and duties before "
                                      "wishes.\nHold Shift for the reason as a modder reads it."));
    if (priority) {
        ui_label(p->u, ui_cut_top(&area, UI_LINE), plain_word(t->rules, priority),
                 UI_SMALL | UI_DIM | UI_RIGHT);
    }
}

void inspect_goals(page *p, const thorp_entity *who, const thorp_json *why)
{
    town_ui *t = p->t;
    const thorp_json *goals = thorp_json_get(why, "goals");
    for (verdict kind = VERDICT_CHOSEN; kind < VERDICT_COUNT; kind++) {
        bool hidden = kind == VERDICT_FOREIGN && !t->shows_all_goals;
        int count = 0;
        for (int i = 0; i < thorp_json_count(goals); i++) {
            const thorp_json *goal = thorp_json_at(goals, i);
            if (verdict_on(goal) != kind) {
                continue;
            }
            if (count++ == 0 && verdicts[kind].heading && !hidden) {
                page_heading(p, tr(verdicts[kind].heading));
            }
            if (!hidden) {
                show_goal(p, who, goal, kind);
            }
        }
        if (kind == VERDICT_FOREIGN && count) {
            page_row(p, UI_GAP);
            t->shows_all_goals ^=
                ui_button(p->u, "all_goals", page_row(p, UI_ROW - 4), NULL,
                          hidden ? trf("Show %d goals that do not apply", count) : tr("Show fewer"),
                          UI_SMALL);
        }
    }
}

void inspect_decisions(page *p, const thorp_json *why)
{
    const town_ui *t = p->t;
    const thorp_json *decisions = thorp_json_get(why, "decisions");
    for (int i = 0; i < thorp_json_count(decisions); i++) {
        const thorp_json *decision = thorp_json_at(decisions, i);
        const char *result = member_text(decision, "result");
        const char *step = member_text(decision, "failed_action");
        bool failed = same_text(result, "failed");
        bool broken_off = same_text(result, "interrupted");
        const char *outcome = failed                      ? tr("It came to nothing.")
                              : broken_off                ? tr("It was broken off.")
                              : same_text(result, "done") ? tr("It was done.")
                                                          : tr("It led to a job.");
        if (failed && step) {
            outcome =
                trf("It failed at: %s.", plain_lower(content_title(t->rules, "action", step)));
        }
        int64_t ago = thorp_world_tick(t->world) - member_number(decision, "tick");
        page_note(p,
                  failed       ? "ui/cross"
                  : broken_off ? "ui/warning"
                               : "ui/check",
                  words_for(t->rules, "goals", member_text(decision, "goal")),
                  trf("Begun %s ago. %s", plain_duration(t->world, ago), outcome), 0);
    }
    page_text(p, thorp_json_count(decisions) ? NULL : tr("Nothing has been done yet."), UI_DIM);
}
