// Run-time dispatch. Highway compiles each kernel once per instruction set; a Target picks one.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace hazegen {

struct Target {
  size_t index = 0;  ///< Into Highway's dispatch tables.
};

/// The targets that this build has and this CPU runs, best first.
const std::vector<Target>& supported_targets();

/// What the code that runs for this target calls itself, such as "avx2".
std::string target_name(Target target);

/// A function that exists once per target. Declare it `extern const` in a header, define a function
/// of the same name in hazegen::HWY_NAMESPACE, and end that file with HAZEGEN_EXPORT(name).
template <class Function>
class Kernel {
 public:
  template <size_t kSize>
  constexpr explicit Kernel(Function* const (&table)[kSize]) : table_(table), size_(kSize) {}

  template <class... Arguments>
  decltype(auto) operator()(Target target, Arguments&&... arguments) const {
    // A build for a single target has a table of one.
    return table_[size_ == 1 ? 0 : target.index](std::forward<Arguments>(arguments)...);
  }

 private:
  Function* const* table_;
  size_t size_;
};

}  // namespace hazegen

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name, not an expression.
#define HAZEGEN_EXPORT(name)                               \
  namespace hazegen {                                      \
  HWY_EXPORT(name);                                        \
  constinit decltype(name) name{HWY_DISPATCH_TABLE(name)}; \
  }
// NOLINTEND(bugprone-macro-parentheses)
