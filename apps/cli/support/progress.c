// Long work: a progress bar on a terminal, and stopping cleanly on Ctrl-C.
#include "support/progress.h"

#include "common/system.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    BAR_WIDTH = 20,
    REDRAW_NANOSECONDS = 200000000,
};

// Guarded by the lock of stderr.
static struct {
    int64_t total, began, first_done, drawn_at;
    bool visible;
} bar;

static atomic_int caught_signal;

static void draw(int64_t done, int64_t now, const char *note)
{
    double share = (double)done / (double)bar.total;
    double seconds = (double)(now - bar.began) / 1e9;
    long left = (long)(seconds * (double)(bar.total - done) / (double)(done - bar.first_done));
    int filled = (int)(share * BAR_WIDTH);
    char *line =
        format_string("[%-*.*s] %3d%%  %ld:%02ld left  %s", BAR_WIDTH, filled,
                      "####################", (int)(share * 100), left / 60, left % 60, note);
    fprintf(stderr, "\r%.*s\033[K", terminal_columns() - 1, line);
    fflush(stderr);
    free(line);
    bar.visible = true;
}

void progress_show(int64_t done, int64_t total, const char *format, ...)
{
    int64_t now = clock_nanoseconds(NULL);
    flockfile(stderr);
    if (bar.total != total || done < bar.first_done) {
        bar.total = total;
        bar.first_done = done;
        bar.began = bar.drawn_at = now;
    }
    if (now - bar.drawn_at >= REDRAW_NANOSECONDS && done > bar.first_done) {
        bar.drawn_at = now;
        va_list values;
        va_start(values, format);
        char *note = format_string_list(format, values);
        va_end(values);
        if (terminal_columns() > 0) {
            draw(done, now, note);
        }
        free(note);
    }
    funlockfile(stderr);
}

void progress_clear(void)
{
    flockfile(stderr);
    if (bar.visible) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
        bar.visible = false;
    }
    funlockfile(stderr);
}

static void note_signal(int number)
{
    atomic_store(&caught_signal, number);
}

void interrupt_catch(void)
{
    catch_stop_requests(note_signal);
}

int interrupt_status(void)
{
    int number = atomic_load(&caught_signal);
    return number ? STATUS_SIGNAL + number : 0;
}
