#include "core/text.hpp"

#include "support/support.hpp"

using namespace clipjury;

TEST_CASE("names that differ in case, width or accent encoding fold together") {
    CHECK(fold(" Caf\u00C9 ") == fold("cafe\u0301"));
    CHECK(fold("Ｖｅｏ\u00A0３") == "veo 3");
    CHECK(fold("cafe") != fold("caf\u00E9"));
}

TEST_CASE("text cannot steer a terminal") {
    CHECK(printable("a\x1b[2Jb\nc") == "a\uFFFD[2Jb\nc");
    CHECK(printable_line("a\r\nb\tc\xff") == "a b c\uFFFD");
}

TEST_CASE("wide characters take two columns") { CHECK(display_width("a日本") == 5); }

TEST_CASE("a number is the whole text and finite") {
    CHECK(parse_number(" 3.0 ") == 3.0);
    CHECK(parse_number("-.25e+1") == -2.5);
    for (const char* text :
         {"", "3x", "nan", "inf", "1,5", "+1", "0x10", "1e999", "1e", "1-2", "."})
        CHECK_FALSE(parse_number(text));
}

TEST_CASE("numbered names sort by value") {
    CHECK(natural_less("frame_999", "frame_1000"));
    CHECK_FALSE(natural_less("frame_010", "frame_9"));
    CHECK(natural_less("a01", "a1") != natural_less("a1", "a01"));
}
