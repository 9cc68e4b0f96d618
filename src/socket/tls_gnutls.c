#include "socket/tls.h"

#ifdef LWS_WITH_GNUTLS

#include <gnutls/gnutls.h>
#include <gnutls/x509.h>
#include <string.h>

thorp_result tls_prepare(const char *authority, struct lws_context_creation_info *info,
                         void **state, thorp_error *error)
{
    *state = NULL;
    info->client_ssl_ca_filepath = authority;
    if (!authority) {
        return THORP_OK;
    }
    // libwebsockets would take a file without certificates, and then trust nobody.
    gnutls_certificate_credentials_t trial;
    if (gnutls_certificate_allocate_credentials(&trial) < 0) {
        return error_memory(error);
    }
    int count = gnutls_certificate_set_x509_trust_file(trial, authority, GNUTLS_X509_FMT_PEM);
    gnutls_certificate_free_credentials(trial);
    return count > 0 ? THORP_OK : tls_lacks_certificate(error, authority);
}

void tls_free(void *state)
{
    (void)state;
}

const char *tls_refusal(enum lws_callback_reasons reason, void *user, const void *in, size_t size)
{
    (void)user, (void)size;
    bool refuses =
        reason == LWS_CALLBACK_CLIENT_CONNECTION_ERROR && in && strstr(in, "cert verify failed");
    return refuses ? in : NULL;
}

const char *tls_distrust(struct lws *socket, const char *host)
{
    gnutls_session_t session = (gnutls_session_t)lws_get_ssl(socket);
    gnutls_typed_vdata_st wanted[] = {
        {GNUTLS_DT_DNS_HOSTNAME, (unsigned char *)host, 0},
        {GNUTLS_DT_KEY_PURPOSE_OID, (unsigned char *)GNUTLS_KP_TLS_WWW_SERVER, 0},
    };
    unsigned faults = 0;
    if (!session || gnutls_certificate_verify_peers(session, wanted, 2, &faults) < 0) {
        return "it has none that can be read";
    }
    if (gnutls_protocol_get_version(session) < GNUTLS_TLS1_2) {
        return "it came over a TLS older than 1.2";
    }
    if (faults & GNUTLS_CERT_UNEXPECTED_OWNER) {
        return "hostname mismatch";
    }
    if (faults & (GNUTLS_CERT_EXPIRED | GNUTLS_CERT_NOT_ACTIVATED)) {
        return "it has expired, or is not yet valid";
    }
    return faults ? "no trusted authority vouches for it" : NULL;
}

#endif
