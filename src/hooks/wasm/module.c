// Checks a plugin's file section by section, and writes the module that is run.
#include "module.h"

#include "imports.h"

#include <stdio.h>
#include <string.h>

#define IMPORT_MODULE "thorp_v1"

static const uint8_t preamble[] = {0, 'a', 's', 'm', 1, 0, 0, 0};

static void find_sections(translation *t, cursor *file)
{
    size_t head = bytes_left(file) < sizeof preamble ? bytes_left(file) : sizeof preamble;
    if (head == 0 || memcmp(file->at, preamble, head) != 0) {
        refuse(file, head == 0 ? "the file is empty"
                               : "it is not a binary WebAssembly module; compile it first");
    }
    for (size_t i = 0; i < sizeof preamble; i++) {
        (void)read_byte(file);
    }
    while (is_sound(file) && bytes_left(file) > 0) {
        uint8_t kind = read_byte(file);
        cursor part = read_part(file);
        if (kind >= SECTION_KINDS || (kind != SECTION_CUSTOM && t->sections[kind].at)) {
            refuse(file, "it has an unknown or repeated section, number %d", kind);
        } else {
            t->sections[kind] = part;
        }
    }
}

static char read_letter(cursor *in)
{
    return read_value_type(in) == TYPE_I64 ? 'I' : 'i';
}

static void write_signature(writer *out, const char *letters)
{
    write_byte(out, TYPE_FUNCTION);
    write_number(out, (uint32_t)strcspn(letters, ":"));
    for (; *letters; letters++) {
        write_byte(out, *letters == ':' ? letters[1] != 0 : *letters == 'I' ? TYPE_I64 : TYPE_I32);
    }
}

static void copy_types(translation *t, cursor *in)
{
    t->type_count = read_count(in, MOST_TYPES, "types of function");
    write_number(&t->out, t->type_count + HELPER_COUNT);
    for (uint32_t i = 0; i < t->type_count && is_sound(in); i++) {
        char *letter = t->types[i].letters;
        if (read_byte(in) != TYPE_FUNCTION) {
            refuse(in, "it defines a type that is not a function's");
        }
        for (uint32_t n = read_count(in, MOST_PARAMETERS, "parameters in a function"); n; n--) {
            *letter++ = read_letter(in);
        }
        *letter++ = ':';
        if (read_count(in, 1, "results in a function")) {
            *letter = read_letter(in);
        }
        write_signature(&t->out, t->types[i].letters);
    }
    for (uint32_t i = 0; i < HELPER_COUNT; i++) {
        write_signature(&t->out, import_at(i)->signature);
    }
}

// Writes "(i64, i32) -> i32".
static void spell_signature(char *buffer, size_t capacity, const char *letters)
{
    size_t length = (size_t)snprintf(buffer, capacity, "(");
    for (const char *at = letters; *at && length < capacity; at++) {
        const char *lead = at == letters || *at == ':' ? "" : at[-1] == ':' ? " -> " : ", ";
        const char *word = *at == ':' ? ")" : *at == 'I' ? "i64" : "i32";
        length += (size_t)snprintf(buffer + length, capacity - length, "%s%s", lead, word);
    }
}

void module_expect(const translation *t, cursor name, const char *verb, uint32_t function,
                   const char *wanted)
{
    if (strcmp(signature_of(t, function), wanted) != 0) {
        char found[100];
        char right[100];
        spell_signature(found, sizeof found, signature_of(t, function));
        spell_signature(right, sizeof right, wanted);
        refuse(&name, "it %s \"%.*s\" with the signature %s, which must be %s", verb,
               shown_length(name), name.at, found, right);
    }
}

static void refuse_import(cursor source, cursor name)
{
    bool is_thorps = bytes_left(&source) > strlen("thorp_v") &&
                     memcmp(source.at, "thorp_v", strlen("thorp_v")) == 0;
    const char *advice = "plugins can import only the functions of \"" IMPORT_MODULE "\"";
    if (is_thorps) {
        advice = "it may need a newer Thorp";
    } else if (part_equals(name, "__linear_memory")) {
        advice = "this is an object file, so link it first";
    }
    refuse(&name, "it has the unknown import \"%.*s.%.*s\"; %s", shown_length(source), source.at,
           shown_length(name), name.at, advice);
}

static void write_import(writer *out, uint32_t type)
{
    write_bytes(out, (const uint8_t[]){0, 0, 0}, 3); // two empty names, and "a function"
    write_number(out, type);
}

static void copy_import(translation *t, cursor *in, uint32_t number)
{
    cursor source = read_part(in);
    cursor name = read_part(in);
    uint8_t found = HELPER_COUNT;
    while (import_at(found) && !part_equals(name, import_at(found)->name)) {
        found++;
    }
    if (read_byte(in) != 0 || !part_equals(source, IMPORT_MODULE) || !import_at(found)) {
        refuse_import(source, name);
        return;
    }
    t->module->imports[number] = found;
    t->function_types[number] = (uint16_t)read_index(in, t->type_count, "type");
    module_expect(t, name, "imports", number, import_at(found)->signature);
    write_import(&t->out, t->function_types[number]);
}

static void copy_imports(translation *t, cursor *in)
{
    module *m = t->module;
    m->own_imports = read_count(in, MOST_IMPORTS, "imports");
    write_number(&t->out, m->own_imports + HELPER_COUNT);
    for (uint32_t i = 0; i < m->own_imports && is_sound(in); i++) {
        copy_import(t, in, i);
    }
    for (uint32_t i = 0; i < HELPER_COUNT; i++) {
        m->imports[m->own_imports + i] = (uint8_t)i;
        write_import(&t->out, t->type_count + i);
    }
}

static uint32_t copy_count(translation *t, cursor *in, uint32_t most, const char *things)
{
    uint32_t count = read_count(in, most, things);
    write_number(&t->out, count);
    return count;
}

static void copy_functions(translation *t, cursor *in)
{
    t->function_count = t->module->own_imports + copy_count(t, in, MOST_FUNCTIONS, "functions");
    for (uint32_t i = t->module->own_imports; i < t->function_count; i++) {
        t->function_types[i] = (uint16_t)read_index(in, t->type_count, "type");
        write_number(&t->out, t->function_types[i]);
    }
}

// Returns the first size.
static uint32_t read_limits(cursor *in, uint32_t *most)
{
    uint8_t has_most = read_byte(in);
    if (has_most > 1) {
        refuse(in, "it has shared or 64-bit memory, which plugins may not");
    }
    uint32_t first = read_number(in);
    *most = has_most ? read_number(in) : UINT32_MAX;
    if (first > *most) {
        refuse(in, "the file is damaged: a size is above its own maximum");
    }
    return first;
}

static void copy_table(translation *t, cursor *in)
{
    if (copy_count(t, in, 1, "tables") == 0) {
        return;
    }
    uint32_t most;
    bool of_functions = read_byte(in) == TYPE_FUNCTION_REFERENCE;
    t->table_size = read_limits(in, &most);
    if (!of_functions || t->table_size > MOST_TABLE_ENTRIES) {
        refuse(in, "its table must hold functions, and at most %d", MOST_TABLE_ENTRIES);
    }
    write_bytes(&t->out, (const uint8_t[]){TYPE_FUNCTION_REFERENCE, 0}, 2);
    write_number(&t->out, t->table_size);
}

static void copy_memory(translation *t, cursor *in)
{
    module *m = t->module;
    if (copy_count(t, in, 1, "memories") == 0) {
        refuse(in, "it has no memory, and a plugin must export one as \"memory\"");
    }
    m->first_pages = read_limits(in, &m->most_pages);
    if (m->first_pages > MOST_PAGES) {
        refuse(in, "it asks for %lu pages of memory, and a plugin may have %d (%d MiB)",
               (unsigned long)m->first_pages, MOST_PAGES, MOST_PAGES * PAGE_BYTES >> 20);
    }
    write_byte(&t->out, 0); // no maximum: only HELPER_GROW grows it
    write_number(&t->out, m->first_pages);
}

static void write_constant(writer *out, uint8_t type, uint64_t bits)
{
    write_byte(out, type == TYPE_I64 ? OP_I64_CONST : OP_I32_CONST);
    write_signed(out, bits);
    write_byte(out, OP_END);
}

static uint64_t copy_constant(translation *t, cursor *in, uint8_t type)
{
    bool fits = read_byte(in) == (type == TYPE_I64 ? OP_I64_CONST : OP_I32_CONST);
    uint64_t bits = fits ? read_signed(in, type == TYPE_I64 ? 64 : 32) : 0;
    if (!fits || read_byte(in) != OP_END) {
        refuse(in, "a global or a segment starts with something other than a constant");
    }
    write_constant(&t->out, type, bits);
    return bits;
}

static void copy_globals(translation *t, cursor *in)
{
    module *m = t->module;
    m->own_globals = read_count(in, MOST_GLOBALS, "globals");
    write_number(&t->out, m->own_globals + GAUGE_COUNT);
    for (uint16_t i = 0; i < m->own_globals && is_sound(in); i++) {
        uint8_t type = read_value_type(in);
        uint8_t can_change = read_byte(in);
        write_bytes(&t->out, (const uint8_t[]){type, can_change}, 2);
        (void)copy_constant(t, in, type);
        m->variables[m->variable_count] = i;
        m->variable_count += can_change != 0;
    }
    for (int32_t i = 0; i < GAUGE_COUNT; i++) {
        write_bytes(&t->out, (const uint8_t[]){TYPE_I32, 1}, 2);
        write_constant(&t->out, TYPE_I32, 0);
    }
}

// Returns where the segment goes.
static uint64_t copy_segment_head(translation *t, cursor *in)
{
    if (read_number(in) != 0) {
        refuse(in, "it has a passive segment, which plugins may not");
    }
    write_byte(&t->out, 0);
    return (uint32_t)copy_constant(t, in, TYPE_I32);
}

static void copy_elements(translation *t, cursor *in)
{
    for (uint32_t n = copy_count(t, in, MOST_SEGMENTS, "segments"); n && is_sound(in); n--) {
        uint64_t first = copy_segment_head(t, in);
        uint32_t count = copy_count(t, in, MOST_TABLE_ENTRIES, "table entries");
        if (first + count > t->table_size) {
            refuse(in, "it lists functions beyond the end of its table");
        }
        for (; count > 0; count--) {
            uint32_t function = read_index(in, t->function_count, "function");
            write_number(&t->out, renumbered(t->module, function));
        }
    }
}

static void copy_code(translation *t, cursor *in)
{
    uint32_t first = t->module->own_imports;
    if (first + copy_count(t, in, MOST_FUNCTIONS, "functions") != t->function_count) {
        refuse(in, "the file is cut short or damaged: not every function has its code");
    }
    for (uint32_t i = first; i < t->function_count && is_sound(in); i++) {
        cursor body = read_part(in);
        size_t length = write_blank(&t->out);
        meter_function(t, &body, i);
        fill_length(&t->out, length);
    }
}

static void copy_data(translation *t, cursor *in)
{
    for (uint32_t n = copy_count(t, in, MOST_SEGMENTS, "segments"); n && is_sound(in); n--) {
        uint64_t address = copy_segment_head(t, in);
        cursor data = read_part(in);
        if (address + bytes_left(&data) > (uint64_t)t->module->first_pages * PAGE_BYTES) {
            refuse(in, "it has data beyond the end of its memory");
        }
        write_number(&t->out, (uint32_t)bytes_left(&data));
        write_bytes(&t->out, data.at, bytes_left(&data));
    }
}

static void read_start(translation *t, cursor *in)
{
    uint32_t function = read_index(in, t->function_count, "function");
    if (function < t->module->own_imports || strcmp(signature_of(t, function), ":") != 0) {
        refuse(in, "its start function must be its own, with no parameter or result");
    }
    t->module->start = renumbered(t->module, function);
}

void module_translate(translation *t, const uint8_t *bytes, size_t size, thorp_error *refusal)
{
    // The exports and the start function are left out, since functions are called by number.
    static void (*const copiers[SECTION_KINDS])(translation *, cursor *) = {
        [SECTION_TYPES] = copy_types,         [SECTION_IMPORTS] = copy_imports,
        [SECTION_FUNCTIONS] = copy_functions, [SECTION_TABLE] = copy_table,
        [SECTION_MEMORY] = copy_memory,       [SECTION_GLOBALS] = copy_globals,
        [SECTION_ELEMENTS] = copy_elements,   [SECTION_CODE] = copy_code,
        [SECTION_DATA] = copy_data,
    };
    static const uint8_t empty_list[] = {0};
    cursor file = {bytes, bytes + size, refusal};
    find_sections(t, &file);
    write_bytes(&t->out, preamble, sizeof preamble);
    for (uint8_t kind = 0; kind < SECTION_KINDS && is_sound(&file); kind++) {
        cursor in = t->sections[kind].at ? t->sections[kind]
                                         : (cursor){empty_list, empty_list + 1, refusal};
        if (copiers[kind]) {
            write_byte(&t->out, kind);
            size_t length = write_blank(&t->out);
            copiers[kind](t, &in);
            fill_length(&t->out, length);
        }
        if (copiers[kind] && bytes_left(&in) > 0) {
            refuse(&in, "the file is damaged: section %d is too long", kind);
        }
    }
    if (t->sections[SECTION_START].at && is_sound(&file)) {
        read_start(t, &t->sections[SECTION_START]);
    }
    if (t->out.failed) {
        refuse_memory(&file);
    }
}
