#include "play/chat.h"

#include "play/play_room.h"
#include "setup/content.h"

#include <thorp/host.h>

thorp_result chat_send(chat *c, play *p, thorp_error *error)
{
    char command[2 * CHAT_LINE_SIZE + 64];
    thorp_command_write(CHAT_COMMAND, c->draft, SDL_strlen(c->draft), command, sizeof command);
    thorp_result result = thorp_session_give(p->session, command, NULL, error);
    if (result == THORP_OK) {
        c->draft[0] = '\0';
    }
    return result;
}

void chat_hear(chat *c, const play *p, const thorp_event *event, double now)
{
    static const char opening[] = "Cannot " CHAT_COMMAND ": ";
    if (SDL_strcmp(event->type, "refused") != 0 || !event->detail ||
        SDL_strncmp(event->detail, opening, sizeof opening - 1) != 0) {
        return;
    }
    const char *said = event->detail + sizeof opening - 1;
    chat_line line = {.heard_at = now};
    // Without the refusal's full stop.
    SDL_utf8strlcpy(line.text, said, SDL_clamp(SDL_strlen(said), 1, sizeof line.text));
    thorp_player player;
    for (int32_t i = 0; thorp_session_player(p->session, i, &player, sizeof player); i++) {
        if (player.number == event->player) {
            SDL_utf8strlcpy(line.author, player.name, sizeof line.author);
        }
    }
    if (line.text[0]) {
        SDL_memmove(&c->lines[1], &c->lines[0], (CHAT_LINES - 1) * sizeof *c->lines);
        c->lines[0] = line;
    }
}
