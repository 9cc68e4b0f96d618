// A building in the inspector: what it waits for, its work, its people and its goods.
#include "town/inspect/inspect.h"

static const char *headline_of(const town_ui *t, const thorp_entity *building,
                               const thorp_json *why)
{
    const thorp_json *jobs = thorp_json_get(why, "jobs");
    if (!building->workers || building->state != THORP_BUILT ||
        census_is_burning(t->world, building->id)) {
        return hud_standing_of(t, building);
    }
    for (int i = 0; i < thorp_json_count(jobs); i++) {
        if (same_text(member_text(thorp_json_at(jobs, i), "state"), "taken")) {
            return tr("At work");
        }
    }
    return tr("Idle for now");
}

void inspect_building_head(town_ui *t, ui_rect *area, const thorp_entity *building,
                           const thorp_json *why)
{
    ui_rect rest = inspect_head(t, area, building, headline_of(t, building, why));
    const thorp_json *def = hud_building_def(t, building->type);
    int beds = (int)member_number(def, "residents");
    if (building->state == THORP_SITE) {
        ui_bar(t->u, ui_inset(rest, 5), (float)building->progress / 1000, UI_AMBER, NULL);
    } else if (content_workers(def)) {
        ui_label(t->u, rest, trf("Workers: %d of %d", building->workers, building->staff), UI_DIM);
    } else if (beds) {
        ui_label(t->u, rest, trf("Residents: %d of %d", building->residents, beds), UI_DIM);
    }
    window_building_orders(t, ui_row(area, UI_ROW), building);
    // On the same page, the hauling that a click orders would push the toggles from the pointer.
    if (inspect_has_filter(t, building)) {
        const char *tabs[] = {tr("Stock"), tr("What it takes")};
        ui_tabs(t->u, "tab", ui_row(area, UI_ROW - 2), tabs, 2, &t->store_tab);
    }
}

static const char *time_until(const town_ui *t, const thorp_json *object, const char *key)
{
    return plain_duration(t->world, member_number(object, key) - thorp_world_tick(t->world));
}

static void show_hiring(page *p, int32_t profession)
{
    const char *name = thorp_rules_name(p->t->rules, "professions", profession);
    if (!name || profession == content_pool(p->t->rules)) {
        return;
    }
    ui_rect row = ui_row(&p->rest, UI_ROW - 2);
    page_head_count(p->t, ui_column_right(&row, PAGE_STEPPER_WIDTH), profession);
    hud_lead_icon(p->u, &row, words("professions/%s", name));
    ui_label(p->u, row, trf("%s, whole town", words_for(p->t->rules, "professions", name)), 0);
}

static void show_site(page *p, const thorp_entity *site, const thorp_json *why)
{
    town_ui *t = p->t;
    const thorp_json *cost = thorp_json_get(hud_building_def(t, site->type), "cost");
    page_text(p, plain_reason(t->world, NULL, thorp_json_get(why, "because")), 0);
    for (int i = 0; i < thorp_json_count(cost); i++) {
        const char *item = thorp_json_key(thorp_json_at(cost, i));
        int wanted = (int)member_number(cost, item);
        int there = (int)member_number(thorp_json_get(why, "stock"), item);
        page_gauge(p, words("items/%s", item), words_for(t->rules, "items", item),
                   (float)there / (float)SDL_max(wanted, 1), trf("%d of %d", there, wanted));
    }
    page_link(p, tr("Gets materials first"), hud_id(t, thorp_json_get(why, "leaves_materials_to")));
    page_row(p, UI_GAP);
}

static void show_waiting(page *p, const thorp_entity *building, const thorp_json *why)
{
    town_ui *t = p->t;
    const thorp_json *fire = thorp_json_get(why, "fire");
    const thorp_json *merchant = thorp_json_get(why, "merchant");
    if (thorp_json_get(fire, "falls_at")) {
        page_note(p, "ui/fire", trf("It falls in %s", time_until(t, fire, "falls_at")),
                  trf("Buckets still needed: %d. %s", (int)member_number(fire, "buckets"),
                      plain_reason(t->world, NULL, thorp_json_get(why, "fire_fighting_because"))),
                  UI_BOLD | UI_BAD);
    }
    if (building->state == THORP_BUILT &&
        thorp_json_get(hud_building_def(t, building->type), "trade") &&
        ui_button(p->u, "trade", ui_row(&p->rest, UI_ROW), "ui/trade",
                  merchant ? tr("Trade with the merchant") : tr("Choose goods to trade"),
                  merchant ? UI_PRIMARY : 0)) {
        window_trade_at(t, building->id);
    }
    if (building->state == THORP_BUILT && !thorp_json_get(why, "jobs")) {
        return;
    }
    page_heading(p, tr("What it waits for"));
    if (building->state == THORP_SITE) {
        show_site(p, building, why);
    }
    bool unstaffed = building->state == THORP_BUILT && !building->paused &&
                     content_workers(hud_building_def(t, building->type)) && !building->workers;
    if (unstaffed) {
        page_note(p, "ui/no_worker", tr("Workers"),
                  tr("Nobody works here. Hire for the trade, and leave a place open."),
                  UI_BOLD | UI_BAD);
    }
    if (!inspect_jobs(p, why) && building->state == THORP_BUILT && !unstaffed) {
        page_text(p, tr("Nothing: it is well supplied."), UI_DIM);
    }
    if (building->state != THORP_BUILT) {
        show_hiring(p, content_builders(t->rules));
    }
}

const char *inspect_recipe(const town_ui *t, const thorp_json *job)
{
    const char *inputs = hud_amounts(t, thorp_json_get(job, "inputs"));
    const char *outputs = hud_amounts(t, thorp_json_get(job, "outputs"));
    if (content_job_does(job, "farm")) {
        return trf("%s from each plot", outputs);
    }
    if (content_job_does(job, "herd") || content_job_does(job, "hunt")) {
        return trf("%s from each animal", outputs);
    }
    return *inputs    ? words("%s → %s", inputs, outputs)
           : *outputs ? trf("%s at a time", outputs)
                      : "";
}

// `job` is NULL for all of them.
static void show_choice(page *p, thorp_id building, const char *job, const char *chosen)
{
    town_ui *t = p->t;
    const thorp_json *def = content_named(t->rules, "jobs", job);
    const char *recipe = job ? inspect_recipe(t, def) : "";
    const char *product = thorp_json_key(thorp_json_at(thorp_json_get(def, "outputs"), 0));
    bool on = job ? same_text(job, chosen) : !chosen;
    const char *lock = job ? hud_lock(t, "jobs", job) : NULL;
    if (lock) {
        page_note(p, "ui/lock", words_for(t->rules, "jobs", job), lock, UI_DIM);
        return;
    }
    ui_rect row = page_row(p, *recipe ? 40 : UI_ROW - 2);
    page_row(p, 2);
    if (ui_button(p->u, words("choose.%s", job ? job : ""), row, NULL, NULL,
                  UI_FLAT | hud_editable(t))) {
        hud_send_to(t, "choose_work", building, job ? words(",\"job\":%s", words_quoted(job)) : "");
    }
    ui_rounded(p->u, row, 5, on ? (UI_GOLD & ~0xffU) | 0x70U : UI_SHADE);
    row = ui_inset(row, 3);
    ui_rect tick = ui_column_right(&row, PAGE_ICON);
    if (on) {
        hud_icon(p->u, tick, "ui/check");
    }
    hud_icon(p->u, ui_column(&row, PAGE_LINE), product ? words("items/%s", product) : "ui/work");
    ui_label(p->u, *recipe ? ui_cut_top(&row, 18) : row,
             job ? words_for(t->rules, "jobs", job) : tr("Whichever is needed"), on ? UI_BOLD : 0);
    if (*recipe) {
        ui_label(p->u, row, recipe, UI_SMALL | UI_DIM);
    }
}

static void show_yield(page *p, const thorp_json *def, const thorp_json *why)
{
    const town_ui *t = p->t;
    const thorp_json *crop = thorp_json_get(why, "crop");
    const thorp_json *herd = thorp_json_get(why, "herd");
    const thorp_json *vat = thorp_json_get(why, "unattended");
    if (crop) {
        page_gauge(p, NULL, tr("Growth"), member_share(crop, "growth"),
                   words("%d%%", (int)(member_share(crop, "growth") * 100)));
        page_figure(
            p, NULL, tr("Plots sown, and reaped"),
            words("%d, %d", (int)member_number(crop, "sown"), (int)member_number(crop, "reaped")));
        page_figure(p, NULL, tr("Yield, as tended so far"),
                    words("%d%%", (int)member_number(crop, "yield_percent")));
    }
    const struct {
        const char *name;
        const thorp_json *value;
        int64_t full;
    } gauges[] = {
        {"Animals", thorp_json_get(herd, "animals"), member_number(herd, "room")},
        {"Left to dig", thorp_json_get(why, "deposit"),
         member_number(thorp_json_get(def, "deposit"), "batches")},
        {"Strength of the soil", thorp_json_get(why, "soil_percent"), 100},
        {"Yield of this place", thorp_json_get(why, "catchment_percent"), 100},
    };
    for (size_t i = 0; i < SDL_arraysize(gauges); i++) {
        int64_t value = thorp_json_scaled(gauges[i].value, 1, -1);
        if (value >= 0 && gauges[i].full > 0) {
            page_gauge(p, NULL, tr(gauges[i].name), (float)value / (float)gauges[i].full,
                       trf("%s of %s", plain_number(value), plain_number(gauges[i].full)));
        }
    }
    if (member_number(vat, "batches")) {
        page_figure(p, "ui/clock", trf("Batches under way: %d", (int)member_number(vat, "batches")),
                    time_until(t, vat, "ready_at"));
    }
}

static void show_work(page *p, const thorp_entity *building, const thorp_json *why)
{
    town_ui *t = p->t;
    const thorp_json *def = hud_building_def(t, building->type);
    const thorp_json *workplace = thorp_json_get(def, "workplace");
    const thorp_json *standing = thorp_json_get(workplace, "jobs");
    const thorp_json *choices = thorp_json_get(workplace, "choices");
    bool headed = listed_count(choices) > 0;
    if (headed) {
        page_heading(p, tr("Work"));
    }
    for (int i = 0; i < listed_count(standing); i++) {
        const char *name = listed_text(standing, i);
        const char *recipe = inspect_recipe(t, content_named(t->rules, "jobs", name));
        if (*recipe && !headed) {
            page_heading(p, tr("Work"));
            headed = true;
        }
        if (*recipe) {
            page_note(p, "ui/work", words_for(t->rules, "jobs", name), recipe, 0);
        }
    }
    if (listed_count(choices) && !member_text(workplace, "choice")) {
        show_choice(p, building->id, NULL, member_text(why, "choice"));
    }
    for (int i = 0; i < listed_count(choices); i++) {
        show_choice(p, building->id, listed_text(choices, i), member_text(why, "choice"));
    }
    show_yield(p, def, why);
}

static void show_links(page *p, const thorp_json *ids)
{
    for (int i = 0; i < thorp_json_count(ids); i++) {
        page_link(p, NULL, hud_id(p->t, thorp_json_at(ids, i)));
    }
}

static void show_workers(page *p, const thorp_entity *building, const thorp_json *why)
{
    town_ui *t = p->t;
    const thorp_json *def = hud_building_def(t, building->type);
    const char *key = words("%llu.staff", (unsigned long long)building->id);
    page_heading(p, tr("Workers"));
    show_hiring(p, content_profession(t->rules, def));
    ui_rect row = ui_row(&p->rest, UI_ROW - 2);
    int staff = hud_wished(t, key, building->staff);
    ui_tip(p->u, row, tr("The most who may work here. Lower it to send workers to other places."));
    if (ui_stepper(p->u, "staff", ui_column_right(&row, PAGE_STEPPER_WIDTH), &staff, 0,
                   content_workers(def), 1, hud_editable(t))) {
        hud_wish_for(t, key, staff,
                     words("{\"do\":\"set_staff\",\"target\":%llu,\"count\":%d}",
                           (unsigned long long)building->id, staff));
    }
    hud_lead_icon(p->u, &row, "ui/limits");
    ui_label(p->u, row, tr("Places here"), 0);
    show_links(p, thorp_json_get(why, "crew"));
}

static void show_use(page *p, const thorp_json *def, const thorp_json *why)
{
    const town_ui *t = p->t;
    const thorp_json *upkeep = thorp_json_get(def, "upkeep");
    const char *goods = member_text(upkeep, "goods");
    const thorp_json *statuses = thorp_json_get(why, "statuses");
    for (int i = 0; i < thorp_json_count(statuses) && !census_is_burning(t->world, t->selected);
         i++) {
        page_note(p, "ui/info", words_for(t->rules, "statuses", listed_text(statuses, i)), NULL, 0);
    }
    if (goods &&
        !thorp_world_stock(t->world, t->selected, thorp_rules_find(t->rules, "items", goods))) {
        page_note(p, "ui/warning",
                  trf("It has no %s", plain_lower(words_for(t->rules, "items", goods))), NULL, 0);
    }
    if (member_number(def, "pupils")) {
        page_figure(
            p, "ui/student", tr("Pupils"),
            trf("%d of %d", (int)member_number(why, "pupils"), (int)member_number(def, "pupils")));
    }
    if (member_number(def, "graves")) {
        page_figure(p, "ui/death", tr("Graves"),
                    trf("%d of %d", (int)member_number(why, "graves_filled"),
                        (int)member_number(def, "graves")));
    }
}

static void show_stock(page *p, const thorp_entity *building, const thorp_json *why)
{
    town_ui *t = p->t;
    const thorp_json *def = hud_building_def(t, building->type);
    const thorp_json *stocking = thorp_json_get(def, "stocking");
    float fullness = census_fullness(t->world, building);
    if (fullness < 0 && !stocking) {
        return;
    }
    page_heading(p, tr("Stock"));
    if (fullness >= 0) {
        page_gauge(p, NULL, tr("Room used"), fullness, words("%d%%", (int)(fullness * 100)));
    }
    page_text(p, page_goods(p, thorp_json_get(why, "stock")) ? NULL : tr("Nothing."), UI_DIM);
    const thorp_json *usual = thorp_json_get(stocking, "levels");
    if (!member_is_true(stocking, "adjustable") || !thorp_json_count(usual)) {
        return;
    }
    page_heading(p, tr("Keep in stock"));
    for (int i = 0; i < thorp_json_count(usual); i++) {
        const char *goods = thorp_json_key(thorp_json_at(usual, i));
        ui_rect row = page_striped_row(p, UI_ROW, i);
        page_level(t, ui_column_right(&row, PAGE_STEPPER_WIDTH), building->id, goods,
                   member_number(thorp_json_get(why, "levels"), goods));
        hud_lead_icon(p->u, &row, words("items/%s", goods));
        ui_label(p->u, row, words_for(t->rules, "items", goods), 0);
    }
}

void inspect_building(page *p, const thorp_entity *building, const thorp_json *why)
{
    const thorp_json *def = hud_building_def(p->t, building->type);
    const thorp_json *household = thorp_json_get(why, "household");
    bool is_bench = building->state == THORP_BUILT && thorp_json_get(why, "billable");
    if (p->t->store_tab && inspect_has_filter(p->t, building)) {
        inspect_filter(p, building, why);
        return;
    }
    if (is_bench) {
        inspect_bills(p, why);
    }
    show_waiting(p, building, why);
    if (!is_bench) {
        inspect_bills(p, why);
    }
    if (building->state == THORP_BUILT) {
        show_use(p, def, why);
    }
    if (content_workers(def)) {
        show_workers(p, building, why);
        show_work(p, building, why);
        inspect_work_area(p, building, why);
    }
    if (thorp_json_count(household)) {
        page_heading(p, tr("Residents"));
        show_links(p, household);
    }
    if (building->state == THORP_BUILT) {
        show_stock(p, building, why);
        inspect_lots(p, building->id);
    }
    inspect_room(p, (thorp_cell){building->area.x, building->area.y});
    page_row(p, UI_GAP);
    page_text(p, content_about(p->t->rules, "buildings", member_text(def, "name")),
              UI_SMALL | UI_DIM);
}
