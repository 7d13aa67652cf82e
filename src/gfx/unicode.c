#include "gfx/unicode.h"

#include "gfx/face.h"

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

uint32_t lti_utf8_next(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    uint32_t first = bytes[0];
    ++*text;
    if (first < 0x80)
        return first;
    if (first < 0xc2 || first > 0xf4)
        return LTI_REPLACEMENT_MARK;
    int length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    /* The second byte's range rules out overlong forms, surrogates and what lies past U+10FFFF. */
    unsigned low = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
    unsigned high = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
    uint32_t character = first & (0x7fu >> length);
    for (int i = 1; i < length; i++, ++*text) {
        if (bytes[i] < low || bytes[i] > high)
            return LTI_REPLACEMENT_MARK;
        character = character << 6 | (bytes[i] & 0x3fu);
        low = 0x80;
        high = 0xbf;
    }
    return character;
}

uint32_t lti_unicode_compose(uint32_t letter, uint32_t accent)
{
    for (size_t i = 0; i < sizeof compositions / sizeof compositions[0]; i++) {
        if (compositions[i].accent != accent)
            continue;
        for (const char *pairs = compositions[i].pairs; *pairs;) {
            uint32_t plain = lti_utf8_next(&pairs);
            uint32_t accented = lti_utf8_next(&pairs);
            if (plain == letter)
                return accented;
        }
    }
    return 0;
}
