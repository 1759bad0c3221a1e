// The functions that frei0r hosts call. No exception leaves them, and MLT calls some of them before
// f0r_init and after f0r_deinit, so those two have nothing to do.
#include <utility>

#include "bindings/frei0r/instance.h"
#include "bindings/frei0r/row_stride.h"

#pragma GCC visibility push(default)
extern "C" {
#include <frei0r.h>
}
#pragma GCC visibility pop

namespace {

using hazegen::frei0r::Control;
using hazegen::frei0r::Instance;
using hazegen::frei0r::kControls;
using hazegen::frei0r::report;
using hazegen::frei0r::row_stride;

bool is_control(int index) { return index >= 0 && std::cmp_less(index, kControls.size()); }

/// Hosts keep the pointer for as long as the library is loaded.
const char* help_of(int index) noexcept try {
  static const auto helps = [] {
    std::array<std::string, kControls.size()> all;
    for (size_t i = 0; i < all.size(); ++i) all[i] = kControls[i].help();
    return all;
  }();
  return helps[index].c_str();
} catch (const std::exception&) {
  return "";
}

}  // namespace

int f0r_init() { return 1; }

void f0r_deinit() {}

void f0r_get_plugin_info(f0r_plugin_info_t* info) {
  *info = {.name = "hazegen",
           .author = hazegen::frei0r::kAuthor,
           .plugin_type = F0R_PLUGIN_TYPE_FILTER,
           .color_model = F0R_COLOR_MODEL_RGBA8888,
           .frei0r_version = FREI0R_MAJOR_VERSION,
           .major_version = HAZEGEN_VERSION_MAJOR,
           .minor_version = HAZEGEN_VERSION_MINOR,
           .num_params = static_cast<int>(kControls.size()),
           .explanation = hazegen::frei0r::kDescription};
}

void f0r_get_param_info(f0r_param_info_t* info, int param_index) {
  if (!is_control(param_index)) return;
  const Control& control = kControls[param_index];
  *info = {.name = control.name, .type = F0R_PARAM_DOUBLE, .explanation = help_of(param_index)};
  if (control.is_switch()) info->type = F0R_PARAM_BOOL;
  if (control.is_text()) info->type = F0R_PARAM_STRING;
}

f0r_instance_t f0r_construct(unsigned int width, unsigned int height) try {
  return new Instance({static_cast<int>(width), static_cast<int>(height)});
} catch (const std::exception& error) {
  report(error);
  return nullptr;
}

void f0r_destruct(f0r_instance_t instance) { delete static_cast<Instance*>(instance); }

void f0r_set_param_value(f0r_instance_t instance, f0r_param_t param, int param_index) try {
  if (!is_control(param_index)) return;
  Instance& self = *static_cast<Instance*>(instance);
  if (kControls[param_index].is_text()) {
    const char* const text = *static_cast<const char* const*>(param);
    self.set_text(param_index, text ? text : "");
  } else {
    self.set_number(param_index, *static_cast<const double*>(param));
  }
} catch (const std::exception& error) {
  report(error);
}

void f0r_get_param_value(f0r_instance_t instance, f0r_param_t param, int param_index) {
  if (!is_control(param_index)) return;
  const Instance& self = *static_cast<const Instance*>(instance);
  if (kControls[param_index].is_text()) {
    *static_cast<const char**>(param) = self.text(param_index);
  } else {
    *static_cast<double*>(param) = self.number(param_index);
  }
}

void f0r_update(f0r_instance_t instance, double time, const uint32_t* inframe, uint32_t* outframe) {
  Instance& self = *static_cast<Instance*>(instance);
  self.draw(time, inframe, outframe,
            row_stride(self.size(), __builtin_return_address(0), outframe));
}
