/* Finds the files that a map names, and hands each to the parser that its content calls for. */
#include "tiled/loader.h"

#include <latido/io.h>

#include <string.h>

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

/* The length of "/", "//" or "C:/"; 0 for a relative path. */
static size_t root_length(const char *path)
{
    if (is_separator(path[0]))
        return is_separator(path[1]) ? 2 : 1;
    return path[0] && path[1] == ':' && is_separator(path[2]) ? 3 : 0;
}

/* Takes out "." and "folder/..", as Tiled does, so that one file has one path. */
static void clean(char *path)
{
    char *start = path + root_length(path), *out = start;
    int folders = 0; /* that a ".." can take back */
    for (const char *in = start; *in;) {
        size_t length = strcspn(in, "/");
        bool is_up = length == 2 && in[0] == '.' && in[1] == '.';
        const char *next = in + length + (in[length] == '/');
        if (is_up && folders > 0) {
            while (out > start && *--out != '/')
                continue;
            folders--;
        } else if (length > 1 || (length == 1 && in[0] != '.')) {
            if (out > start)
                *out++ = '/';
            memmove(out, in, length);
            out += length;
            folders += !is_up;
        }
        in = next;
    }
    if (out == path)
        *out++ = '.';
    *out = '\0';
}

const char *lti_map_path(lti_map_loader *loader, const char *from_file, const char *written)
{
    size_t folder = root_length(written) ? 0 : strlen(from_file), length = strlen(written);
    while (folder > 0 && !is_separator(from_file[folder - 1]))
        folder--;
    char *path = length ? lti_map_keep(loader, folder + length + 1, 1) : NULL;
    if (!path)
        return "";
    snprintf(path, folder + length + 1, "%.*s%s", (int)folder, from_file, written);
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    clean(path);
    return path;
}

static bool opens(const char *path)
{
    FILE *file = lt_file_open(path, "rb");
    if (file)
        fclose(file);
    return file != NULL;
}

char *lti_find_beside_game(const char *path)
{
    char *beside = opens(path) ? NULL : lt_asset_path(path);
    if (beside && opens(beside))
        return beside;
    lt_free(beside);
    return NULL;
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
    else if (lti_map_charge(loader, size, 1) && lti_map_make_utf8(loader, &text, &size))
        parse(loader, document, text, size, kind);
    lt_free(text);

    const lti_map_node *root = document->first;
    if (root && !lti_map_is(root, kind))
        lti_map_fail(loader, document, "holds a %.40s, not a %s", root->kind, kind);
    return loader->failed ? NULL : root;
}
