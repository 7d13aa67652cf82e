/* The names, places and types of a state's fields, which latido-layout reads from the compiler's
 * debug information at build time.
 *
 * A block need not be as long as its type: a last array holds as many items as fit. */
#ifndef LATIDO_LAYOUT_LAYOUT_H
#define LATIDO_LAYOUT_LAYOUT_H

#include <latido/base.h>

typedef enum lti_kind {
    LTI_KIND_SIGNED,
    LTI_KIND_UNSIGNED,
    LTI_KIND_CHAR,
    LTI_KIND_BOOL,
    LTI_KIND_FLOAT,
    LTI_KIND_POINTER,
    LTI_KIND_BYTES, /* a type that we cannot read, such as long double */
    LTI_KIND_ARRAY,
    LTI_KIND_STRUCT,
    LTI_KIND_UNION
} lti_kind;

/* A field of a struct or union, or a name in an enum. */
typedef struct lti_member {
    const char *name; /* "" for a nameless union, and for a nameless struct in a union */
    const struct lti_type *type;
    uint64_t value; /* a field's offset in bits */
    unsigned bits;  /* a bit-field's width; otherwise 0 */
} lti_member;

typedef struct lti_type {
    lti_kind kind;
    size_t size;
    size_t count; /* of members, or of an array's items: 0 if it is flexible */
    const lti_member *members;
    const struct lti_type *item;
} lti_type;

enum {
    LTI_MAX_LAYOUT_WARNINGS = 20,
    LTI_FIELD_TEXT_SIZE = 200
};

typedef struct lti_layout {
    const char *name;
    const lti_type *root;
    const char *warnings[LTI_MAX_LAYOUT_WARNINGS]; /* of pointers and padding */
    size_t warning_count;
    char *text;
    lti_type *types;
    lti_member *members;
} lti_layout;

/* read.c */
lti_layout *lti_layout_read(const char *path);
void lti_layout_destroy(lti_layout *layout);

/* Fails, with the two sizes, unless a block of this size can be of the layout's type. */
bool lti_layout_fits(const lti_layout *layout, size_t size);

/* value.c: a block as a tree. */

typedef struct lti_value {
    const lti_type *type;
    const uint8_t *block;
    size_t block_size;
    uint64_t offset;  /* in bits */
    unsigned bits;    /* of a bit-field */
    const char *name; /* NULL for an array's item */
    size_t index;     /* among its siblings */
} lti_value;

lti_value lti_layout_root(const lti_layout *layout, const void *block, size_t size);

static inline bool lti_is_leaf(const lti_type *type)
{
    return type->kind < LTI_KIND_ARRAY;
}

/* How many fields or items it has; 0 for a leaf. */
size_t lti_value_count(lti_value value);
lti_value lti_value_child(lti_value value, size_t index);

/* How many of the block's bytes it covers. */
size_t lti_value_size(lti_value value);

/* A leaf's bits, with the sign extended. */
uint64_t lti_value_bits(lti_value value);
double lti_value_float(lti_value value);

/* The name that an enum has for a leaf's value, or NULL. */
const char *lti_value_enumerator(lti_value value);

/* Appends the value to a string, as far as there is room: 3.5, RUNNING, "text", {1, 2}. */
void lti_value_print(lti_value value, char *text, size_t room);

/* Appends the step from its parent to a path: .x or [17]. */
void lti_value_print_step(lti_value value, char *path, size_t room);

/* compare.c */

/* Writes the first difference, as "enemies[17].at.x: 3.5 against 3.25". False if there is none. */
bool lti_layout_explain(const lti_layout *layout, const void *a, const void *b, size_t size,
                        char *text, size_t room);

/* Whether bytes of one type mean just the same as the other. */
bool lti_types_match(const lti_type *a, const lti_type *b);

/* carry.c: fills the zeroed block of `to` from the fields of the same names. Each value that had to
 * change gets a warning in the log. Fails on a union whose members have moved, since nothing says
 * which one is in use. */
bool lti_layout_carry(lti_value from, const lti_layout *to, void *block, size_t size);

#endif
