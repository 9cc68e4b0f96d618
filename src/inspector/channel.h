// TCP on the loopback address that never blocks, on POSIX and Windows.
#ifndef THORP_INSPECTOR_CHANNEL_H
#define THORP_INSPECTOR_CHANNEL_H

#include "thorp/base.h"

typedef intptr_t channel;

enum {
    NO_CHANNEL = -1,
    CHANNEL_ENDED = -1,
};

// A *port of 0 becomes the one that the system chose.
thorp_result channel_listen(int32_t *port, channel *out, thorp_error *error);
void channel_stop_listening(channel listener);
// NO_CHANNEL if nobody waits.
channel channel_accept(channel listener);
// These return how many bytes went through, which may be none, or CHANNEL_ENDED.
int channel_read(channel c, char *bytes, size_t size);
int channel_write(channel c, const char *bytes, size_t size);
void channel_finish_writing(channel c);
void channel_close(channel c);

#endif
