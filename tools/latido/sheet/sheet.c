/* `latido sheet`: what an Aseprite export holds. */
#include "shared/text.h"
#include "shared/tool.h"

#include <latido/aseprite.h>

#include <inttypes.h>
#include <string.h>

static int64_t ms_between(const lt_flipbook *book, int first, int last)
{
    int64_t sum = 0;
    for (int i = first; i <= last; i++)
        sum += book->frames[i].duration_ms;
    return sum;
}

static void print_rect(const char *label, lt_rect rect)
{
    printf("%s%.0f x %.0f at (%.0f, %.0f)", label, (double)rect.width, (double)rect.height,
           (double)rect.x, (double)rect.y);
}

static void print_name(const char *name, const char *data)
{
    printf("  ");
    text_write_json(stdout, name);
    if (*data) {
        printf(", with data ");
        text_write_json(stdout, data);
    }
}

static void print_frame(const lt_flipbook_frame *frame, int index)
{
    printf("  %d: %d ms", index, frame->duration_ms);
    print_rect(", ", frame->source);
    if (frame->source.width != frame->size.x || frame->source.height != frame->size.y)
        printf(", trimmed from %.0f x %.0f", (double)frame->size.x, (double)frame->size.y);
    putchar('\n');
}

static void print_tag(const lt_flipbook *book, const lt_flipbook_tag *tag)
{
    static const char *const directions[2][2] = { { "forward", "reverse" },
                                                  { "ping-pong", "ping-pong reverse" } };
    print_name(tag->name, tag->data);
    printf(": frames %d to %d, %" PRId64 " ms, %s, ", tag->first, tag->last,
           ms_between(book, tag->first, tag->last), directions[tag->ping_pong][tag->reverse]);
    if (tag->repeat > 0)
        printf("%d pass%s\n", tag->repeat, tag->repeat == 1 ? "" : "es");
    else
        puts("for ever");
}

static void print_slice(const lt_flipbook_slice *slice)
{
    print_name(slice->name, slice->data);
    putchar('\n');
    for (int i = 0; i < slice->key_count; i++) {
        const lt_flipbook_key *key = &slice->keys[i];
        printf("    from frame %d", key->frame);
        print_rect(": ", key->bounds);
        if (key->center.width > 0)
            print_rect(", centre ", key->center);
        if (key->has_pivot)
            printf(", pivot (%.0f, %.0f)", (double)key->pivot.x, (double)key->pivot.y);
        putchar('\n');
    }
}

static void print_sheet(const lt_flipbook *book)
{
    FILE *image = lt_file_open(book->image_path, "rb");
    printf("Image: ");
    text_write_plain(stdout, book->image_path);
    printf("%s\nHash: %016" PRIx64 "\nFrames: %d, %" PRId64 " ms\n", image ? "" : " (not found)",
           book->hash, book->frame_count, ms_between(book, 0, book->frame_count - 1));
    if (image)
        fclose(image);
    for (int i = 0; i < book->frame_count; i++)
        print_frame(&book->frames[i], i);
    printf("Tags: %d\n", book->tag_count);
    for (int i = 0; i < book->tag_count; i++)
        print_tag(book, &book->tags[i]);
    printf("Slices: %d\n", book->slice_count);
    for (int i = 0; i < book->slice_count; i++)
        print_slice(&book->slices[i]);
}

static bool is_first_of_its_name(const lt_flipbook *book, int index)
{
    for (int i = 0; i < index; i++)
        if (strcmp(book->tags[i].name, book->tags[index].name) == 0)
            return false;
    return true;
}

static void print_json(const lt_flipbook *book)
{
    printf("{\"frames\":%d,\"tags\":{", book->frame_count);
    for (int i = 0; i < book->tag_count; i++) {
        const lt_flipbook_tag *tag = &book->tags[i];
        if (!is_first_of_its_name(book, i))
            continue;
        fputs(i > 0 ? "," : "", stdout);
        text_write_json(stdout, tag->name);
        printf(":%" PRId64, ms_between(book, tag->first, tag->last));
    }
    puts("}}");
}

static int run(int argc, char **argv)
{
    const char *file = NULL;
    bool json = false;
    const tool_option options[] = { { .name = "--json", .flag = &json }, { 0 } };
    if (!tool_parse(argc, argv, options, &file))
        return TOOL_WRONG_USAGE;
    lt_flipbook *book = lt_aseprite_load(file);
    if (!book)
        return tool_failure();
    (json ? print_json : print_sheet)(book);
    lt_aseprite_destroy(book);
    return TOOL_SUCCESS;
}

const tool_command sheet_command = {
    "FILE [--json]", "What an Aseprite export holds.",
    "  --json  print the number of frames, and each tag's milliseconds for one pass forward\n", run
};
