// Room codes, and the names of reasons.
#include "session/support.h"
#include "thorp/lockstep.h"

#include <string.h>

const char *thorp_reason_name(int32_t reason)
{
    static const char *const names[] = {
        [THORP_REASON_LEFT] = "left",
        [THORP_REASON_LOST] = "lost",
        [THORP_REASON_STOPPING] = "stopping",
        [THORP_REASON_VERSION] = "version",
        [THORP_REASON_CONTENT] = "content",
        [THORP_REASON_PASSWORD] = "password",
        [THORP_REASON_NO_ROOM] = "no_room",
        [THORP_REASON_NOT_OWNER] = "not_owner",
        [THORP_REASON_FULL] = "full",
        [THORP_REASON_REPLACED] = "replaced",
        [THORP_REASON_MALFORMED] = "malformed",
        [THORP_REASON_OVERSIZED] = "oversized",
        [THORP_REASON_FLOODING] = "flooding",
        [THORP_REASON_NOT_READING] = "not_reading",
        [THORP_REASON_OUT_OF_TURN] = "out_of_turn",
        [THORP_REASON_IDLE] = "idle",
        [THORP_REASON_TOWN] = "town",
        [THORP_REASON_MEMORY] = "memory",
        [THORP_REASON_REMOVED] = "removed",
    };
    return reason >= 0 && (size_t)reason < sizeof names / sizeof *names ? names[reason] : NULL;
}

// Five bits a character, without the letters that pass for digits or for each other.
void thorp_room_code_make(const uint8_t random[THORP_ROOM_CODE_RANDOM],
                          char code[THORP_ROOM_CODE_SIZE])
{
    static const char alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";
    if (!code) {
        return;
    }
    memset(code, 0, THORP_ROOM_CODE_SIZE);
    for (size_t i = 0; random && i < THORP_ROOM_CODE_RANDOM; i++) {
        code[i] = alphabet[random[i] % (sizeof alphabet - 1)];
    }
}

thorp_result thorp_room_code_check(const char *code, thorp_error *error)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    size_t length = code ? strspn(code, allowed) : 0;
    if (length > 0 && length < THORP_ROOM_CODE_SIZE && !code[length] && code[0] != '-') {
        return THORP_OK;
    }
    return thorp_error_set(
        error, THORP_ERROR_ARGUMENT,
        "A room code has 1 to %d ASCII letters, digits, '-' and '_', and does not "
        "start with '-'.",
        THORP_ROOM_CODE_SIZE - 1);
}
