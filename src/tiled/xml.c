/* TMX, TSX and TX files as nodes, through expat. */
#include "tiled/loader.h"

#include <expat.h>
#include <string.h>

enum {
    FEED_SIZE = 1 << 20 /* expat copies what it is fed, so a large file goes in pieces */
};

typedef struct parser {
    lti_map_loader *loader;
    XML_Parser expat;
    lti_map_node *open; /* the innermost element that has not ended */
    int depth;
    int cell_depth; /* above 0 inside a <tile> of layer data */
    char *text;     /* since the last tag */
    size_t length, room;
} parser;

static void *allocate(size_t size)
{
    return lt_realloc(NULL, size, 1);
}

static void *reallocate(void *block, size_t size)
{
    return lt_realloc(block, size, 1);
}

static void append(parser *p, const char *text, size_t length)
{
    if (p->loader->failed || length == 0)
        return;
    if (length > p->room - p->length) {
        size_t room = 2 * (p->length + length);
        if (!lti_map_charge(p->loader, (room - p->room) / 2, 1))
            return;
        char *grown = lt_realloc(p->text, room, 1);
        if (!grown) {
            lti_map_fail(p->loader, p->open, "%s", lt_error());
            return;
        }
        p->text = grown;
        p->room = room;
    }
    memcpy(p->text + p->length, text, length);
    p->length += length;
}

/* A node for each cell would take fifty times the room, so <tile gid="5"/> becomes the CSV "5,". */
static void append_cell(parser *p, const XML_Char **attributes)
{
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "gid") == 0)
            gid = attributes[1];
    append(p, gid, strlen(gid));
    append(p, ",", 1);
}

/* The newest expat prefers a 64-bit call that older ones lack. No map has that many lines. */
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
static unsigned long current_line(const parser *p)
{
    return (unsigned long)XML_GetCurrentLineNumber(p->expat);
}
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

static void open_node(parser *p, const char *name, const XML_Char **attributes)
{
    const char *kind = lti_map_scratch_text(p->loader, name, strlen(name));
    lti_map_node *node = lti_map_add_node(p->loader, p->open, kind);
    if (!node)
        return;
    node->line = current_line(p);
    for (; *attributes; attributes += 2)
        lti_map_add_attribute(p->loader, node, attributes[0], attributes[1]);
    p->open = node;
    p->length = 0;
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes)
{
    parser *p = user;
    if (++p->depth > LTI_MAP_MAX_DEPTH) {
        lti_map_fail(p->loader, p->open, "nested past the limit of %d levels", LTI_MAP_MAX_DEPTH);
    } else if (p->cell_depth > 0) {
        p->cell_depth++;
    } else if (strcmp(name, "tile") == 0 &&
               (lti_map_is(p->open, "data") || lti_map_is(p->open, "chunk"))) {
        append_cell(p, attributes);
        p->cell_depth = 1;
    } else {
        open_node(p, name, attributes);
    }
    if (p->loader->failed)
        XML_StopParser(p->expat, XML_FALSE);
}

static void XMLCALL on_end(void *user, const XML_Char *name)
{
    parser *p = user;
    (void)name;
    p->depth--;
    if (p->cell_depth > 0) {
        p->cell_depth--;
    } else if (!p->loader->failed) {
        if (!p->open->first)
            p->open->text = lti_map_scratch_text(p->loader, p->text, p->length);
        p->open = p->open->parent;
        p->length = 0;
    }
}

static void XMLCALL on_text(void *user, const XML_Char *text, int length)
{
    append(user, text, (size_t)length);
}

/* Tiled writes none, and with one a few bytes can declare entities that grow to gigabytes. */
static void XMLCALL on_doctype(void *user, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_declarations)
{
    parser *p = user;
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations) {
        lti_map_fail(p->loader, p->open, "a DOCTYPE with declarations of its own is not allowed");
        XML_StopParser(p->expat, XML_FALSE);
    }
}

static void feed(parser *p, const char *text, size_t size)
{
    enum XML_Status status = XML_STATUS_OK;
    /* Pieces double, because expat scans an unfinished token again with each one. */
    for (size_t at = 0, piece = FEED_SIZE; at < size && status == XML_STATUS_OK; piece *= 2) {
        size_t length = size - at < piece ? size - at : piece;
        status = XML_Parse(p->expat, text + at, (int)length, at + length == size);
        at += length;
    }
    if (status == XML_STATUS_OK)
        return;
    enum XML_Error error = XML_GetErrorCode(p->expat);
    lti_map_node where = *p->open;
    where.line = current_line(p);
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN)
        lti_map_fail(p->loader, &where, "the file is cut short");
    else
        lti_map_fail(p->loader, &where, "bad XML: %s", XML_ErrorString(error));
}

void lti_map_parse_xml(lti_map_loader *loader, lti_map_node *document, const char *text,
                       size_t size)
{
    const XML_Memory_Handling_Suite memory = { allocate, reallocate, lt_free };
    parser p = { .loader = loader, .open = document };
    /* It is UTF-8 by now, whatever it declares: editors change the one and not the other. */
    p.expat = XML_ParserCreate_MM("UTF-8", &memory, NULL);
    if (!p.expat) {
        lti_map_fail(loader, document, "out of memory");
        return;
    }
    XML_SetUserData(p.expat, &p);
    XML_SetElementHandler(p.expat, on_start, on_end);
    XML_SetCharacterDataHandler(p.expat, on_text);
    XML_SetStartDoctypeDeclHandler(p.expat, on_doctype);
    feed(&p, text, size);
    XML_ParserFree(p.expat);
    lt_free(p.text);
}
