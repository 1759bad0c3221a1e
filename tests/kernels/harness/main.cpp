// Checks each kernel against the reference on each target, or those whose names start with PREFIX.
// With --time it works on larger pictures, and prints a table of nanoseconds per pixel.
//   check_kernels [--time] [PREFIX]
#include <iostream>

#include "tests/kernels/harness/harness.h"

int main(int argc, char** argv) try {
  using namespace hazegen;
  std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool times = std::erase(arguments, "--time") > 0;
  test::Harness harness(times, arguments.empty() ? "" : arguments.front());
  std::vector<Size> sizes{{1, 1}, {3, 8}, {17, 2}, {64, 16}, {131, 37}};
  if (times) {
    sizes = {{1280, 128}};
    std::string rule = "| --- | --- |";
    std::cout << "| Kernel | reference |";
    for (const Target target : supported_targets()) {
      std::cout << ' ' << target_name(target) << " |";
      rule += " --- |";
    }
    std::cout << '\n' << rule << '\n';
  }
  for (const Size size : sizes) {
    test::compare_drawing(harness, size);
    test::compare_sampling(harness, size);
  }
  std::cout << '\n' << harness.runs() << " comparisons, " << harness.failures() << " failures\n";
  return harness.runs() > 0 && harness.failures() == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
