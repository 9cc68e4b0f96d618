// What a client needs of the TLS library under libwebsockets, which is OpenSSL or GnuTLS.
//
// Thorp checks the server's certificate itself, between the handshake and the request:
// libwebsockets 4 cuts an IPv6 address at its first colon, and some of its GnuTLS builds check
// nothing at all.
#ifndef THORP_SOCKET_TLS_H
#define THORP_SOCKET_TLS_H

#include "socket/loop.h"

// Makes `info` trust the PEM file `authority`, or with NULL the system's authorities. Give `state`
// to tls_free, even after a failure, once the context is gone.
thorp_result tls_prepare(const char *authority, struct lws_context_creation_info *info,
                         void **state, thorp_error *error);
void tls_free(void *state);
// Why libwebsockets turned a certificate down, if this call of its callback says so, or NULL.
const char *tls_refusal(enum lws_callback_reasons reason, void *user, const void *in, size_t size);
// After the handshake: NULL if the certificate is trusted and names `host`, or else why not.
const char *tls_distrust(struct lws *socket, const char *host);

static inline thorp_result tls_lacks_certificate(thorp_error *error, const char *authority)
{
    return thorp_error_set(error, THORP_ERROR_FILE, "\"%s\" holds no certificate in PEM form.",
                           authority);
}

#endif
