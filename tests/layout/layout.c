/* A state's layout: read from debug information, walked, compared and carried over. */
#include "layout/layout.h"
#include "base/probes.h"

#include <latido/math.h>

typedef enum old_mood {
    IDLE,
    RUNNING
} old_mood;

typedef struct before {
    int32_t score;
    struct {
        lt_vec2 at;
        int32_t health, gone;
    } enemies[20];
    int16_t cells[2][3];
    char name[8];
    old_mood mood;
    int32_t large, negative, single;
    float speed;
    uint32_t low : 3, flag : 1, rest : 28;
    lt_vec2 was_a_point;
    uint64_t seed;
} before;

typedef struct after {
    int64_t score, seed;
    double speed;
    struct {
        float health;
        int32_t armour;
        struct {
            float z, y, x;
        } at;
    } enemies[18];
    int32_t added;
    struct {
        int16_t cells[3][2];
    };
    char name[4];
    enum {
        SLEEPING = -3,
        NEW_IDLE,
        NEW_RUNNING
    } mood;
    uint8_t large, negative;
    int16_t was_a_point;
    int32_t single[2];
    uint32_t flag : 2, low : 30;
} after;

typedef struct flawed {
    struct {
        bool alive;
        float x;
    } things[2];
    const char *name;
    int16_t last;
} flawed;

typedef struct tagged {
    int32_t tag;
    union {
        struct {
            float x, y;
        } walker;
        int32_t fuse;
    };
} tagged;

typedef struct grown {
    int32_t added, tag;
    union {
        struct {
            float x, y, z;
        } walker;
        int32_t fuse;
    };
} grown;

typedef struct shuffled {
    int32_t tag;
    union {
        struct {
            float y, x;
        } walker;
        int32_t fuse;
    };
} shuffled;

typedef struct crowd {
    int32_t count;
    int32_t ages[];
} crowd;

typedef struct wider_crowd {
    int64_t count;
    int64_t ages[100];
} wider_crowd;

static lti_layout *layout_of(const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "%s.layout", name);
    lti_layout *layout = lti_layout_read(path);
    assert_non_null(layout);
    /* One file cannot give two enums the same names, as two builds do. */
    for (lti_member *member = layout->members; member->name; member++)
        member->name += strncmp(member->name, "NEW_", 4) == 0 ? 4 : 0;
    return layout;
}

static bool carry(const char *from_name, const void *from, size_t from_size, const char *to_name,
                  void *to, size_t to_size)
{
    lti_layout *a = layout_of(from_name), *b = layout_of(to_name);
    assert_true(lti_layout_fits(a, from_size) && lti_layout_fits(b, to_size));
    memset(to, 0, to_size);
    bool ok = lti_layout_carry(lti_layout_root(a, from, from_size), b, to, to_size);
    lti_layout_destroy(a);
    lti_layout_destroy(b);
    return ok;
}

#define CARRY(A, a, B, b) carry(#A, &(a), sizeof(A), #B, &(b), sizeof(B))

TEST(values_follow_their_names_and_new_fields_are_zero)
{
    before a = { .score = -7,
                 .cells = { { 1, 2, 3 }, { 4, 5, 6 } },
                 .name = "Brinco",
                 .mood = RUNNING,
                 .single = 9,
                 .speed = 0.1f,
                 .low = 5,
                 .flag = 1,
                 .seed = INT64_MAX - 1 };
    for (int i = 0; i < 20; i++) {
        a.enemies[i].at = (lt_vec2){ (float)i, (float)-i };
        a.enemies[i].health = a.enemies[i].gone = 100 + i;
    }
    after b;
    assert_true(CARRY(before, a, after, b));
    assert_true(b.score == -7 && b.seed == INT64_MAX - 1 && b.speed == 0.1f && b.added == 0);
    for (int i = 0; i < 18; i++) {
        assert_true(b.enemies[i].at.x == i && b.enemies[i].at.y == -i && b.enemies[i].at.z == 0);
        assert_true(b.enemies[i].health == 100 + i && b.enemies[i].armour == 0);
    }
    assert_memory_equal(b.cells, ((int16_t[]){ 1, 2, 4, 5, 0, 0 }), sizeof b.cells);
    assert_string_equal(b.name, "Bri");
    assert_int_equal(b.mood, NEW_RUNNING);
    assert_true(b.single[0] == 9 && b.single[1] == 0 && b.low == 5 && b.flag == 1);
}

TEST(a_value_that_its_new_type_cannot_hold_is_named)
{
    const log_probe *log = watch_log();
    before a = { .mood = RUNNING, .large = 300, .negative = -1, .was_a_point = { 1, 2 } };
    after b;
    assert_true(CARRY(before, a, after, b));
    assert_true(b.large == 255 && b.negative == 0 && b.was_a_point == 0);
    assert_int_equal(log->count, 3);
    assert_contains(log->last,
                    "`was_a_point` has a new type that cannot hold {1, 2}, and is now 0");
}

TEST(a_union_is_carried_only_if_its_members_stay_in_place)
{
    tagged a = { .tag = 1, .walker = { 2, 3 } };
    grown b;
    shuffled c;
    assert_true(CARRY(tagged, a, grown, b));
    assert_true(b.tag == 1 && b.walker.x == 2 && b.walker.y == 3 && b.walker.z == 0);
    assert_false(CARRY(tagged, a, shuffled, c));
    assert_contains(lt_error(), "union");
}

TEST(a_last_array_holds_as_many_items_as_fit)
{
    int32_t *a = malloc(4 * sizeof *a);
    int64_t *b = malloc(3 * sizeof *b);
    assert_true(a && b);
    memcpy(a, (int32_t[]){ 3, 10, 20, 30 }, 4 * sizeof *a);
    assert_true(carry("crowd", (crowd *)a, 4 * sizeof *a, "wider_crowd", b, 3 * sizeof *b));
    assert_memory_equal(b, ((int64_t[]){ 3, 10, 20 }), 3 * sizeof *b);
    free(a);
    free(b);
}

static void expect_difference(const char *name, const void *a, const void *b, size_t size,
                              const char *expected)
{
    lti_layout *layout = layout_of(name);
    char text[LTI_FIELD_TEXT_SIZE];
    assert_false(lti_layout_explain(layout, a, a, size, text, sizeof text));
    assert_true(lti_layout_explain(layout, a, b, size, text, sizeof text));
    assert_string_equal(text, expected);
    lti_layout_destroy(layout);
}

TEST(the_first_difference_is_named_with_both_values)
{
    before a = { 0 }, b = { 0 };
    b.flag = 1;
    expect_difference("before", &a, &b, sizeof a, "flag: 0 against 1");
    b.mood = RUNNING;
    expect_difference("before", &a, &b, sizeof a, "mood: IDLE against RUNNING");
    b.cells[1][2] = -4;
    expect_difference("before", &a, &b, sizeof a, "cells[1][2]: 0 against -4");
    a.enemies[17].at.x = 3.5f;
    b.enemies[17].at.x = 3.25f;
    expect_difference("before", &a, &b, sizeof a, "enemies[17].at.x: 3.5 against 3.25");
    b.enemies[17].at.x = nextafterf(3.5f, 4);
    expect_difference("before", &a, &b, sizeof a, "enemies[17].at.x: 3.5 against 3.5000002");

    expect_difference("crowd", (int32_t[]){ 2, 0, 5 }, (int32_t[]){ 2, 0, 6 }, 12,
                      "ages[1]: 5 against 6");
    uint8_t x[sizeof(flawed)] = { 0 }, y[sizeof x] = { [9] = 0xAB };
    expect_difference("flawed", x, y, sizeof x,
                      "the padding after things[1].alive: 0x00 against 0xab");
}

TEST(pointers_and_padding_get_warnings_that_name_them)
{
    lti_layout *layout = layout_of("flawed");
    assert_int_equal(layout->warning_count, 3);
    assert_contains(layout->warnings[0], "3 bytes of padding after `things[].alive`");
    assert_contains(layout->warnings[1], "pointer, `name`");
    assert_contains(layout->warnings[2], "bytes of padding after `last`");
    lti_layout_destroy(layout);
    layout = layout_of("grown");
    assert_int_equal(layout->warning_count, 0);
    assert_false(lti_layout_fits(layout, sizeof(grown) + 4));
    assert_contains(lt_error(), "the state has 24 bytes, but `grown`");
    lti_layout_destroy(layout);
}

TEST(a_damaged_layout_is_refused_or_harmless)
{
    size_t size = 0;
    char *text = lt_file_read("before.layout", 1 << 20, &size);
    assert_non_null(text);
    before a = { 0 }, b = { .speed = 1 };
    for (size_t at = 0; at < size; at++) {
        char kept = text[at], words[LTI_FIELD_TEXT_SIZE] = "";
        text[at] = kept == '9' ? ' ' : '9';
        put_file("damaged.layout", text, size);
        text[at] = kept;
        lti_layout *layout = lti_layout_read("damaged.layout");
        if (layout) {
            lti_value_print(lti_layout_root(layout, &a, sizeof a), words, sizeof words);
            assert_true(lti_layout_explain(layout, &a, &b, sizeof a, words, sizeof words));
        } else {
            assert_contains(lt_error(), "build the game again");
        }
        lti_layout_destroy(layout);
    }
    lt_free(text);
}

int main(void)
{
    /* A compiler describes only the types that are used. */
    static volatile struct {
        const flawed *flawed;
        const crowd *crowd;
        const wider_crowd *wider;
    } used;
    (void)used.flawed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_follow_their_names_and_new_fields_are_zero),
        cmocka_unit_test(a_value_that_its_new_type_cannot_hold_is_named),
        cmocka_unit_test(a_union_is_carried_only_if_its_members_stay_in_place),
        cmocka_unit_test(a_last_array_holds_as_many_items_as_fit),
        cmocka_unit_test(the_first_difference_is_named_with_both_values),
        cmocka_unit_test(pointers_and_padding_get_warnings_that_name_them),
        cmocka_unit_test(a_damaged_layout_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
