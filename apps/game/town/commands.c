// Sending commands. An answer may come frames later, so what was asked for is shown meanwhile.
#include "town/hud.h"

void hud_sound(const town_ui *t, const char *name)
{
    if (t->def.sound) {
        t->def.sound(t->def.context, name);
    }
}

int hud_editable(const town_ui *t)
{
    return play_is_read_only(t->def.play) ? UI_DISABLED : 0;
}

int32_t hud_send(town_ui *t, const char *command)
{
    return play_is_read_only(t->def.play) ? 0 : play_send(t->def.play, command);
}

void hud_send_to(town_ui *t, const char *verb, thorp_id id, const char *more)
{
    hud_send(t, words("{\"do\":\"%s\",\"target\":%llu%s}", verb, (unsigned long long)id, more));
}

int hud_order_squad(town_ui *t, tool_kind kind, thorp_id foe)
{
    tool_sketch squad = {.extent = {0, 0, t->now.width, row_on_floor(0, t->now.floors)}};
    stroke all = {.on = foe};
    tool_muster(t->world, kind, all, &squad);
    for (int i = 0; i < squad.count; i++) {
        hud_send(t, tool_squad_command(kind, all, squad.pieces[i]));
    }
    return squad.count;
}

static bool is_wish_for(const hud_wish *wish, const char *key)
{
    return wish->command && SDL_strncmp(wish->key, key, sizeof wish->key - 1) == 0;
}

void hud_wish_for(town_ui *t, const char *key, int32_t value, const char *command)
{
    // Its own place, or else that of the oldest.
    hud_wish *place = t->wishes;
    for (hud_wish *wish = t->wishes; wish < t->wishes + HUD_MOST_WISHES; wish++) {
        if (is_wish_for(wish, key) ||
            (!is_wish_for(place, key) && wish->command < place->command)) {
            place = wish;
        }
    }
    *place = (hud_wish){.command = hud_send(t, command), .value = value};
    SDL_strlcpy(place->key, key, sizeof place->key);
}

int32_t hud_wished(const town_ui *t, const char *key, int64_t actual)
{
    for (const hud_wish *wish = t->wishes; wish < t->wishes + HUD_MOST_WISHES; wish++) {
        if (is_wish_for(wish, key)) {
            return wish->value;
        }
    }
    return (int32_t)actual;
}

static void refuse(town_ui *t, const play_answer *answer)
{
    thorp_json *because = NULL;
    thorp_json_parse(NULL, "", answer->because, SDL_strlen(answer->because), &because, NULL);
    SDL_utf8strlcpy(t->refusal, because ? plain_reason(t->world, NULL, because) : answer->reason,
                    sizeof t->refusal);
    thorp_json_destroy(because);
    t->refused_at = ui_time(t->u);
    hud_sound(t, "refuse");
}

void hud_take_answers(town_ui *t)
{
    bool complained = false;
    for (play_answer answer; play_next_answer(t->def.play, &answer);) {
        for (hud_wish *wish = t->wishes; wish < t->wishes + HUD_MOST_WISHES; wish++) {
            wish->command = wish->command <= answer.number ? 0 : wish->command;
        }
        if (answer.refused && !complained) {
            refuse(t, &answer);
            complained = true;
        }
        if (!answer.refused) {
            t->future.is_outdated = true;
            t->future.ordered_at = ui_time(t->u);
        }
        hud_doubt(t);
    }
}
