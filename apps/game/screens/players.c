// Within a room: a plaque with its state, and the list of players with the invitation.
#include "screens/state.h"

#include <string.h>

enum {
    WINDOW_WIDTH = 480,
    PLAYER_ROW = 28,
    PLAQUE_HEIGHT = 40,
    CHAT_BUTTON = 56,
};

static int count_players(const app *a, bool present_only)
{
    int count = 0;
    thorp_player player;
    for (int32_t i = 0; thorp_session_player(a->play->session, i, &player, sizeof player); i++) {
        count += !present_only || player.state != THORP_SESSION_DROPPED;
    }
    return count;
}

static const char *room_text(const app *a, const room_facts *facts)
{
    int present = count_players(a, true);
    switch (facts->session.state) {
    case THORP_SESSION_PLAYING:
        return present == 1 ? tr("Nobody else is here") : trf("%d players", present);
    case THORP_SESSION_LOADING:
        return tr("The town is on its way…");
    case THORP_SESSION_WAITING:
        return tr("Waiting for players…");
    case THORP_SESSION_CATCHING_UP:
        return tr("Catching up…");
    default:
        return facts->client.connections > 1 || *facts->client.problem
                   ? tr("No connection; trying again…")
                   : tr("Connecting…");
    }
}

static const char *player_text(const thorp_player *player)
{
    switch (player->state) {
    case THORP_SESSION_DROPPED:
        return tr("away");
    case THORP_SESSION_LOADING:
        return tr("arriving");
    case THORP_SESSION_CATCHING_UP:
        return tr("catching up");
    default:
        return words("%d ms", player->latency_ms);
    }
}

// The first click only asks, since the guest cannot come back.
static void show_removal(app *a, ui_rect place, const thorp_player *guest)
{
    screens *s = a->screens;
    bool asks = s->removing == guest->number;
    if (!ui_button(a->ui, words("remove.%d", guest->number), place, NULL,
                   asks ? tr("For good?") : tr("Remove"), asks ? UI_PRIMARY : 0)) {
        return;
    }
    s->removing = asks ? 0 : guest->number;
    thorp_error error;
    if (asks && thorp_session_remove_player(a->play->session, guest->number, &error) != THORP_OK) {
        app_toast(a, error.message);
    }
}

static void show_list(app *a, ui_rect area, const room_facts *facts)
{
    ui *u = a->ui;
    thorp_player player;
    ui_rect rows =
        ui_scroll_begin(u, "list", screens_well(a, area), count_players(a, false) * PLAYER_ROW);
    for (int32_t i = 0; thorp_session_player(a->play->session, i, &player, sizeof player); i++) {
        ui_rect row = ui_cut_top(&rows, PLAYER_ROW);
        ui_icon(u, ui_inset(ui_column(&row, PLAYER_ROW), 4),
                player.number == 1 ? "ui/star" : "ui/adult");
        ui_cut_right(&row, UI_GAP);
        ui_rect removal = facts->session.player == 1 ? ui_column_right(&row, 90) : row;
        if (facts->session.player == 1 && player.number != 1) {
            show_removal(a, ui_inset(removal, 2), &player);
        }
        ui_label(u, ui_column_right(&row, 80), facts->client.connected ? player_text(&player) : "",
                 UI_SMALL | UI_DIM | UI_RIGHT);
        const char *host = player.number == 1 ? tr("host") : "";
        const char *you = player.number == facts->session.player ? tr("you") : "";
        ui_label(u, ui_column_right(&row, 80),
                 words("%s%s%s", host, *host && *you ? ", " : "", you), UI_SMALL | UI_DIM);
        ui_label(u, row, player.name, player.state == THORP_SESSION_DROPPED ? UI_DIM : UI_BOLD);
    }
    ui_scroll_end(u);
}

static const char *unkept_text(void)
{
    return tr("The server cannot store the town. It is in the autosaves on this computer.");
}

static const char *advice_for(const room_facts *facts)
{
    if (*facts->client.problem) {
        return facts->client.problem;
    }
    if (facts->session.keeping == THORP_KEEPING_FAILS) {
        return unkept_text();
    }
    if (facts->is_server && !facts->is_open_to_network) {
        return tr("Only games on this computer can use the invitation.");
    }
    return tr("Send the invitation to a friend, who pastes it into “Join a town”.");
}

static void show_players(app *a, const room_facts *facts, int top)
{
    ui *u = a->ui;
    int players = count_players(a, false), list = SDL_clamp(players, 3, 6) * PLAYER_ROW + 6;
    const char *advice = advice_for(facts);
    int note = ui_paragraph_height(u, WINDOW_WIDTH - 2 * UI_PAD, advice, UI_SMALL);
    ui_rect place = {(ui_screen(u).w - WINDOW_WIDTH) / 2, top, WINDOW_WIDTH,
                     list + note + 2 * UI_ROW + 3 * UI_GAP + UI_WINDOW_EXTRA};
    ui_rect area = ui_window(u, "players", tr("Players"), place, &a->screens->shows_players);
    show_list(a, ui_row(&area, list), facts);
    ui_rect row = ui_row(&area, UI_ROW);
    if (ui_button(u, "copy", ui_column_right(&row, 80), NULL, tr("Copy"), UI_PRIMARY)) {
        bool copied = SDL_SetClipboardText(facts->invitation) == 0;
        app_toast(a, copied ? tr("The invitation is on the clipboard.") : SDL_GetError());
    }
    ui_label(u, ui_inset(screens_well(a, row), 3), facts->invitation, UI_SMALL);
    ui_paragraph(u, ui_row(&area, note), advice,
                 UI_SMALL | (*facts->client.problem ? UI_BAD : UI_DIM));
    row = ui_row(&area, UI_ROW);
    bool leaves = screens_button(a, &row, "alone",
                                 facts->is_server ? tr("Close the room") : tr("Go on alone"), 0);
    ui_close(u);
    if (leaves) {
        app_go_alone(a);
        app_toast(a, tr("You are playing this town alone."));
    }
}

static void tell_news(app *a)
{
    room_news news = play_room_take_news(a->play);
    thorp_error error;
    if (news.setback) {
        app_notice(a, tr("The room has reopened with an earlier town"), news.setback);
    }
    if (news.is_unkept) {
        a->saved_changes = -1; // a town that has only just arrived counts as saved
        app_notice(a, tr("The server cannot keep the town"),
                   app_keep(a, &error) == THORP_OK ? unkept_text() : error.message);
    }
    if (news.is_kept_again) {
        app_toast(a, tr("The server keeps the town again."));
    }
}

void show_room(app *a)
{
    ui *u = a->ui;
    screens *s = a->screens;
    tell_news(a);
    room_facts facts = play_room_facts(a->play);
    if (facts.session.desyncs > s->desyncs) {
        app_toast(a, tr("Your town fell out of step, and was replaced by the room's."));
    }
    s->desyncs = facts.session.desyncs;
    const char *text = room_text(a, &facts);
    int width = ui_text_width(u, text, 0) + 64 + CHAT_BUTTON;
    ui_rect plaque = {(ui_screen(u).w - width) / 2, TOWN_TOP_HEIGHT + UI_GAP, width, PLAQUE_HEIGHT};
    ui_rect area = ui_panel(u, "room", plaque, UI_ON_WOOD);
    ui_rect button = ui_cut_right(&area, CHAT_BUTTON);
    bool chats = ui_button(u, "chat", button, NULL, tr("Chat"), UI_SMALL);
    ui_tip(u, button, tr("Write to everyone (Enter)"));
    s->shows_players ^= ui_button(u, "players", area, "ui/people", text, UI_FLAT | UI_CENTRE);
    ui_tip(u, area, trf("Players (%s)", keys_label(KEY_PLAYERS)));
    ui_close(u);
    show_chat(a, chats);
    s->shows_players ^= ui_action(u, KEY_PLAYERS);
    s->removing = s->shows_players ? s->removing : 0;
    if (s->shows_players) {
        show_players(a, &facts, plaque.y + plaque.h + 50);
    }
}

bool screens_close_players(app *a)
{
    const char *top = ui_top_window(a->ui);
    bool closes = a->screens->shows_players && top && strcmp(top, "players") == 0;
    a->screens->shows_players &= !closes;
    return closes;
}
