// How a row of the table reaches its member of Params, whatever the member's type.
#pragma once

#include <type_traits>

#include "core/param_value.h"

namespace hazegen {

class ParamField {
 public:
  virtual ~ParamField() = default;

  /// Returns false, and changes nothing, for text that the parameter does not take.
  virtual bool parse(const ParamSpec& spec, std::string_view text, Params& params) const = 0;
  virtual std::string format(const ParamSpec& spec, const Params& params) const = 0;
  virtual bool is_in_range(const ParamSpec& spec, const Params& params) const = 0;
  /// Null unless the member is a double.
  virtual double* number(Params& params) const = 0;
};

template <class Value>
class TypedField : public ParamField {
 public:
  using Locate = Value& (*)(Params&);

  explicit TypedField(Locate locate) : locate_(locate) {}

  bool parse(const ParamSpec& spec, std::string_view text, Params& params) const override {
    Value value = locate_(params);
    if (!read_value(spec, text, value) || !in_range(spec, value)) return false;
    locate_(params) = std::move(value);
    return true;
  }

  std::string format(const ParamSpec& spec, const Params& params) const override {
    return write_value(spec, value_in(params));
  }

  bool is_in_range(const ParamSpec& spec, const Params& params) const override {
    return in_range(spec, value_in(params));
  }

  double* number([[maybe_unused]] Params& params) const override {
    if constexpr (std::is_same_v<Value, double>) return &locate_(params);
    return nullptr;
  }

 private:
  const Value& value_in(const Params& params) const { return locate_(const_cast<Params&>(params)); }

  Locate locate_;
};

}  // namespace hazegen
