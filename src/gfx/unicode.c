#include "gfx/unicode.h"

/* For each accent, pairs of a letter and that letter with the accent, as Unicode composes them. */
static const struct {
    uint32_t accent;
    const char *pairs;
} compositions[] = {
    { 0x300, "AÀEÈIÌOÒUÙYỲaàeèiìoòuùyỳÂẦÊỀÔỒâầêềôồĂẰăằƠỜơờƯỪưừ" },
    { 0x301, "AÁCĆEÉIÍLĹNŃOÓRŔSŚUÚYÝZŹaácćeéiílĺnńoórŕsśuúyýzźÂẤÊẾÔỐâấêếôốĂẮăắ"
             "ƠỚơớƯỨưứ" },
    { 0x302, "AÂCĈEÊGĜHĤIÎJĴOÔSŜUÛWŴYŶaâcĉeêgĝhĥiîjĵoôsŝuûwŵyŷẠẬạậẸỆẹệỌỘọộ" },
    { 0x303, "AÃEẼIĨNÑOÕUŨYỸaãeẽiĩnñoõuũyỹÂẪÊỄÔỖâẫêễôỗĂẴăẵƠỠơỡƯỮưữ" },
    { 0x304, "AĀEĒIĪOŌUŪaāeēiīoōuū" },
    { 0x306, "AĂEĔGĞIĬOŎUŬaăeĕgğiĭoŏuŭИЙУЎийуўẠẶạặ" },
    { 0x307, "CĊEĖGĠIİZŻcċeėgġzż" },
    { 0x308, "AÄEËIÏOÖUÜYŸaäeëiïoöuüyÿІЇЕЁеёії" },
    { 0x309, "AẢEẺIỈOỎUỦYỶaảeẻiỉoỏuủyỷÂẨÊỂÔỔâẩêểôổĂẲăẳƠỞơởƯỬưử" },
    { 0x30a, "AÅUŮaåuů" },
    { 0x30b, "OŐUŰoőuű" },
    { 0x30c, "CČDĎEĚLĽNŇRŘSŠTŤZŽcčdďeělľnňrřsštťzž" },
    { 0x31b, "OƠUƯoơuưÒỜÓỚÕỠÙỪÚỨòờóớõỡùừúứŨỮũữỌỢọợỎỞỏởỤỰụựỦỬủử" },
    { 0x323, "AẠEẸIỊOỌUỤYỴaạeẹiịoọuụyỵÂẬÊỆÔỘâậêệôộĂẶăặƠỢơợƯỰưự" },
    { 0x326, "SȘTȚsștț" },
    { 0x327, "CÇGĢKĶLĻNŅRŖSŞTŢcçgģkķlļnņrŗsştţ" },
    { 0x328, "AĄEĘIĮUŲaąeęiįuų" },
};

uint32_t lti_unicode_compose(uint32_t letter, uint32_t accent)
{
    for (size_t i = 0; i < sizeof compositions / sizeof compositions[0]; i++) {
        if (compositions[i].accent != accent)
            continue;
        for (const char *pairs = compositions[i].pairs; *pairs;) {
            uint32_t plain = lt_utf8_next(&pairs);
            uint32_t accented = lt_utf8_next(&pairs);
            if (plain == letter)
                return accented;
        }
    }
    return 0;
}

static bool is_among(uint32_t character, const char *set)
{
    if (character >= 0x4e00 && character <= 0x9fff) /* most of a Chinese text, and in no set */
        return false;
    while (*set)
        if (lt_utf8_next(&set) == character)
            return true;
    return false;
}

/* Chinese and Japanese have no spaces, and break between characters. */
static bool is_wide(uint32_t c)
{
    return (c >= 0x2e80 && c <= 0x312f) || (c >= 0x3190 && c <= 0x9fff) ||
           (c >= 0xf900 && c <= 0xfaff) || (c >= 0xff00 && c <= 0xff9f) ||
           (c >= 0x20000 && c <= 0x3ffff);
}

static bool never_starts_a_line(uint32_t c)
{
    static const char stops[] =
        ",.!?:;)]}%»”’…‥‼⁇⁈⁉·、。，．・：；！？％）］｝」』】〕〉》〗〙〟｠｡｣､･";
    static const char sound_marks[] = "ー〜～゠々〻ゝゞヽヾ゛゜\u3099\u309aｰﾞﾟ";
    static const char small_kana[] = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｬｭｮｯ";
    return lti_unicode_is_accent(c) || (c >= 0x31f0 && c <= 0x31ff) || is_among(c, stops) ||
           is_among(c, sound_marks) || is_among(c, small_kana);
}

static bool never_ends_a_line(uint32_t c)
{
    return is_among(c, "([{«“‘$£¥（［｛「『【〔〈《〖〘〝｟｢＄￥");
}

bool lti_unicode_may_break(uint32_t before, bool has_gap, uint32_t after)
{
    if (has_gap) /* French sets its marks off with spaces, and keeps them with their words */
        return before != 0xab && !is_among(after, "!?:;»") &&
               !(is_wide(after) && never_starts_a_line(after));
    bool is_dash = before == '-' || before == 0x2010 || before == 0x2013 || before == 0x2014;
    if (!(is_dash || is_wide(before) || is_wide(after)) || (is_dash && after == before))
        return false;
    return !never_starts_a_line(after) && !never_ends_a_line(before);
}
