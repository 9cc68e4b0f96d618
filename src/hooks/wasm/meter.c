// Copies a function's instructions, refuses those that plugins may not use, and adds the metering.
//
// Code runs twice only through a loop or a call. So a function pays on entry for all of its
// instructions outside loops, and a loop pays at its head for its own, whether or not they run.
#include "module.h"

#include <string.h>

enum {
    OP_UNREACHABLE = 0x00,
    OP_NOP = 0x01,
    OP_BLOCK = 0x02,
    OP_LOOP = 0x03,
    OP_IF = 0x04,
    OP_ELSE = 0x05,
    OP_BR = 0x0c,
    OP_BR_IF = 0x0d,
    OP_BR_TABLE = 0x0e,
    OP_RETURN = 0x0f,
    OP_CALL = 0x10,
    OP_CALL_INDIRECT = 0x11,
    OP_DROP = 0x1a,
    OP_SELECT = 0x1b,
    OP_LOCAL_GET = 0x20,
    OP_LOCAL_SET = 0x21,
    OP_LOCAL_TEE = 0x22,
    OP_GLOBAL_GET = 0x23,
    OP_GLOBAL_SET = 0x24,
    OP_I64_STORE = 0x37,
    OP_I64_STORE_8 = 0x3c,
    OP_MEMORY_SIZE = 0x3f,
    OP_MEMORY_GROW = 0x40,
    OP_I32_LT_S = 0x48,
    OP_I32_ADD = 0x6a,
    OP_I32_OR = 0x72,
    OP_EXTENDED = 0xfc,

    EXTENDED_LAST_FLOAT = 7,
    EXTENDED_COPY = 10,
    EXTENDED_FILL = 11,
};

typedef enum family {
    FAMILY_OTHER,
    FAMILY_PLAIN, // has no operand in the code
    FAMILY_LOAD,
    FAMILY_STORE,
    FAMILY_FLOAT,
} family;

static family family_of(uint8_t op)
{
    static const struct {
        uint8_t first, last;
        family kind;
    } ranges[] = {
        {OP_UNREACHABLE, OP_NOP, FAMILY_PLAIN},
        {OP_RETURN, OP_RETURN, FAMILY_PLAIN},
        {OP_DROP, OP_SELECT, FAMILY_PLAIN},
        {0x28, 0x29, FAMILY_LOAD},
        {0x2a, 0x2b, FAMILY_FLOAT},
        {0x2c, 0x35, FAMILY_LOAD},
        {0x36, 0x37, FAMILY_STORE},
        {0x38, 0x39, FAMILY_FLOAT},
        {0x3a, 0x3e, FAMILY_STORE},
        {0x43, 0x44, FAMILY_FLOAT}, // constants
        {0x45, 0x5a, FAMILY_PLAIN}, // comparisons
        {0x5b, 0x66, FAMILY_FLOAT},
        {0x67, 0x8a, FAMILY_PLAIN}, // arithmetic
        {0xa7, 0xa7, FAMILY_PLAIN}, // i64 to i32
        {0xac, 0xad, FAMILY_PLAIN}, // i32 to i64
        {0x8b, 0xbf, FAMILY_FLOAT}, // all else between these
        {0xc0, 0xc4, FAMILY_PLAIN}, // sign extension
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        if (op >= ranges[i].first && op <= ranges[i].last) {
            return ranges[i].kind;
        }
    }
    return FAMILY_OTHER;
}

// The locals that every function gets after its own, to hold the operands of a store.
enum {
    SPARE_ADDRESS,
    SPARE_I32,
    SPARE_I64,
};

typedef struct block {
    uint8_t opened_by;
    uint32_t payer; // the block at whose head its instructions are paid for
    uint32_t cost;
    size_t blank; // for that cost
} block;

typedef struct meter {
    translation *t;
    cursor *in;
    writer *out;
    uint32_t local_count;
    uint32_t depth;
    block blocks[MOST_NESTING];
} meter;

static void emit(meter *m, uint8_t op, uint32_t operand)
{
    write_byte(m->out, op);
    write_number(m->out, operand);
}

static void emit_constant(meter *m, int32_t value)
{
    write_byte(m->out, OP_I32_CONST);
    write_signed(m->out, (uint64_t)(int64_t)value);
}

static void emit_gauge(meter *m, uint8_t op, uint32_t gauge)
{
    emit(m, op, m->t->module->own_globals + gauge);
}

static void emit_helper(meter *m, uint32_t helper)
{
    emit(m, OP_CALL, m->t->module->own_imports + helper);
}

static void charge(meter *m, uint32_t cost)
{
    m->blocks[m->blocks[m->depth - 1].payer].cost += cost;
}

// Returns the blank for the amount.
static size_t emit_payment(meter *m, bool checks_depth)
{
    enum {
        OP_I32_SUB = OP_I32_ADD + 1
    };
    emit_gauge(m, OP_GLOBAL_GET, GAUGE_FUEL);
    write_byte(m->out, OP_I32_CONST);
    size_t blank = write_blank(m->out);
    write_byte(m->out, OP_I32_SUB);
    emit_gauge(m, OP_GLOBAL_SET, GAUGE_FUEL);
    emit_gauge(m, OP_GLOBAL_GET, GAUGE_FUEL);
    if (checks_depth) {
        emit_gauge(m, OP_GLOBAL_GET, GAUGE_DEPTH);
        write_byte(m->out, OP_I32_OR);
    }
    emit_constant(m, 0);
    const uint8_t trap_if_below[] = {OP_I32_LT_S, OP_IF, TYPE_NONE, OP_UNREACHABLE, OP_END};
    write_bytes(m->out, trap_if_below, sizeof trap_if_below);
    return blank;
}

static void open_block(meter *m, uint8_t op)
{
    uint8_t type = read_byte(m->in);
    if (type != TYPE_NONE && type != TYPE_I32 && type != TYPE_I64) {
        refuse_type(m->in, type);
    }
    if (m->depth == MOST_NESTING) {
        refuse(m->in, "it nests more than %d blocks", MOST_NESTING - 1);
        return;
    }
    write_bytes(m->out, (const uint8_t[]){op, type}, 2);
    m->blocks[m->depth] = op == OP_LOOP ? (block){op, m->depth, .blank = emit_payment(m, false)}
                                        : (block){op, .payer = m->blocks[m->depth - 1].payer};
    m->depth++;
}

static void close_block(meter *m)
{
    const block *closed = &m->blocks[--m->depth];
    if (closed->payer == m->depth) {
        fill_blank(m->out, closed->blank, closed->cost);
    }
    write_byte(m->out, OP_END);
}

static void copy_else(meter *m)
{
    if (m->blocks[m->depth - 1].opened_by != OP_IF) {
        refuse(m->in, "the file is damaged: an \"else\" has no \"if\"");
    }
    m->blocks[m->depth - 1].opened_by = OP_ELSE;
    write_byte(m->out, OP_ELSE);
}

static void copy_branch_table(meter *m)
{
    uint32_t count = read_count(m->in, MOST_TABLE_ENTRIES, "cases in a switch");
    emit(m, OP_BR_TABLE, count);
    for (uint32_t i = 0; i <= count && is_sound(m->in); i++) {
        write_number(m->out, read_index(m->in, m->depth, "block"));
    }
}

static void change_depth(meter *m, int32_t change)
{
    emit_gauge(m, OP_GLOBAL_GET, GAUGE_DEPTH);
    emit_constant(m, change);
    write_byte(m->out, OP_I32_ADD);
    emit_gauge(m, OP_GLOBAL_SET, GAUGE_DEPTH);
}

// The interpreter has a limit on depth too, but it differs from machine to machine.
static void copy_call(meter *m, uint8_t op)
{
    const translation *t = m->t;
    uint32_t operand = op == OP_CALL
                           ? renumbered(t->module, read_index(m->in, t->function_count, "function"))
                           : read_index(m->in, t->type_count, "type");
    charge(m, COST_OF_CALL - 1);
    if (op == OP_CALL && operand < t->module->own_imports) {
        emit(m, op, operand);
        return;
    }
    change_depth(m, -1);
    emit(m, op, operand);
    if (op == OP_CALL_INDIRECT) {
        write_number(m->out, read_index(m->in, t->sections[SECTION_TABLE].at != NULL, "table"));
    }
    change_depth(m, 1);
}

static void announce_store(meter *m, uint8_t op, uint32_t offset)
{
    bool is_wide = op == OP_I64_STORE || op >= OP_I64_STORE_8;
    uint32_t value = m->local_count + (is_wide ? SPARE_I64 : SPARE_I32);
    emit(m, OP_LOCAL_SET, value);
    emit(m, OP_LOCAL_TEE, m->local_count + SPARE_ADDRESS);
    emit_gauge(m, OP_GLOBAL_GET, GAUGE_TENTATIVE);
    write_bytes(m->out, (const uint8_t[]){OP_IF, TYPE_NONE}, 2);
    emit(m, OP_LOCAL_GET, m->local_count + SPARE_ADDRESS);
    emit_constant(m, (int32_t)offset);
    emit_helper(m, HELPER_KEEP);
    write_byte(m->out, OP_END);
    emit(m, OP_LOCAL_GET, value);
}

static void copy_access(meter *m, uint8_t op, bool stores)
{
    (void)read_index(m->in, 4, "alignment"); // only a hint
    uint32_t offset = read_number(m->in);
    if (stores) {
        announce_store(m, op, offset);
    }
    emit(m, op, 0);
    write_number(m->out, offset);
}

static void refuse_instruction(meter *m, uint8_t op, bool is_float)
{
    if (is_float) {
        refuse(m->in, "it uses floating point, which plugins may not");
    }
    refuse(m->in, "it uses the instruction 0x%02x, which plugins may not; build it with -mcpu=mvp",
           op);
}

static void copy_extended(meter *m)
{
    uint32_t op = read_number(m->in);
    if (op != EXTENDED_COPY && op != EXTENDED_FILL) {
        refuse_instruction(m, OP_EXTENDED, op <= EXTENDED_LAST_FLOAT);
    }
    for (int32_t i = op == EXTENDED_COPY ? 2 : 1; i > 0; i--) {
        (void)read_index(m->in, 1, "memory");
    }
    emit_helper(m, op == EXTENDED_COPY ? HELPER_COPY : HELPER_FILL);
}

static void copy_by_family(meter *m, uint8_t op)
{
    family kind = family_of(op);
    if (kind == FAMILY_PLAIN) {
        write_byte(m->out, op);
    } else if (kind == FAMILY_LOAD || kind == FAMILY_STORE) {
        copy_access(m, op, kind == FAMILY_STORE);
    } else {
        refuse_instruction(m, op, kind == FAMILY_FLOAT);
    }
}

// Checking each index here is what keeps the gauges and helpers out of the plugin's reach.
static void copy_instruction(meter *m, uint8_t op)
{
    switch (op) {
    case OP_BLOCK:
    case OP_LOOP:
    case OP_IF:
        open_block(m, op);
        break;
    case OP_ELSE:
        copy_else(m);
        break;
    case OP_END:
        close_block(m);
        break;
    case OP_BR:
    case OP_BR_IF:
        emit(m, op, read_index(m->in, m->depth, "block"));
        break;
    case OP_BR_TABLE:
        copy_branch_table(m);
        break;
    case OP_CALL:
    case OP_CALL_INDIRECT:
        copy_call(m, op);
        break;
    case OP_LOCAL_GET:
    case OP_LOCAL_SET:
    case OP_LOCAL_TEE:
        emit(m, op, read_index(m->in, m->local_count, "local"));
        break;
    case OP_GLOBAL_GET:
    case OP_GLOBAL_SET:
        emit(m, op, read_index(m->in, m->t->module->own_globals, "global"));
        break;
    case OP_MEMORY_SIZE:
        emit(m, op, read_index(m->in, 1, "memory"));
        break;
    case OP_MEMORY_GROW:
        (void)read_index(m->in, 1, "memory");
        emit_helper(m, HELPER_GROW);
        break;
    case OP_I32_CONST:
    case OP_I64_CONST:
        write_byte(m->out, op);
        write_signed(m->out, read_signed(m->in, op == OP_I64_CONST ? 64 : 32));
        break;
    case OP_EXTENDED:
        copy_extended(m);
        break;
    default:
        copy_by_family(m, op);
    }
}

static void copy_locals(meter *m)
{
    uint32_t groups = read_count(m->in, MOST_LOCALS, "locals in a function");
    write_number(m->out, groups + 2);
    for (; groups > 0 && is_sound(m->in); groups--) {
        uint32_t count = read_count(m->in, MOST_LOCALS, "locals in a function");
        m->local_count += count;
        if (m->local_count > MOST_LOCALS) {
            refuse(m->in, "a function has more than %d locals", MOST_LOCALS);
        }
        write_number(m->out, count);
        write_byte(m->out, read_value_type(m->in));
    }
    write_bytes(m->out, (const uint8_t[]){2, TYPE_I32, 1, TYPE_I64}, 4);
}

void meter_function(translation *t, cursor *body, uint32_t function)
{
    meter m; // its blocks are too many to zero for every function
    m.t = t;
    m.in = body;
    m.out = &t->out;
    m.local_count = (uint32_t)strcspn(signature_of(t, function), ":");
    copy_locals(&m);
    m.blocks[0] = (block){.cost = m.local_count, .blank = emit_payment(&m, true)};
    for (m.depth = 1; m.depth > 0 && is_sound(body);) {
        charge(&m, 1);
        copy_instruction(&m, read_byte(body));
    }
    if (bytes_left(body) > 0) {
        refuse(body, "the file is damaged: a function goes on after its end");
    }
}
