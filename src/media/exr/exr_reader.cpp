#include "media/exr/exr_reader.h"

#include <Iex.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>

#include <algorithm>
#include <cmath>

#include "media/exr/exr_layers.h"

namespace hazegen {
namespace {

/// Takes XYZ under one white to XYZ under another, by Bradford's method. As in OpenEXR, a colour is
/// a row on the left of a matrix.
Imath::M44f white_adaptation(const Imf::Chromaticities& from, const Imf::Chromaticities& to) {
  const Imath::M44f to_cones(0.8951F, -0.7502F, 0.0389F, 0, 0.2664F, 1.7135F, -0.0685F, 0, -0.1614F,
                             0.0367F, 1.0296F, 0, 0, 0, 0, 1);
  const auto white_of = [&](const Imf::Chromaticities& space) {
    return Imath::V3f(1) * Imf::RGBtoXYZ(space, 1) * to_cones;
  };
  return to_cones * Imath::M44f().setScale(white_of(to) / white_of(from)) * to_cones.inverse();
}

std::optional<ColourMatrix> matrix_to_bt709(const Imf::Header& header) {
  const Imf::Chromaticities bt709;
  if (!Imf::hasChromaticities(header) || Imf::chromaticities(header) == bt709) return {};
  const Imf::Chromaticities& own = Imf::chromaticities(header);
  // The "white" of a file that holds CIE XYZ only scales its axes.
  const bool is_xyz = own.red == Imath::V2f(1, 0) && own.blue == Imath::V2f(0, 0);
  const Imath::M44f whole = Imf::RGBtoXYZ(own, 1) *
                            (is_xyz ? Imath::M44f() : white_adaptation(own, bt709)) *
                            Imf::XYZtoRGB(bt709, 1);
  ColourMatrix matrix{};
  for (int row = 0; row < 3; ++row) matrix[row] = {whole[0][row], whole[1][row], whole[2][row]};
  return matrix;
}

Fraction pixel_aspect_of(const Imf::Header& header) {
  constexpr double kMostAspect = 1000;
  const Imf::Rational aspect(
      std::clamp<double>(header.pixelAspectRatio(), 1 / kMostAspect, kMostAspect));
  constexpr unsigned kFinest = 10000;
  if (aspect.d <= kFinest) return {aspect.n, static_cast<int>(aspect.d)};
  return {static_cast<int>(std::lround(static_cast<double>(aspect) * kFinest)), kFinest};
}

/// Only OpenEXR's RGBA interface rebuilds colours from luminance and chroma.
void read_luminance_and_chroma(const ExrOrigin& origin, const ExrWindow& window) {
  if (origin.part != 0) {
    throw Error(origin.failure + ": luminance and chroma can be read only from its first part");
  }
  const std::string& red = origin.channels.front();
  ExrStream stream(origin.bytes);
  Imf::RgbaInputFile file(stream, red.substr(0, std::max<size_t>(red.size(), 2) - 2));
  const Picture& picture = window.picture;
  std::vector<Imf::Rgba> row(picture.size.width);
  file.setFrameBuffer(row.data() - window.box.min.x, 1, 0);
  for (int y = 0; y < picture.size.height; ++y) {
    file.readPixels(window.box.min.y + y);
    for (int x = 0; x < picture.size.width; ++x) {
      const float samples[] = {row[x].r, row[x].g, row[x].b, row[x].a};
      for (int i = 0; i < picture.format.planes(); ++i)
        picture.planes[i].row<float>(y)[x] = samples[i];
    }
  }
}

Picture read_display_window(Imf::MultiPartInputFile& file, const ExrOrigin& origin) {
  const Imf::Header& header = file.header(origin.part);
  check_picture_size(size_of(header.displayWindow()), origin.failure);
  check_picture_size(size_of(header.dataWindow()), origin.failure);
  PixelFormat format = origin.channels.size() < 3 ? kGreyFloat : kRgbFloat;
  format.alpha = format.premultiplied = origin.channels.size() % 2 == 0;

  const ExrWindow data{Picture::allocate(size_of(header.dataWindow()), format),
                       header.dataWindow()};
  if (origin.replaced.empty()) {
    Imf::FrameBuffer buffer;
    for (int i = 0; i < format.planes(); ++i) {
      // OpenEXR fills a channel that the file lacks with zeros.
      const std::string& name = origin.channels[i];
      buffer.insert(name.empty() ? "no channel " + std::to_string(i) : name,
                    data.slice(i, Imf::FLOAT));
    }
    read_exr_part(file, origin.part, buffer);
  } else {
    read_luminance_and_chroma(origin, data);
  }
  if (data.box == header.displayWindow()) return data.picture;
  const ExrWindow display = ExrWindow::blank(header.displayWindow(), format);
  data.paste_into(display);
  return display.picture;
}

}  // namespace

TaggedPicture decode_exr(std::string bytes, const ExrChoice& choice, const std::string& failure) {
  const auto origin = std::make_shared<ExrOrigin>(ExrOrigin{std::move(bytes), failure});
  try {
    ExrStream stream(origin->bytes);
    Imf::MultiPartInputFile file(stream);
    choose_exr_channels(file, choice, *origin);
    const Imf::Header& header = file.header(origin->part);
    return {read_display_window(file, *origin),
            {.is_light = true, .to_bt709 = matrix_to_bt709(header)},
            pixel_aspect_of(header),
            origin};
  } catch (const Iex::BaseExc& error) {
    // OpenEXR first says what it was doing with the stream, whose name it puts in quotes.
    std::string_view cause = error.what();
    if (const size_t end = cause.rfind("\". "); end != std::string_view::npos)
      cause.remove_prefix(end + 3);
    throw Error(failure + ": the EXR file is damaged or truncated (OpenEXR: " + std::string(cause) +
                ")");
  } catch (const std::invalid_argument&) {
    throw Error(failure + ": its chromaticities describe no colours");
  }
}

}  // namespace hazegen
