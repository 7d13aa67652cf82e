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
