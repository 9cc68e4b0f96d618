// Parses, spells and scales decimal numbers, digit by digit.
#include "rules/decimal.h"

#include "base/integer.h"

enum {
    LARGEST_POINT = 9999,
    EXPONENT_CEILING = 100000000, // more than any file has digits, so saturating is harmless
    PLAIN_ZEROS = 20,             // a spelling that needs more takes an exponent
};

static const char *skip_digits(const char *at, const char *end)
{
    while (at < end && *at >= '0' && *at <= '9') {
        at++;
    }
    return at;
}

// Takes the digits from `at` to `end`, which may include a decimal point.
static bool take_digits(const char *at, const char *end, decimal *out)
{
    for (; at < end && (*at == '0' || *at == '.'); at++) {
        out->point -= *at == '0';
    }
    while (end > at && (end[-1] == '0' || end[-1] == '.')) {
        end--;
    }
    for (; at < end; at++) {
        if (*at == '.') {
            continue;
        }
        if (out->count == DECIMAL_MOST_DIGITS) {
            return false;
        }
        out->digits[out->count++] = *at;
    }
    return true;
}

static bool parse_exponent(const char *at, const char *end, int32_t *out)
{
    if (at == end) {
        return true;
    }
    if (*at != 'e' && *at != 'E') {
        return false;
    }
    at++;
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (at == end || skip_digits(at, end) != end) {
        return false;
    }
    for (; at < end; at++) {
        *out = min_i32(*out * 10 + (*at - '0'), EXPONENT_CEILING);
    }
    *out = negative ? -*out : *out;
    return true;
}

const char *decimal_parse(const char *spelling, size_t size, decimal *out)
{
    const char *end = spelling + size;
    *out = (decimal){.negative = size > 0 && *spelling == '-'};
    const char *first = spelling + out->negative;
    const char *at = skip_digits(first, end);
    if (at == first) {
        return "it must start with a digit or a minus sign, as 0.5 and -2 do";
    }
    if (*first == '0' && at - first > 1) {
        return "remove its leading zeros";
    }
    out->point = (int32_t)(at - first);
    if (at < end && *at == '.') {
        const char *fraction = at + 1;
        at = skip_digits(fraction, end);
        if (at == fraction) {
            return "a digit must follow the decimal point";
        }
    }
    int32_t exponent = 0;
    if (!parse_exponent(at, end, &exponent)) {
        return "write digits only, or put text in double quotes";
    }
    if (!take_digits(first, at, out)) {
        return "it has more than 100 digits";
    }
    out->point = out->count ? out->point + exponent : 0;
    out->negative = out->negative && out->count;
    return abs_i32(out->point) > LARGEST_POINT ? "its exponent is out of range" : NULL;
}

// Position 0 is the first significant digit; all around the digits are zeros.
static uint32_t digit_at(const decimal *number, int32_t position)
{
    bool inside = position >= 0 && position < number->count;
    return inside ? (uint32_t)(number->digits[position] - '0') : 0;
}

void decimal_write(text *out, const decimal *number)
{
    text_add(out, number->negative ? "-" : "");
    if (number->point < -PLAIN_ZEROS || number->point > number->count + PLAIN_ZEROS) {
        text_format(out, "%.*se%d", number->count, number->digits, number->point - number->count);
        return;
    }
    int32_t end = max_i32(number->count, number->point);
    for (int32_t position = min_i32(0, number->point - 1); position < end; position++) {
        text_format(out, "%s%d", position == number->point ? "." : "",
                    (int)digit_at(number, position));
    }
}

// The magnitude of number * scale, rounded down, and whether half or more was dropped.
static bool multiply(const decimal *number, uint64_t scale, uint64_t *whole, bool *half)
{
    // Long multiplication of the fraction from its last digit; the carry stays below `scale`.
    uint64_t carry = 0;
    *half = false;
    for (int32_t position = number->count - 1; position >= number->point; position--) {
        uint64_t digit = digit_at(number, position);
        uint64_t low = digit * (scale % 10) + carry;
        carry = digit * (scale / 10) + low / 10;
        *half = low % 10 >= 5;
    }
    uint64_t product = 0;
    for (int32_t position = 0; position < number->point; position++) {
        uint64_t digit = digit_at(number, position);
        if (product > INT64_MAX / 10 || (digit && scale > (INT64_MAX - product * 10) / digit)) {
            return false;
        }
        product = product * 10 + digit * scale;
    }
    *whole = product + carry;
    return *whole <= INT64_MAX;
}

bool decimal_scale(const decimal *number, int64_t scale, int32_t divisor, int64_t *out)
{
    uint64_t whole;
    bool half;
    if (!multiply(number, scale < 0 ? 0 - (uint64_t)scale : (uint64_t)scale, &whole, &half)) {
        return false;
    }
    uint64_t unit = (uint64_t)divisor;
    uint64_t rounded = whole / unit + (whole % unit * 2 + half >= unit);
    if (rounded > INT64_MAX) {
        return false;
    }
    *out = number->negative != (scale < 0) ? -(int64_t)rounded : (int64_t)rounded;
    return true;
}

bool decimal_within(const decimal *number, int32_t low, int32_t high)
{
    uint64_t whole;
    bool half;
    if (!multiply(number, 1, &whole, &half) || whole > UINT32_MAX) {
        return false;
    }
    // Doubled, with any fraction counted as a half, it compares with integers as the number does.
    int64_t twice = (int64_t)whole * 2 + !decimal_is_whole(number);
    twice = number->negative ? -twice : twice;
    return twice >= (int64_t)low * 2 && twice <= (int64_t)high * 2;
}
