#include "socket/tls.h"

#ifndef LWS_WITH_GNUTLS

#include <openssl/ssl.h>
#include <openssl/x509v3.h>

thorp_result tls_prepare(const char *authority, struct lws_context_creation_info *info,
                         void **state, thorp_error *error)
{
    SSL_CTX *tls = SSL_CTX_new(TLS_client_method());
    if (!tls) {
        return error_memory(error);
    }
    *state = info->provided_client_ssl_ctx = tls;
    SSL_CTX_set_min_proto_version(tls, TLS1_2_VERSION);
    if (authority && SSL_CTX_load_verify_locations(tls, authority, NULL) != 1) {
        return tls_lacks_certificate(error, authority);
    }
    return authority || SSL_CTX_set_default_verify_paths(tls) ? THORP_OK : error_memory(error);
}

void tls_free(void *state)
{
    SSL_CTX_free(state);
}

const char *tls_refusal(enum lws_callback_reasons reason, void *user, const void *in, size_t size)
{
    (void)in;
    bool refuses = reason == LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION && size == 0;
    return refuses ? X509_verify_cert_error_string(X509_STORE_CTX_get_error(user)) : NULL;
}

static long check_name(X509 *certificate, const char *host)
{
    enum {
        IS_A_NAME = -2
    };
    int match = X509_check_ip_asc(certificate, host, 0);
    if (match != IS_A_NAME) {
        return match == 1 ? X509_V_OK : X509_V_ERR_IP_ADDRESS_MISMATCH;
    }
    match = X509_check_host(certificate, host, 0, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS, NULL);
    return match == 1 ? X509_V_OK : X509_V_ERR_HOSTNAME_MISMATCH;
}

const char *tls_distrust(struct lws *socket, const char *host)
{
    const SSL *session = lws_get_ssl(socket);
    X509 *certificate = session ? SSL_get_peer_certificate(session) : NULL;
    if (!certificate) {
        return "it has none";
    }
    long verdict = SSL_get_verify_result(session);
    verdict = verdict == X509_V_OK ? check_name(certificate, host) : verdict;
    X509_free(certificate);
    return verdict == X509_V_OK ? NULL : X509_verify_cert_error_string(verdict);
}

#endif
