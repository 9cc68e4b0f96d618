// The inspector's parts about crafts: a bench's bills, and the lots that something holds.
#include "town/inspect/inspect.h"

enum {
    MOST_LOTS_SHOWN = 40,
    MOST_UNITS = 9999,
    USUAL_LEVEL = 10,
};

const char *hud_quality(int32_t quality)
{
    const char *const grades[] = {tr("ordinary"), tr("well made"),   tr("fine"),
                                  tr("superior"), tr("exceptional"), tr("masterwork")};
    return grades[SDL_clamp(quality, 0, (int32_t)SDL_arraysize(grades) - 1)];
}

static const char *and_also(const char *list, const char *more)
{
    return *list ? words("%s, %s", list, more) : more;
}

static const char *properties_of(const town_ui *t, const thorp_lot *lot)
{
    const char *said = "";
    if (lot->quality) {
        said = hud_quality(lot->quality);
    }
    if (lot->liquid) {
        said = and_also(said, trf("with %d %s", lot->filled,
                                  plain_lower(words_for_index(t->rules, "items", lot->liquid))));
    }
    if (lot->wear >= 10) {
        said = and_also(said, trf("%d%% worn", lot->wear / 10));
    }
    if (lot->spoils_at) {
        said = and_also(said,
                        trf("spoils in %s",
                            plain_duration(t->world, lot->spoils_at - thorp_world_tick(t->world))));
    }
    if (hud_entity(t, lot->maker).id) {
        said = and_also(said, trf("by %s", hud_name_of(t, lot->maker)));
    }
    const char *own = member_text(thorp_rules_resolved(t->rules, "items", lot->item), "material");
    if (lot->material && !same_text(own, thorp_rules_name(t->rules, "materials", lot->material))) {
        const char *material = plain_lower(words_for_index(t->rules, "materials", lot->material));
        said = *said ? and_also(material, said) : material;
    }
    return plain_capital(said);
}

void inspect_lots(page *p, thorp_id holder)
{
    const town_ui *t = p->t;
    thorp_lot lots[MOST_LOTS_SHOWN];
    bool is_headed = false;
    int32_t count = thorp_world_lots(t->world, holder, lots, MOST_LOTS_SHOWN, sizeof *lots);
    for (int32_t i = 0; i < SDL_min(count, MOST_LOTS_SHOWN); i++) {
        const char *properties = properties_of(t, &lots[i]);
        const char *item = thorp_rules_name(t->rules, "items", lots[i].item);
        if (*properties && !is_headed) {
            page_heading(p, tr("In detail"));
            is_headed = true;
        }
        if (*properties) {
            page_note(p, words("items/%s", item),
                      words("%d × %s", lots[i].count, words_for(t->rules, "items", item)),
                      properties, 0);
        }
    }
}

static const char *product_icon(const town_ui *t, const char *job)
{
    const thorp_json *outputs = thorp_json_get(content_named(t->rules, "jobs", job), "outputs");
    const char *product = thorp_json_key(thorp_json_at(outputs, 0));
    return product ? words("items/%s", product) : "ui/work";
}

static void send_for_bill(town_ui *t, const char *verb, int number, const char *more)
{
    hud_send_to(t, verb, t->selected, words(",\"bill\":%d%s", number, more));
}

// One button goes round the three ways to end, and a stepper sets the number.
static void show_terms(page *p, const thorp_json *bill, int number)
{
    town_ui *t = p->t;
    int until = (int)member_number(bill, "until");
    int times = (int)member_number(bill, "times");
    int left = until ? until : times - (int)member_number(bill, "done");
    ui_rect row = ui_row(&p->rest, UI_ROW - 2);
    ui_rect stepper = ui_column_right(&row, PAGE_STEPPER_WIDTH);
    if (hud_button(p->u, words("terms.%d", number), row, NULL,
                   times   ? tr("Times left")
                   : until ? tr("Until the town has")
                           : tr("For ever"),
                   UI_SMALL | hud_editable(t), tr("Click to change when it stops"))) {
        send_for_bill(t, "set_bill", number,
                      times   ? words(",\"until\":%d", USUAL_LEVEL)
                      : until ? ",\"forever\":true"
                              : ",\"times\":1");
    }
    const char *key = words("%llu.bill.%d", (unsigned long long)t->selected, number);
    int wanted = hud_wished(t, key, left);
    if ((times || until) && ui_stepper(p->u, words("count.%d", number), stepper, &wanted, 1,
                                       SDL_max(left, MOST_UNITS), 1, hud_editable(t))) {
        hud_wish_for(t, key, wanted,
                     words("{\"do\":\"set_bill\",\"target\":%llu,\"bill\":%d,\"%s\":%d}",
                           (unsigned long long)t->selected, number, until ? "until" : "times",
                           wanted));
    }
}

static void show_bill(page *p, const thorp_json *bill, int position)
{
    town_ui *t = p->t;
    int number = (int)member_number(bill, "bill");
    bool paused = member_is_true(bill, "paused");
    const char *job = member_text(bill, "job");
    ui_rect row = page_row(p, UI_ROW - 2);
    const struct {
        const char *id, *icon, *tip, *verb, *more;
    } buttons[] = {
        {"drop", "ui/close", tr("Remove the bill"), "remove_bill", ""},
        {"hold", paused ? "ui/speed_1" : "ui/pause", paused ? tr("Resume") : tr("Pause"),
         "set_bill", paused ? ",\"paused\":false" : ",\"paused\":true"},
        {"raise", "ui/up", tr("Do it sooner"), "set_bill", words(",\"position\":%d", position - 1)},
    };
    for (size_t i = 0; i < SDL_arraysize(buttons) - (position == 0); i++) {
        if (hud_button(p->u, words("%s.%d", buttons[i].id, number), ui_column_right(&row, row.h),
                       buttons[i].icon, NULL, hud_editable(t), buttons[i].tip)) {
            send_for_bill(t, buttons[i].verb, number, buttons[i].more);
        }
    }
    hud_lead_icon(p->u, &row, product_icon(t, job));
    ui_label(p->u, row, words_for(t->rules, "jobs", job), UI_BOLD);
    page_text(p, plain_reason(t->world, NULL, thorp_json_get(bill, "because")), UI_SMALL);
    show_terms(p, bill, number);
}

static void show_offer(page *p, const char *job, int index)
{
    enum {
        HEIGHT = 40
    };
    town_ui *t = p->t;
    ui_rect whole = p->rest;
    whole.h = HEIGHT;
    if (ui_button(p->u, words("bill.%s", job), whole, NULL, NULL, UI_FLAT | hud_editable(t))) {
        hud_send_to(t, "add_bill", t->selected,
                    words(",\"job\":%s,\"times\":1", words_quoted(job)));
        t->deeds.bills++;
    }
    ui_rect row = page_striped_row(p, HEIGHT, index + 1);
    hud_icon(p->u, ui_column_right(&row, PAGE_ICON), "ui/plus");
    hud_icon(p->u, ui_column(&row, PAGE_LINE), product_icon(t, job));
    ui_label(p->u, ui_cut_top(&row, 18), words_for(t->rules, "jobs", job), 0);
    ui_label(p->u, row, inspect_recipe(t, content_named(t->rules, "jobs", job)), UI_SMALL | UI_DIM);
    if (hud_guide_points_at(t, words("bills.%s", job))) {
        hud_guide_mark(t, whole);
    }
}

void inspect_bills(page *p, const thorp_json *why)
{
    const thorp_json *bills = thorp_json_get(why, "bills");
    const thorp_json *offered = thorp_json_get(why, "billable");
    if (!offered) {
        return;
    }
    page_heading(p, tr("Bills"));
    page_text(p, thorp_json_count(bills) ? NULL : tr("Nothing is made here until you add a bill."),
              UI_DIM);
    for (int i = 0; i < thorp_json_count(bills); i++) {
        show_bill(p, thorp_json_at(bills, i), i);
    }
    page_heading(p, tr("Add a bill"));
    for (int i = 0; i < listed_count(offered); i++) {
        show_offer(p, listed_text(offered, i), i);
    }
}
