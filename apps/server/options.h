// The options of thorp-server, and its help.
#ifndef THORP_SERVER_OPTIONS_H
#define THORP_SERVER_OPTIONS_H

#include "thorp/socket.h"

typedef struct settings {
    thorp_server_def server;
    thorp_rooms_def rooms;
    int32_t threads; // 0 for the cores
} settings;

typedef enum request {
    REQUEST_SERVE,
    REQUEST_ANSWERED, // the help or the version has been printed
    REQUEST_BAD,      // and so has a complaint
} request;

request settings_read(settings *s, int count, char **words);

#endif
