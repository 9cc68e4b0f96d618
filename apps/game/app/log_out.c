#include "app/log_out.h"

#ifdef _WIN32
#include <SDL.h>
#include <SDL_syswm.h>

static void (*keep_town)(void);

// A filter, because an event in the queue would be read too late.
static int SDLCALL hear_windows(void *unused, SDL_Event *event)
{
    (void)unused;
    if (event->type != SDL_SYSWMEVENT) {
        return 1;
    }
    if (event->syswm.msg->msg.win.msg == WM_ENDSESSION && event->syswm.msg->msg.win.wParam) {
        keep_town();
    }
    return 0;
}

void before_log_out(void (*keep)(void))
{
    keep_town = keep;
    SDL_SetEventFilter(hear_windows, NULL);
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
}
#else
void before_log_out(void (*keep)(void))
{
    (void)keep; // app_run returns at the signal
}
#endif
