/* Each build has static variables of its own. Those that the game has changed move to the next
 * build; the rest start as the new source says, so that editing a tuning value takes effect. */
#include "app/live/module.h"

#include <string.h>

bool lti_statics_note(lti_module *module, bool before_main)
{
    for (size_t i = 0; i < module->symbol_count; i++) {
        lti_symbol *symbol = &module->symbols[i];
        /* What main allocates must be kept, since the game may have filled it since. What else main
         * works out is as good as an initialiser. */
        if (symbol->kind != LTI_SYMBOL_VARIABLE || (symbol->detail != 0) != before_main)
            continue;
        if (!(symbol->baseline = lt_alloc(symbol->size + 1, 1)))
            return false;
        memcpy(symbol->baseline, lti_pointer(symbol->address), symbol->size);
    }
    return true;
}

static bool has_changed(const lti_symbol *symbol)
{
    return symbol->baseline &&
           memcmp(symbol->baseline, lti_pointer(symbol->address), symbol->size) != 0;
}

static const lti_symbol *successor(const lti_module *to, const lti_symbol *symbol)
{
    const lti_symbol *next = lti_symbol_in(to, symbol);
    return next && (symbol->kind == LTI_SYMBOL_FUNCTION ||
                    (next->shape == symbol->shape && next->size == symbol->size))
               ? next
               : NULL;
}

uintptr_t lti_statics_follow(const lti_module *from, const lti_module *to, uintptr_t address)
{
    const lti_symbol *symbol = lti_symbol_at(from, address);
    if (!symbol || symbol->kind == LTI_SYMBOL_PART ||
        (symbol->kind == LTI_SYMBOL_FUNCTION && address != symbol->address))
        return address;
    const lti_symbol *next = successor(to, symbol);
    return next ? next->address + (address - symbol->address) : address;
}

/* A number is most unlikely to equal an address inside a module, so no types are needed. It also
 * reads a stack, and so the gaps between variables there. */
__attribute__((no_sanitize_address)) void
lti_statics_follow_all(const lti_module *from, const lti_module *to, uintptr_t start, uintptr_t end)
{
    const size_t size = sizeof(uintptr_t);
    for (uintptr_t at = (start + size - 1) / size * size; at + size <= end; at += size) {
        volatile uintptr_t *word = lti_pointer(at);
        uintptr_t old = *word, followed = lti_statics_follow(from, to, old);
        if (followed != old)
            *word = followed;
    }
}

const lti_symbol *lti_statics_obstacle(const lti_module *from, const lti_module *to,
                                       const uintptr_t *held, size_t held_count)
{
    for (size_t i = 0; i < held_count; i++) {
        const lti_symbol *symbol = lti_symbol_at(from, held[i]);
        if (symbol && !successor(to, symbol))
            return symbol;
    }
    for (size_t i = 0; i < from->symbol_count; i++) {
        const lti_symbol *symbol = &from->symbols[i];
        if (has_changed(symbol) && lti_symbol_in(to, symbol) && !successor(to, symbol))
            return symbol;
    }
    return NULL;
}

/* A single number whose first value has been edited takes that, even if the game had changed it. */
static bool is_retuned(const lti_module *from, const lti_symbol *old, const lti_symbol *next)
{
    uintptr_t first = 0;
    if (old->detail || old->size > sizeof first)
        return false;
    memcpy(&first, old->baseline, old->size);
    return !lti_symbol_at(from, first) && memcmp(old->baseline, next->baseline, old->size) != 0;
}

size_t lti_statics_carry(const lti_module *from, const lti_module *to)
{
    size_t count = 0;
    for (size_t i = 0; i < from->symbol_count; i++) {
        const lti_symbol *old = &from->symbols[i];
        const lti_symbol *next = has_changed(old) ? successor(to, old) : NULL;
        if (!next || is_retuned(from, old, next))
            continue;
        memcpy(lti_pointer(next->address), lti_pointer(old->address), old->size);
        lti_statics_follow_all(from, to, next->address, next->address + next->size);
        count++;
    }
    return count;
}
