#include "sweep/workers.h"

#include <doctest/doctest.h>

namespace hazegen::test {

TEST_CASE("jobs take a core each, and the last ones take the cores that fall idle") {
  CHECK(threads_for_job(17, 16) == 1);
  CHECK(threads_for_job(1, 1) == 1);
  CHECK(threads_for_job(2, 2) == 2);
  for (int left = 1; left <= 16; ++left) {
    const int threads = threads_for_job(left, 16);
    CHECK(threads > 1);
    CHECK(threads * left >= 16);
    CHECK(threads <= 16);
  }
}

}  // namespace hazegen::test
