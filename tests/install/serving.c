// A host that is its own server, built against an installed libthorp_socket.
#include <thorp/socket.h>

int main(void)
{
    thorp_server *server = NULL;
    thorp_server_def def;
    thorp_server_def_init(&def, sizeof def);
    if (thorp_server_create(&def, &server, NULL) != THORP_OK) {
        return 1;
    }
    thorp_server_facts facts;
    thorp_server_describe(server, &facts, sizeof facts);
    thorp_server_poll(server, 0);
    thorp_server_destroy(server);
    return facts.port == 0;
}
