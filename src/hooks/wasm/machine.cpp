// wabt's interpreter behind machine.h. No exception gets past this file.
#include "machine.h"

#include <wabt/binary-reader.h>
#include <wabt/interp/binary-reader-interp.h>
#include <wabt/interp/interp.h>

#include <cstdio>
#include <mutex>

using namespace wabt::interp;

struct thorp_machine_code {
    ModuleDesc module;
};

namespace
{

// What a call needs, kept because making it costs more than a short call.
struct lane {
    std::unique_ptr<Thread> thread;
    Values arguments, results;
};

} // namespace

// The store comes first, so that it outlives all that points into it.
struct thorp_machine {
    Store store;
    Instance::Ptr instance;
    Memory::Ptr memory;
    std::vector<Global::Ptr> globals;
    lane lanes[2];
    size_t lanes_in_use = 0;
    std::recursive_mutex lock;
};

namespace
{

Value value_of(ValueType type, uint64_t bits)
{
    return type == ValueType::I64 ? Value::Make(bits) : Value::Make(static_cast<uint32_t>(bits));
}

uint64_t bits_of(ValueType type, Value value)
{
    return type == ValueType::I64 ? value.Get<uint64_t>() : value.Get<uint32_t>();
}

HostFunc::Ptr bind_import(Store &store, const FuncType &type, machine_host host, void *context,
                          uint32_t import)
{
    auto call = [=, &store](Thread &, const Values &given, Values &results, Trap::Ptr *trap) {
        uint64_t arguments[MACHINE_MOST_ARGUMENTS] = {};
        uint64_t result = 0;
        for (size_t i = 0; i < given.size(); i++) {
            arguments[i] = bits_of(type.params[i], given[i]);
        }
        if (!host(context, import, arguments, &result)) {
            *trap = Trap::New(store, "import");
            return wabt::Result(wabt::Result::Error);
        }
        if (!results.empty()) {
            results[0] = value_of(type.results[0], result);
        }
        return wabt::Result(wabt::Result::Ok);
    };
    return HostFunc::New(store, type, call);
}

bool instantiate(machine &m, const ModuleDesc &module, machine_host host, void *context)
{
    RefVec imports;
    for (const ImportDesc &import : module.imports) {
        const auto &type = static_cast<const FuncType &>(*import.type.type);
        auto number = static_cast<uint32_t>(imports.size());
        imports.push_back(bind_import(m.store, type, host, context, number).ref());
    }
    Trap::Ptr trap;
    m.instance = Instance::Instantiate(m.store, Module::New(m.store, module).ref(), imports, &trap);
    if (!m.instance) {
        return false;
    }
    m.memory = m.store.UnsafeGet<Memory>(m.instance->memories()[0]);
    for (Ref global : m.instance->globals()) {
        m.globals.push_back(m.store.UnsafeGet<Global>(global));
    }
    return true;
}

wabt::Result read_module(const uint8_t *bytes, size_t size, wabt::Errors *errors, ModuleDesc *out)
{
#ifdef WABT_TAKES_SPANS
    return ReadBinaryInterp("", {bytes, size}, {}, errors, out);
#else
    return ReadBinaryInterp("", bytes, size, {}, errors, out);
#endif
}

// The reason reaches the digest, so wabt's own words must not.
machine_end classify(const std::string &message)
{
    static const std::pair<const char *, machine_end> words[] = {
        {"unreachable", MACHINE_UNREACHABLE}, {"memory", MACHINE_BAD_ADDRESS},
        {"integer", MACHINE_BAD_DIVISION},    {"table", MACHINE_BAD_CALL},
        {"indirect", MACHINE_BAD_CALL},
    };
    for (const auto &[word, end] : words) {
        if (message.find(word) != std::string::npos) {
            return end;
        }
    }
    return MACHINE_OTHER_TRAP;
}

machine_end run(machine &m, lane &l, uint32_t number, const uint64_t *arguments, uint64_t *result)
{
    Func::Ptr function = m.store.UnsafeGet<Func>(m.instance->funcs()[number]);
    const FuncType &type = function->type();
    if (!l.thread) {
        l.thread = std::make_unique<Thread>(m.store);
    }
    l.arguments.clear();
    for (ValueType parameter : type.params) {
        l.arguments.push_back(value_of(parameter, *arguments++));
    }
    Trap::Ptr trap;
    if (wabt::Succeeded(function->Call(*l.thread, l.arguments, l.results, &trap))) {
        *result = type.results.empty() ? 0 : bits_of(type.results[0], l.results[0]);
        return MACHINE_RETURNED;
    }
    machine_end end = classify(trap->message());
    // A trap leaves its frames on the thread, and itself in the store.
    trap.reset();
    l.thread.reset();
    m.store.Collect();
    return end;
}

} // namespace

machine_code *machine_compile(const uint8_t *bytes, size_t size, thorp_error *refusal)
try {
    auto code = std::make_unique<machine_code>();
    wabt::Errors errors;
    if (wabt::Succeeded(read_module(bytes, size, &errors, &code->module))) {
        return code.release();
    }
    refusal->code = THORP_ERROR_CONTENT;
    std::snprintf(refusal->message, sizeof refusal->message, "it is not valid WebAssembly: %.200s",
                  errors.empty() ? "" : errors[0].message.c_str());
    return nullptr;
} catch (const std::exception &) {
    refusal->code = THORP_ERROR_MEMORY;
    return nullptr;
}

void machine_code_destroy(machine_code *code)
{
    delete code;
}

machine *machine_create(const machine_code *code, machine_host host, void *context)
try {
    auto m = std::make_unique<machine>();
    return instantiate(*m, code->module, host, context) ? m.release() : nullptr;
} catch (const std::exception &) {
    return nullptr;
}

void machine_destroy(machine *m)
{
    delete m;
}

machine_end machine_call(machine *m, uint32_t function, const uint64_t *arguments, uint64_t *result)
{
    lane &l = m->lanes[m->lanes_in_use++];
    machine_end end = MACHINE_STARVED;
    try {
        end = run(*m, l, function, arguments, result);
    } catch (const std::exception &) {
        l.thread.reset();
    }
    m->lanes_in_use--;
    return end;
}

uint8_t *machine_memory(machine *m, size_t *size)
{
    *size = static_cast<size_t>(m->memory->ByteSize());
    return m->memory->UnsafeData();
}

bool machine_grow(machine *m, uint32_t pages)
try {
    return wabt::Succeeded(m->memory->Grow(pages));
} catch (const std::exception &) {
    return false;
}

uint64_t machine_global(const machine *m, uint32_t index)
{
    const Global &global = *m->globals[index];
    return bits_of(global.type().type, global.Get());
}

void machine_set_global(machine *m, uint32_t index, uint64_t bits)
{
    Global &global = *m->globals[index];
    global.UnsafeSet(value_of(global.type().type, bits));
}

void machine_lock(machine *m)
{
    m->lock.lock();
}

void machine_unlock(machine *m)
{
    m->lock.unlock();
}
