#include "hazegen/units.h"

#include <doctest/doctest.h>

#include "hazegen/text.h"

namespace hazegen {
namespace {

TEST_CASE("numbers are whole texts, and finite") {
  CHECK(parse_number(" +1.5e-1 ") == 0.15);
  for (const char* text : {"", "nan", "inf", "-inf", "1e999", "1,5", "0x10", "1s", "+-1"}) {
    CHECK_MESSAGE(!parse_number(text), text);
  }
  CHECK(format_number(0.04) == "0.04");
  CHECK(format_number(1e6) == "1000000");
}

TEST_CASE("a long quotation is cut between characters") {
  const std::string start(199, 'a');
  CHECK(quote(start + "b") == "'" + start + "b'");
  CHECK(quote(start + "bc") == "'" + start + "b...'");
  CHECK(quote(start + "\u00e9") == "'" + start + "...'");
  CHECK(quote(start.substr(2) + "\U0001f335") == "'" + start.substr(2) + "...'");
}

TEST_CASE("sizes stop at the limits") {
  CHECK(parse_size("1920X1080") == Size{1920, 1080});
  CHECK(parse_size("16384x9216") == Size{16384, 9216});
  for (const char* text :
       {"16385x1", "16384x9217", "0x5", "5", "5x", "1.5x2", "2x2x2", "4294967297x1"}) {
    CHECK_MESSAGE(!parse_size(text), text);
  }
}

TEST_CASE("the rounded NTSC rates mean the exact ones") {
  CHECK(parse_rate("29.97") == Rate{30000, 1001});
  CHECK(parse_rate("23.976") == Rate{24000, 1001});
  CHECK(parse_rate("23.98") == Rate{24000, 1001});
  CHECK(parse_rate("59.94") == Rate{60000, 1001});
  CHECK(parse_rate("12.5") == Rate{25, 2});
  CHECK(parse_rate("60/2") == Rate{30, 1});
  for (const char* text : {"0", "-30", "1/0", "1001", "1/1000"})
    CHECK_MESSAGE(!parse_rate(text), text);
}

TEST_CASE("a typed time finds its frame") {
  CHECK(Rate{30, 1}.first_frame_from(0.1) == 3);
  CHECK(Rate{30, 1}.first_frame_from(0.66667) == 20);
  CHECK(Rate{30, 1}.first_frame_from(0.67) == 21);
  CHECK(Rate{30000, 1001}.first_frame_from(10) == 300);
}

TEST_CASE("colours are three numbers or hexadecimal") {
  CHECK(parse_colour("1, 0.5, 0") == Colour{1, 0.5, 0});
  CHECK(parse_colour("#FF3300") == Colour{1, 0.2, 0});
  for (const char* text : {"255,0,0", "1,1", "#f30", "#gg0000", "-12345"})
    CHECK_MESSAGE(!parse_colour(text), text);
}

}  // namespace
}  // namespace hazegen
