// The dialogs for hosting a town and for joining one.
#include "screens/state.h"

enum {
    DIALOG_WIDTH = 560,
    HERE = 0, // the tab for being one's own server
};

static room_plan plan_for(const app *a, const char *place)
{
    const screens *s = a->screens;
    return (room_plan){.player = a->settings.player[0] ? a->settings.player : tr("Settler"),
                       .password = s->password,
                       .place = place,
                       .open_to_network = s->open_to_network};
}

static void show_player(app *a, ui_rect *area, const char *password_hint)
{
    screens *s = a->screens;
    ui_field(a->ui, "player", screens_labelled(a, area, tr("Your name")), a->settings.player,
             sizeof a->settings.player, tr("Settler"));
    ui_field(a->ui, "password", screens_labelled(a, area, tr("Password")), s->password,
             sizeof s->password, password_hint);
}

// Returns what to say about the choice.
static const char *show_place(app *a, ui_rect *area)
{
    screens *s = a->screens;
    const char *tabs[] = {tr("This computer"), tr("A server")};
    ui_tabs(a->ui, "where", screens_labelled(a, area, tr("Meet on")), tabs, 2, &s->tab);
    if (s->tab != HERE) {
        ui_field(a->ui, "server", screens_labelled(a, area, tr("Address")), a->settings.server,
                 sizeof a->settings.server, "wss://example.org");
        return tr("The town goes on there when you leave. To open a room of yours again, give its "
                  "invitation here: that room's town then takes this one's place.");
    }
    ui_toggle(a->ui, "network", screens_labelled(a, area, ""),
              tr("Let other computers on my network join"), &s->open_to_network, 0);
    return s->open_to_network ? tr("Anyone who can reach this computer and has the invitation can "
                                   "join. The connection is not encrypted.")
                              : tr("Only games on this computer can join.");
}

void show_host(app *a)
{
    screens *s = a->screens;
    if (s->entered) {
        s->tab = HERE;
        s->open_to_network = false;
        s->password[0] = '\0';
    }
    ui_rect buttons;
    ui_rect area = screens_dialog(a, "host", tr("Invite players"), DIALOG_WIDTH, 190, &buttons);
    show_player(a, &area, tr("None"));
    const char *note = show_place(a, &area);
    ui_rect under = screens_labelled(a, &area, "");
    ui_paragraph(a->ui, under, note, UI_SMALL | UI_DIM);
    bool accepted =
        screens_accept(a, &buttons, tr("Open the town"), s->tab == HERE || a->settings.server[0]);
    screens_back_button(a, &buttons, tr("Back"));
    ui_close(a->ui);
    room_plan plan = plan_for(a, s->tab == HERE ? NULL : a->settings.server);
    // A room that is opened again replaces this town, so it is saved first.
    if (accepted && (!plan.place || app_keep(a, &s->error) == THORP_OK) &&
        app_host(a, &plan, &s->error) == THORP_OK) {
        app_apply_settings(a, true);
        screens_show(a, NULL);
        s->shows_players = true;
    }
}

static void start_joining(app *a, bool take_content)
{
    screens *s = a->screens;
    room_plan plan = plan_for(a, s->invitation);
    plan.take_content = take_content;
    s->fetches_hosts_mods = false;
    s->error.code = THORP_OK;
    thorp_rules *rules = content_rules(&a->content, &s->error);
    s->joining = rules ? play_join(rules, &plan, &s->error) : NULL;
}

void screens_join(app *a, const char *invitation)
{
    screens_show(a, show_join);
    SDL_utf8strlcpy(a->screens->invitation, invitation, sizeof a->screens->invitation);
    start_joining(a, false);
}

static void stop_joining(screens *s)
{
    play_destroy(s->joining);
    s->joining = NULL;
}

static void close_offer(app *a)
{
    screens_show(a, NULL);
}

// Only the town itself says which mods it has, so the offer has to wait until it is here.
static void offer_hosts_mods(app *a)
{
    if (needs_note(a, thorp_world_rules(play_world(a->play)))) {
        needs_offer(a, close_offer);
    } else {
        app_toast(a, tr("The host has no mod that could be fetched."));
    }
}

static void go_on_joining(app *a)
{
    screens *s = a->screens;
    play *p = s->joining;
    if (play_advance(p, 0, 0.01, &s->error) != THORP_OK) {
        stop_joining(s);
        return;
    }
    room_facts facts = play_room_facts(p);
    if (facts.client.ended) {
        thorp_error_set(&s->error, THORP_ERROR_REFUSED, "%s",
                        *facts.client.problem ? facts.client.problem : facts.session.message);
        s->question = facts.session.reason == THORP_REASON_CONTENT ? ASK_CONTENT : ASK_NOTHING;
        stop_joining(s);
    } else if (play_world(p)) {
        s->joining = NULL;
        app_apply_settings(a, true);
        screens_leave(a, (arrival){.play = p, .follows_content = true});
        if (s->fetches_hosts_mods && a->play == p) {
            offer_hosts_mods(a);
        }
    }
}

static void ask_to_take_content(app *a)
{
    screens *s = a->screens;
    const char *answers[] = {tr("Use the host's content"),
                             has_mod_manager ? tr("Fetch its mods") : tr("Cancel"), tr("Cancel")};
    int count = has_mod_manager ? 3 : 2;
    const char *text = trf("%s\n\nYou can play this town with the host's rules and plugins. "
                           "Nothing is installed, and your own mods stay as they are.",
                           s->error.message);
    if (has_mod_manager) {
        text = words("%s %s", text, tr("Or fetch its mods, to have their art and sounds too."));
    }
    int answer = screens_ask(a, tr("The host has other mods"), text, answers, count, UI_PRIMARY);
    s->question = answer < 0 ? ASK_CONTENT : ASK_NOTHING;
    if (answer >= 0 && answer < count - 1) {
        start_joining(a, true);
        s->fetches_hosts_mods = answer == 1;
    }
}

static void show_progress(app *a, ui_rect area)
{
    room_facts facts = play_room_facts(a->screens->joining);
    if (facts.session.town_bytes > 0) {
        ui_bar(a->ui, ui_cut_top(&area, UI_LINE),
               (float)facts.session.town_bytes_moved / (float)facts.session.town_bytes, UI_GREEN,
               tr("Fetching the town"));
    } else {
        ui_paragraph(a->ui, area, trf("Connecting… %s", facts.client.problem), UI_SMALL);
    }
}

static void show_invitation(app *a, ui_rect row)
{
    screens *s = a->screens;
    if (s->entered) {
        ui_focus(a->ui, "invitation");
    }
    if (ui_button(a->ui, "paste", ui_column_right(&row, 70), NULL, tr("Paste"), 0)) {
        char *pasted = SDL_GetClipboardText();
        SDL_utf8strlcpy(s->invitation, pasted ? pasted : "", sizeof s->invitation);
        SDL_free(pasted);
    }
    ui_field(a->ui, "invitation", row, s->invitation, sizeof s->invitation,
             tr("Paste what the host sent you"));
}

void show_join(app *a)
{
    screens *s = a->screens;
    if (s->question == ASK_CONTENT) {
        ask_to_take_content(a);
        return;
    }
    ui_rect buttons;
    ui_rect area = screens_dialog(a, "join", tr("Join a town"), DIALOG_WIDTH,
                                  3 * (UI_ROW + UI_GAP) + (s->joining ? 32 : 0), &buttons);
    show_invitation(a, screens_labelled(a, &area, tr("Invitation")));
    show_player(a, &area, tr("If the host set one"));
    if (s->joining) {
        show_progress(a, area);
    }
    if (screens_accept(a, &buttons, tr("Join"), s->invitation[0] && !s->joining)) {
        start_joining(a, false);
    }
    screens_back_button(a, &buttons, s->joining ? tr("Cancel") : tr("Back"));
    ui_close(a->ui);
    if (s->joining) {
        go_on_joining(a);
    }
}

bool screens_admit(app *a, screen next)
{
    bool lacks = !has_rooms && (next == show_host || next == show_join);
    if (lacks) {
        app_notice(a, tr("No playing together"),
                   tr("This build of the game cannot host or join a town."));
    }
    return !lacks;
}
