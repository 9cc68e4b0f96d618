#include "session/secret.h"

#include <limits.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <string.h>

bool secret_hash(const void *bytes, size_t size, secret *out)
{
    return EVP_Digest(bytes, size, out->bytes, NULL, EVP_sha256(), NULL) == 1;
}

bool secret_derive(const void *key, size_t size, const char *salt, int32_t rounds, secret *out)
{
    return size <= INT_MAX &&
           PKCS5_PBKDF2_HMAC(key, (int)size, (const unsigned char *)salt, (int)strlen(salt), rounds,
                             EVP_sha256(), sizeof out->bytes, out->bytes) == 1;
}

bool secret_same(const secret *a, const secret *b)
{
    return CRYPTO_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

bool secret_is_blank(const void *bytes)
{
    secret given;
    memcpy(&given, bytes, sizeof given);
    return secret_same(&given, &(secret){0});
}

secret secret_read(message *m)
{
    secret out = {0};
    span_of_bytes span = wire_bytes(m);
    m->bad |= span.size != sizeof out;
    if (!m->bad) {
        memcpy(&out, span.data, sizeof out);
    }
    return out;
}
