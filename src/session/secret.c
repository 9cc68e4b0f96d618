#include "session/secret.h"

#include <string.h>

enum {
    BLOCK = 64,
    ROUNDS = 64,
    WORDS = 8,
    LENGTH_SIZE = 8,
    INNER_PAD = 0x36,
    OUTER_PAD = 0x5c,
};

typedef struct sha256 {
    uint32_t state[WORDS];
    uint8_t block[BLOCK];
    uint64_t length;
} sha256;

static const sha256 fresh = {.state = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f,
                                       0x9b05688c, 0x1f83d9ab, 0x5be0cd19}};

static const uint32_t round_constants[ROUNDS] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

static uint32_t rotate(uint32_t word, unsigned bits)
{
    return word >> bits | word << (32 - bits);
}

static void compress(sha256 *h)
{
    uint32_t w[ROUNDS] = {0};
    for (size_t i = 0; i < BLOCK; i++) {
        w[i / 4] = w[i / 4] << 8 | h->block[i];
    }
    for (size_t i = BLOCK / 4; i < ROUNDS; i++) {
        uint32_t early = w[i - 15];
        uint32_t late = w[i - 2];
        w[i] = w[i - 16] + w[i - 7] + (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) +
               (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
    }
    // The eight working words slide down this array, a place each round.
    uint32_t sliding[ROUNDS + WORDS];
    uint32_t *v = memcpy(sliding + ROUNDS, h->state, sizeof h->state);
    for (size_t i = 0; i < ROUNDS; i++, v--) {
        uint32_t first = v[7] + (rotate(v[4], 6) ^ rotate(v[4], 11) ^ rotate(v[4], 25)) +
                         ((v[4] & v[5]) ^ (~v[4] & v[6])) + round_constants[i] + w[i];
        uint32_t second = (rotate(v[0], 2) ^ rotate(v[0], 13) ^ rotate(v[0], 22)) +
                          ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        v[3] += first;
        v[-1] = first + second;
    }
    for (size_t i = 0; i < WORDS; i++) {
        h->state[i] += v[i];
    }
}

static void add(sha256 *h, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        h->block[h->length++ % BLOCK] = ((const uint8_t *)bytes)[i];
        if (h->length % BLOCK == 0) {
            compress(h);
        }
    }
}

// The hash of what `h` has had, followed by `bytes`.
static secret finish(sha256 h, const void *bytes, size_t size)
{
    static const uint8_t padding[BLOCK] = {0x80};
    add(&h, bytes, size);
    uint8_t bits[LENGTH_SIZE];
    for (size_t i = 0; i < LENGTH_SIZE; i++) {
        bits[i] = (uint8_t)(h.length * 8 >> (8 * (LENGTH_SIZE - 1 - i)));
    }
    add(&h, padding, BLOCK - (size_t)((h.length + LENGTH_SIZE) % BLOCK));
    add(&h, bits, sizeof bits);
    secret out;
    for (size_t i = 0; i < sizeof out.bytes; i++) {
        out.bytes[i] = (uint8_t)(h.state[i / 4] >> (24 - 8 * (i % 4)));
    }
    return out;
}

secret secret_hash(const void *bytes, size_t size)
{
    return finish(fresh, bytes, size);
}

static sha256 keyed(const void *key, size_t size, uint8_t pad)
{
    secret shortened = secret_hash(key, size);
    uint8_t block[BLOCK] = {0};
    memcpy(block, size > BLOCK ? shortened.bytes : key, size > BLOCK ? sizeof shortened : size);
    for (size_t i = 0; i < BLOCK; i++) {
        block[i] ^= pad;
    }
    sha256 h = fresh;
    add(&h, block, BLOCK);
    return h;
}

secret secret_derive(const void *key, size_t size, const char *salt, int32_t rounds)
{
    static const uint8_t first_block[] = {0, 0, 0, 1};
    sha256 inner = keyed(key, size, INNER_PAD);
    sha256 outer = keyed(key, size, OUTER_PAD);
    sha256 salted = inner;
    add(&salted, salt, strlen(salt));
    secret link = finish(salted, first_block, sizeof first_block);
    secret sum = {0};
    for (int32_t round = 0; round < rounds; round++) {
        link = finish(outer, &link, sizeof link);
        for (size_t i = 0; i < sizeof sum.bytes; i++) {
            sum.bytes[i] ^= link.bytes[i];
        }
        link = finish(inner, &link, sizeof link);
    }
    return sum;
}

bool secret_same(const secret *a, const secret *b)
{
    unsigned difference = 0;
    for (size_t i = 0; i < sizeof a->bytes; i++) {
        difference |= (unsigned)(a->bytes[i] ^ b->bytes[i]);
    }
    return difference == 0;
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
