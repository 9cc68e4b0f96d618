#include "session/secret.h"

#include <limits.h>
#include <string.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <bcrypt.h>

static BCRYPT_ALG_HANDLE open_sha256(ULONG flags)
{
    BCRYPT_ALG_HANDLE sha256 = NULL;
    return BCryptOpenAlgorithmProvider(&sha256, BCRYPT_SHA256_ALGORITHM, NULL, flags) ? NULL
                                                                                      : sha256;
}

bool secret_hash(const void *bytes, size_t size, secret *out)
{
    BCRYPT_ALG_HANDLE sha256 = open_sha256(0);
    bool done =
        sha256 && size <= INT_MAX &&
        !BCryptHash(sha256, NULL, 0, (UCHAR *)bytes, (ULONG)size, out->bytes, sizeof out->bytes);
    BCryptCloseAlgorithmProvider(sha256, 0);
    return done;
}

bool secret_derive(const void *key, size_t size, const char *salt, int32_t rounds, secret *out)
{
    BCRYPT_ALG_HANDLE hmac = open_sha256(BCRYPT_ALG_HANDLE_HMAC_FLAG);
    bool done =
        hmac && size <= INT_MAX && rounds > 0 &&
        !BCryptDeriveKeyPBKDF2(hmac, (UCHAR *)key, (ULONG)size, (UCHAR *)salt, (ULONG)strlen(salt),
                               (ULONGLONG)rounds, out->bytes, sizeof out->bytes, 0);
    BCryptCloseAlgorithmProvider(hmac, 0);
    return done;
}

// Takes as long wherever they differ.
bool secret_same(const secret *a, const secret *b)
{
    volatile unsigned difference = 0;
    for (size_t i = 0; i < sizeof a->bytes; i++) {
        difference |= (unsigned)(a->bytes[i] ^ b->bytes[i]);
    }
    return difference == 0;
}

#else

#include <openssl/crypto.h>
#include <openssl/evp.h>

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

#endif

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
