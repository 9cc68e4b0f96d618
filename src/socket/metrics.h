// The page at /metrics, in Prometheus's text format. It holds totals only, and nothing of one room.
#ifndef THORP_SOCKET_METRICS_H
#define THORP_SOCKET_METRICS_H

#include "socket/gateway.h"
#include "socket/shelf.h"

void metrics_write(FILE *out, const thorp_rooms *rooms, const gateway *g, const shelf *kept);

#endif
