// hazegen._native: the engine as it is. The package's Python checks and converts the arguments, and
// _native.pyi gives the types.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <map>

#include "bindings/python/native/borrowed_views.h"
#include "bindings/python/native/threads.h"
#include "hazegen/engine.h"
#include "hazegen/engine_params.h"
#include "hazegen/labels.h"
#include "hazegen/limits.h"
#include "hazegen/presets.h"
#include "hazegen/relevance.h"

namespace hazegen::python {
namespace {

namespace py = pybind11;

using Arrays = std::map<std::string, py::buffer>;

/// Each matte has the name of the parameter that gives its file on the command line.
const std::map<std::string, ConstImageView FrameInputs::*> kInputs{
    {"image", &FrameInputs::image},     {"mask_image", &FrameInputs::mask},
    {"holdout", &FrameInputs::holdout}, {"depth", &FrameInputs::depth},
    {"overlay", &FrameInputs::overlay},
};

const std::map<std::string, ImageView FrameOutputs::*> kOutputs{
    {"frame", &FrameOutputs::frame}, {"tilt", &FrameOutputs::tilt},
    {"flow", &FrameOutputs::flow},   {"inverse_flow", &FrameOutputs::inverse_flow},
    {"valid", &FrameOutputs::valid},
};

void draw(const Engine& engine, const Settings& settings, double time, const Arrays& input_arrays,
          const Arrays& output_arrays, int threads) {
  BorrowedViews views;
  FrameInputs inputs;
  FrameOutputs outputs;
  for (const auto& [name, array] : input_arrays) inputs.*kInputs.at(name) = views.read(array);
  for (const auto& [name, array] : output_arrays) outputs.*kOutputs.at(name) = views.write(array);
  outputs.flow = as_vectors(outputs.flow);
  outputs.inverse_flow = as_vectors(outputs.inverse_flow);
  // Settings have locks. While the GIL is held, no other thread can fork with one of them taken.
  const Settings look = inputs.image.empty() ? settings : settings.for_image();
  const Moment moment = look.for_frame(outputs.frame.size).at(time);
  const ReleasedGil released;
  engine.draw(moment, inputs, outputs, short_lived_threads(threads));
}

using Position = std::pair<double, double>;

std::pair<std::vector<Position>, std::vector<bool>> carry_points(const Engine& engine,
                                                                 const py::buffer& flow,
                                                                 std::vector<Position> positions) {
  BorrowedViews views;
  const ConstImageView vectors = as_vectors(views.read(flow));
  const ReleasedGil released;
  std::vector<Keypoint> points(positions.size());
  for (size_t i = 0; i < points.size(); ++i) points[i] = {positions[i].first, positions[i].second};
  engine.carry_points(vectors, points);
  std::vector<bool> visible(points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    positions[i] = {points[i].x, points[i].y};
    visible[i] = points[i].visible;
  }
  return {std::move(positions), std::move(visible)};
}

py::bytes label_sources(const Settings& settings, const py::buffer& flow) {
  BorrowedViews views;
  const ConstImageView vectors = as_vectors(views.read(flow));
  std::vector<std::int32_t> indices(vectors.size.area());
  const Edge edge = settings.for_image().params().optics.edge;
  {
    const ReleasedGil released;
    nearest_sources(vectors, edge, indices);
  }
  return {reinterpret_cast<const char*>(indices.data()), std::span(indices).size_bytes()};
}

/// Values are bytes, since a file's name need not be UTF-8.
std::vector<std::pair<std::string_view, py::bytes>> preset_values(const std::string& name_or_file) {
  std::vector<std::pair<std::string_view, py::bytes>> values;
  const SharedPreset preset = load_preset(name_or_file);
  for (const auto& [param, text] : preset->assignments) values.emplace_back(param->name, text);
  return values;
}

Settings with_values(Settings settings,
                     const std::vector<std::pair<std::string, std::string>>& values) {
  for (const auto& [name, text] : values) settings.set(name, text);
  return settings;
}

/// A scene has other defaults than an image, so settings may suit only one of them. The other is
/// refused when it is drawn, as are lengths in pixels that do not suit the frame.
void check_settings(const Settings& settings) {
  if (settings.for_image().needs_frame_size()) return;
  try {
    validate(settings.for_image().params());
  } catch (const UsageError&) {
    validate(settings.params());
  }
}

void check_for_image(const Settings& settings, int height, int width) {
  validate(settings.for_image().for_frame({width, height}).params());
}

/// Turns each flag in a message, such as "--inner-scale", into its keyword, "inner_scale".
std::string with_keywords(std::string message) {
  for (size_t at = message.find("--"); at != std::string::npos; at = message.find("--", at + 1)) {
    if (at > 0 && message[at - 1] != ' ') continue;
    message.erase(at, 2);
    for (; message[at] == '-' || std::isalnum(static_cast<unsigned char>(message[at])) != 0; ++at) {
      if (message[at] == '-') message[at] = '_';
    }
  }
  return message;
}

/// Those of `names` that change nothing in a frame with these inputs, each with the reason.
std::map<std::string, std::string> inactive(Settings settings,
                                            const std::vector<std::string>& names,
                                            const std::vector<std::string>& inputs) {
  // An array stands where the command line has a file.
  for (const std::string& input : inputs) {
    settings = input == "image" ? settings.for_image() : settings.set(input, "-");
  }
  std::map<std::string, std::string> reasons;
  for (const std::string& name : names) {
    std::string reason = why_inactive(find_param(name), settings);
    if (!reason.empty()) reasons[name] = with_keywords(std::move(reason));
  }
  return reasons;
}

void raise_value_error(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const UsageError& error) {
    const py::object message =
        py::bytes(with_keywords(error.what())).attr("decode")("utf-8", "backslashreplace");
    PyErr_SetObject(PyExc_ValueError, message.ptr());
  }
}

void define_table(py::module_& module) {
  py::enum_<ParamType>(module, "Type")
      .value("NUMBER", ParamType::kNumber)
      .value("INTEGER", ParamType::kInteger)
      .value("BOOLEAN", ParamType::kBoolean)
      .value("CHOICE", ParamType::kChoice)
      .value("COLOUR", ParamType::kColour)
      .value("SIZE", ParamType::kSize)
      .value("RATE", ParamType::kRate)
      .value("PATH", ParamType::kPath)
      .value("TEXT", ParamType::kText)
      .value("OPTIONS", ParamType::kOptions);
  py::class_<ParamSpec>(module, "Parameter")
      .def_readonly("name", &ParamSpec::name)
      .def_readonly("type", &ParamSpec::type)
      .def_readonly("help", &ParamSpec::help)
      .def_readonly("unit", &ParamSpec::unit)
      .def_readonly("max", &ParamSpec::max)
      .def_readonly("choices", &ParamSpec::choices)
      .def_property_readonly("animatable", &ParamSpec::animatable)
      .def_property_readonly("accepts", &ParamSpec::accepts)
      .def_property_readonly("engine_reads", &engine_reads);
  module.def("parameters",
             [] { return std::vector<ParamSpec>(param_table().begin(), param_table().end()); });
  module.def("preset_names", &built_in_preset_names);
  module.def("preset_values", &preset_values);
}

void define_engine(py::module_& module) {
  py::class_<Settings>(module, "Settings")
      .def(py::init<>())
      .def("with_values", &with_values)
      .def("check", &check_settings)
      .def("check_for_image", &check_for_image)
      .def("inactive", &inactive)
      .def("for_image", &Settings::for_image)
      .def("get",
           [](const Settings& self, std::string_view name) { return py::bytes(self.get(name)); })
      .def("time_of_frame", [](const Settings& self, std::int64_t frame) {
        return self.for_image().params().clip.fps.value_or(kDefaultRate).time_of(frame);
      });
  py::class_<Engine>(module, "Engine")
      .def(py::init<>())
      .def("draw", &draw)
      .def("carry_points", &carry_points);
  module.def("label_sources", &label_sources);

  py::list input_names;
  for (const auto& [name, member] : kInputs) input_names.append(name);
  module.attr("INPUTS") = input_names;
  module.attr("MAX_SIDE") = kMaxSide;
  module.attr("MAX_PIXELS") = kMaxPixels;
  module.attr("MAX_THREADS") = kMaxThreads;
  module.attr("MAX_TIME") = kMaxTime;
  module.attr("VERSION") = version();
}

}  // namespace
}  // namespace hazegen::python

PYBIND11_MODULE(_native, module) {
  pybind11::register_local_exception_translator(hazegen::python::raise_value_error);
  hazegen::python::define_table(module);
  hazegen::python::define_engine(module);
}
