// Writes what Kdenlive and Shotcut need to show the controls.
//   hazegen_frei0r_describe FOLDER
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <utility>

#include "bindings/frei0r/controls.h"
#include "hazegen/text.h"

namespace hazegen::frei0r {
namespace {

constexpr std::string_view kTitle = "Heat haze";

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    escaped += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : std::string(1, letter);
  }
  return escaped;
}

void write_kdenlive_parameter(std::ostream& out, const Control& control) {
  out << "  <parameter name=\"" << control.name << "\" ";
  if (control.role == Role::kPreset) {
    out << R"(type="list" default=")" << kDefaultPreset << R"(" paramlist=")"
        << join(preset_menu(), ";") << "\">\n";
  } else if (control.role == Role::kPresetFile) {
    out << R"(type="url" filter="*.toml">)" << '\n';
  } else {
    const Slider slider = control.slider();
    out << "type=\"" << (control.takes_keyframes() ? "animated" : "constant") << "\" default=\""
        << control.neutral() << "\" factor=\"" << slider.factor << "\" min=\"" << slider.min
        << "\" max=\"" << slider.max << "\" decimals=\"" << slider.decimals << "\" suffix=\""
        << slider.suffix << "\">\n";
  }
  out << "    <name>" << xml_text(control.label) << "</name>\n"
      << "    <comment>" << xml_text(control.help()) << "</comment>\n  </parameter>\n";
}

void write_kdenlive_effect(std::ostream& out) {
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      << R"(<effect tag="frei0r.hazegen" id="frei0r.hazegen" type="video">)" << '\n'
      << "  <name>" << kTitle << "</name>\n"
      << "  <description>" << xml_text(kDescription) << "</description>\n"
      << "  <author>" << kAuthor << "</author>\n";
  for (const Control& control : kControls) {
    if (!control.is_switch()) write_kdenlive_parameter(out, control);
  }
  out << "</effect>\n";
}

void write_shotcut_metadata(std::ostream& out) {
  out << "import QtQuick 2.12\nimport org.shotcut.qml 1.0\n\nMetadata {\n"
      << "    type: Metadata.Filter\n    name: " << std::quoted(kTitle) << '\n'
      << "    mlt_service: \"frei0r.hazegen\"\n    qml: \"ui.qml\"\n"
      << "    keyframes {\n        allowAnimateIn: false\n        allowAnimateOut: false\n"
      << "        parameters: [";
  std::string_view separator = "\n";
  for (const Control& control : kControls) {
    if (!control.takes_keyframes()) continue;
    const Slider slider = control.slider();
    out << std::exchange(separator, ",\n")
        << "            Parameter { name: " << std::quoted(control.label)
        << "; property: " << std::quoted(control.name)
        << "; isCurve: true; minimum: " << slider.min / slider.factor
        << "; maximum: " << slider.max / slider.factor << " }";
  }
  out << "\n        ]\n    }\n}\n";
}

/// The data that shotcut/ui.qml lays out.
void write_shotcut_controls(std::ostream& out) {
  out << "var presets = [\"" << join(preset_menu(), "\", \"") << "\"];\nvar sliders = [\n";
  for (const Control& control : kControls) {
    if (control.is_switch() || control.is_text()) continue;
    const Slider slider = control.slider();
    out << "    {name: " << std::quoted(control.name) << ", label: " << std::quoted(control.label)
        << ", help: " << std::quoted(control.help()) << ", neutral: " << control.neutral()
        << ", factor: " << slider.factor << ", min: " << slider.min << ", max: " << slider.max
        << ", decimals: " << slider.decimals << ", suffix: " << std::quoted(slider.suffix)
        << ", takesKeyframes: " << std::boolalpha << control.takes_keyframes() << "},\n";
  }
  out << "];\n";
}

void write_file(const std::filesystem::path& file, void (*write)(std::ostream&)) {
  std::ofstream out;
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.open(file);
  write(out);
  out.close();
}

}  // namespace
}  // namespace hazegen::frei0r

int main(int argc, char** argv) try {
  using namespace hazegen::frei0r;
  const std::filesystem::path folder = argc > 1 ? argv[1] : ".";
  write_file(folder / "frei0r_hazegen.xml", write_kdenlive_effect);
  write_file(folder / "meta.qml", write_shotcut_metadata);
  write_file(folder / "controls.js", write_shotcut_controls);
} catch (const std::exception& error) {
  std::cerr << "hazegen_frei0r_describe: " << error.what() << '\n';
  return 1;
}
