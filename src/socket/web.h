// The little HTTP that the server speaks. Each returns what the library's callback should.
#ifndef THORP_SOCKET_WEB_H
#define THORP_SOCKET_WEB_H

#include "socket/gateway.h"

// Answers a request that is not for a WebSocket. The body follows from web_finish_answer.
int web_begin_answer(gateway *g, peer *p, const char *path);
int web_finish_answer(peer *p);
// Some clients offer HTTP/2 with every request.
int web_answer_without_upgrade(gateway *g, peer *p);
// Fills p->room from a request for a WebSocket. False if it names none.
bool web_read_room(peer *p);
// Replaces p->from by the address that a proxy names.
void web_read_origin(peer *p);
// Turns a request for a WebSocket down.
int web_refuse(peer *p, unsigned status);

#endif
