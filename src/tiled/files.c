/* Finds the files that a map names, and hands each to the parser that its content calls for. */
#include "tiled/loader.h"
#include "tiled/paths.h"
#include "tiled/text.h"

#include <string.h>

const char *lti_map_path(lti_map_loader *loader, const char *from_file, const char *written)
{
    if (!*written || loader->failed)
        return "";
    char *path = lti_path_join(from_file, written);
    if (!path)
        lti_map_fail(loader, NULL, "%s", lt_error());
    const char *kept = lti_map_keep_text(loader, path ? path : "");
    lt_free(path);
    return kept;
}

static void note_file(lti_map_loader *loader, const char *path)
{
    lti_map_file *file = lti_map_keep(loader, 1, sizeof *file);
    if (!file)
        return;
    *file = (lti_map_file){ path, loader->map->files };
    loader->map->files = file;
    loader->map->file_count++;
}

static void parse(lti_map_loader *loader, lti_map_node *document, const char *text, size_t size,
                  const char *kind)
{
    const char *start = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
    const char *first = lti_map_skip_space(start);
    if (*first == '<')
        lti_map_parse_xml(loader, document, first, size - (size_t)(first - text));
    else if (*first == '{')
        lti_map_parse_json(loader, document, start, kind);
    else if (first == text + size)
        lti_map_fail(loader, document, "is empty");
    else
        lti_map_fail(loader, document, "is not a Tiled %s: it is neither XML nor a JSON object",
                     kind);
}

const lti_map_node *lti_map_open(lti_map_loader *loader, const lti_map_node *user, const char *path,
                                 const char *kind)
{
    if (++loader->files > LTI_MAP_MAX_FILES)
        lti_map_fail(loader, user, "the map uses more than the limit of %d files",
                     LTI_MAP_MAX_FILES);
    lti_map_node *document = lti_map_scratch(loader, 1, sizeof *document);
    if (!document)
        return NULL;
    *document = (lti_map_node){ .kind = "", .text = "", .file = path };

    size_t size = 0;
    char *text = loader->read(loader->user, path, LTI_MAP_MAX_FILE_SIZE, &size);
    if (!text && user)
        lti_map_fail(loader, user, "cannot read the %s: %s", kind, lt_error());
    if (!text)
        loader->failed = true; /* for the map itself, the reader's message says it all */
    else if (!lti_text_make_utf8(&text, &size))
        lti_map_fail(loader, NULL, "%s", lt_error());
    else if (lti_map_charge(loader, size, 1))
        parse(loader, document, text, size, kind);
    lt_free(text);
    note_file(loader, path);

    const lti_map_node *root = document->first;
    if (root && !lti_map_is(root, kind))
        lti_map_fail(loader, document, "holds a %.40s, not a %s", root->kind, kind);
    return loader->failed ? NULL : root;
}
