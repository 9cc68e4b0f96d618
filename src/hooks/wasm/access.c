// How imports reach a plugin's memory: checked, paid for, and in a condition noted for undoing.
#include "instance.h"

#include <string.h>

// In the journal, this follows the bytes that it describes.
typedef struct kept {
    uint32_t address, size;
} kept;

bool call_charge(call *c, uint64_t fuel)
{
    const instance *in = instance_of(c);
    uint64_t left = machine_global(in->machine, gauge(in, GAUGE_FUEL));
    if (fuel > left) {
        return call_fail(c, REASON("out-of-fuel"));
    }
    machine_set_global(in->machine, gauge(in, GAUGE_FUEL), left - fuel);
    return !c->fault[0];
}

uint8_t *call_read(call *c, uint64_t address, uint64_t size)
{
    static uint8_t nothing[1]; // never written; a memory of no pages has no address
    size_t memory_size;
    uint8_t *memory = machine_memory(instance_of(c)->machine, &memory_size);
    if (address + size > memory_size) {
        call_fail(c, REASON_WITH("bad-pointer", ADDRESS), (unsigned long long)address);
        return NULL;
    }
    return !call_charge(c, size / BYTES_PER_FUEL) ? NULL : size ? memory + address : nothing;
}

uint8_t *call_write(call *c, uint64_t address, uint64_t size)
{
    uint8_t *bytes = call_read(c, address, size);
    if (bytes && c->world && !c->changeable) {
        call_keep(c, address, size);
    }
    return c->fault[0] ? NULL : bytes;
}

void call_keep(call *c, uint64_t address, uint64_t size)
{
    instance *in = instance_of(c);
    size_t memory_size;
    const uint8_t *memory = machine_memory(in->machine, &memory_size);
    if (address >= memory_size) {
        return;
    }
    size_t before = in->journal.size;
    kept note = {(uint32_t)address,
                 (uint32_t)(size < memory_size - address ? size : memory_size - address)};
    write_bytes(&in->journal, memory + address, note.size);
    write_bytes(&in->journal, &note, sizeof note);
    if (in->journal.failed) {
        in->journal.size = before;
        in->guest.starved = true;
        call_fail(c, REASON("out-of-memory"));
    }
}

void instance_undo(instance *in)
{
    size_t memory_size;
    uint8_t *memory = machine_memory(in->machine, &memory_size);
    for (writer *journal = &in->journal; journal->size > 0;) {
        kept note;
        memcpy(&note, journal->bytes + journal->size - sizeof note, sizeof note);
        journal->size -= sizeof note + note.size;
        memcpy(memory + note.address, journal->bytes + journal->size, note.size);
    }
}

bool call_read_string(call *c, uint64_t address, char *buffer, size_t capacity)
{
    size_t memory_size;
    const uint8_t *start = call_read(c, address, 1);
    (void)machine_memory(instance_of(c)->machine, &memory_size);
    if (!start) {
        return false;
    }
    size_t room = memory_size - (size_t)address;
    const uint8_t *end = memchr(start, 0, room < capacity ? room : capacity);
    if (!end) {
        return call_fail(c, REASON_WITH("endless-text", ADDRESS VALUE), (unsigned long long)address,
                         (int)capacity - 1);
    }
    memcpy(buffer, start, (size_t)(end - start) + 1);
    return call_charge(c, (size_t)(end - start) / BYTES_PER_FUEL);
}

bool call_read_text(call *c, uint64_t address, char buffer[LONGEST_TEXT + 1])
{
    char given[LONGEST_TEXT + 1];
    if (!call_read_string(c, address, given, sizeof given)) {
        return false;
    }
    copy_printable(buffer, sizeof given, given);
    return true;
}
