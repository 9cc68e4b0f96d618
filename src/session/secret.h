// One-way hashes, so that tokens and passwords are neither sent nor kept.
#ifndef THORP_SESSION_SECRET_H
#define THORP_SESSION_SECRET_H

#include "session/wire.h"

typedef struct secret {
    uint8_t bytes[WIRE_KEY_SIZE];
} secret;

// SHA-256, and PBKDF2 with HMAC-SHA-256. False if libcrypto fails, as it does without memory.
bool secret_hash(const void *bytes, size_t size, secret *out);
bool secret_derive(const void *key, size_t size, const char *salt, int32_t rounds, secret *out);
// It takes as long wherever they differ.
bool secret_same(const secret *a, const secret *b);
// Whether a secret's worth of bytes are all zero.
bool secret_is_blank(const void *bytes);
secret secret_read(message *m);

#endif
