#include "media/exr/exr_writer.h"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfDeepScanLineInputPart.h>
#include <ImfDeepScanLineOutputPart.h>
#include <ImfDeepTiledInputPart.h>
#include <ImfDeepTiledOutputPart.h>
#include <ImfInputPart.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfTiledInputPart.h>
#include <ImfTiledOutputPart.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "media/exr/exr_file.h"
#include "media/exr/exr_zip.h"

namespace hazegen {
namespace {

constexpr PixelFormat kGreyHalf{.model = ColourModel::kGrey, .depth = 16};

/// The part that holds the picture: its header, and the samples of its channels by name.
struct ExrPart {
  Imf::Header header;
  std::map<std::string, ExrWindow> samples;
};

std::vector<std::string> usual_channels(const PixelFormat& format) {
  std::vector<std::string> names{"R", "G", "B"};
  if (format.model == ColourModel::kGrey) names = {"Y"};
  if (format.alpha) names.emplace_back("A");
  return names;
}

ExrWindow as_halves(const ExrWindow& floats) {
  const Picture halves = Picture::allocate(floats.picture.size, kGreyHalf);
  for (int y = 0; y < halves.size.height; ++y) {
    const std::span row(floats.picture.planes[0].row<float>(y), halves.size.width);
    std::ranges::transform(row, halves.planes[0].row<Imath::half>(y), [](float value) {
      static constexpr auto kLargest = static_cast<float>(HALF_MAX);
      return Imath::half(std::isinf(value) ? value : std::clamp(value, -kLargest, kLargest));
    });
  }
  return {halves, floats.box};
}

/// The data window, grown to hold whatever the haze has moved out of it.
Imath::Box2i grown_data_window(const Picture& picture, const Imf::Header& header) {
  Imath::Box2i window = header.dataWindow();
  const Imath::Box2i& display = header.displayWindow();
  if (window.intersects(display.min) && window.intersects(display.max)) return window;
  for (int i = 0; i < picture.format.planes(); ++i) {
    for (int y = 0; y < picture.size.height; ++y) {
      const float* const row = picture.planes[i].row<float>(y);
      for (int x = 0; x < picture.size.width; ++x) {
        if (row[x] != 0) window.extendBy(display.min + Imath::V2i(x, y));
      }
    }
  }
  return window;
}

bool is_in_picture(const ExrOrigin& origin, const std::string& channel) {
  return std::ranges::count(origin.channels, channel) +
             std::ranges::count(origin.replaced, channel) >
         0;
}

/// Reads what the picture does not replace: the other channels, and any overscan of its own.
void read_the_rest(Imf::MultiPartInputFile& file, const ExrOrigin& origin, ExrPart& part) {
  const Imath::Box2i& data = part.header.dataWindow();
  const Imath::Box2i& display = part.header.displayWindow();
  const bool has_overscan = !display.intersects(data.min) || !display.intersects(data.max);
  Imf::FrameBuffer buffer;
  const Imf::ChannelList& channels = part.header.channels();
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    const bool is_own = is_in_picture(origin, channel.name());
    if (is_own && !has_overscan) continue;
    const Imf::PixelType type = is_own ? Imf::FLOAT : channel.channel().type;
    const ExrWindow& window = part.samples[channel.name()] =
        ExrWindow::blank(data, type == Imf::HALF ? kGreyHalf : kGreyFloat);
    buffer.insert(channel.name(), window.slice(0, type));
  }
  if (!part.samples.empty()) read_exr_part(file, origin.part, buffer);
}

/// Scan lines of the origin's header, with the channels that the picture has.
Imf::Header header_like(const Imf::Header& stored, const ExrOrigin& origin, bool keeps_others) {
  // Copied one by one, since Header::erase leaks its attribute in OpenEXR 3.1.
  Imf::Header header;
  for (auto attribute = stored.begin(); attribute != stored.end(); ++attribute) {
    const std::string_view name = attribute.name();
    const bool is_outdated = name == "tiles" || name == "chunkCount" || name == "preview";
    if (!is_outdated) header.insert(attribute.name(), attribute.attribute());
  }
  if (header.lineOrder() == Imf::RANDOM_Y) header.lineOrder() = Imf::INCREASING_Y;
  if (header.compression() > Imf::PIZ_COMPRESSION) header.compression() = Imf::ZIP_COMPRESSION;
  header.channels() = {};
  for (auto channel = stored.channels().begin(); channel != stored.channels().end(); ++channel) {
    const bool is_kept =
        is_in_picture(origin, channel.name()) ? origin.replaced.empty() : keeps_others;
    if (is_kept) header.channels().insert(channel.name(), channel.channel());
  }
  for (const std::string& name : origin.channels) {
    if (!origin.replaced.empty()) header.channels().insert(name, Imf::Channel(Imf::HALF));
  }
  return header;
}

void add_picture(const Picture& picture, const std::vector<std::string>& names, bool uses_halves,
                 ExrPart& part) {
  const Imath::Box2i& data = part.header.dataWindow();
  for (size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) continue;
    const Imf::Channel* const stored = part.header.channels().findChannel(names[i]);
    const bool is_half = uses_halves || (stored != nullptr && stored->type == Imf::HALF);
    part.header.channels().insert(names[i], Imf::Channel(is_half ? Imf::HALF : Imf::FLOAT));
    if (std::cmp_greater_equal(i, picture.format.planes())) continue;  // OpenEXR writes zeros.

    const ExrWindow plane{plane_as_grey(picture, static_cast<int>(i)), part.header.displayWindow()};
    ExrWindow& window = part.samples[names[i]];
    if (data == plane.box) {
      window = plane;
    } else {
      if (!window.picture.storage) window = ExrWindow::blank(data, kGreyFloat);
      plane.paste_into(window);
    }
    if (is_half) window = as_halves(window);
  }
}

template <class Input, class Output>
void copy_part_as(Imf::MultiPartInputFile& from, Imf::MultiPartOutputFile& to, int part) {
  Input input(from, part);
  Output(to, part).copyPixels(input);
}

/// Copies the compressed data as it is.
void copy_part(Imf::MultiPartInputFile& from, Imf::MultiPartOutputFile& to, int part) {
  const std::string& type = from.header(part).type();
  auto copy = copy_part_as<Imf::InputPart, Imf::OutputPart>;
  if (type == Imf::TILEDIMAGE) copy = copy_part_as<Imf::TiledInputPart, Imf::TiledOutputPart>;
  if (type == Imf::DEEPTILE) copy = copy_part_as<Imf::DeepTiledInputPart, Imf::DeepTiledOutputPart>;
  if (type == Imf::DEEPSCANLINE) {
    copy = copy_part_as<Imf::DeepScanLineInputPart, Imf::DeepScanLineOutputPart>;
  }
  copy(from, to, part);
}

/// With `others`, the part takes the place of their part number `place`.
std::string assemble_exr(ExrPart& part, const ExrOptions& options,
                         Imf::MultiPartInputFile* others = nullptr, int place = 0) {
  part.header.setType(Imf::SCANLINEIMAGE);
  part.header.zipCompressionLevel() = 1;
  if (!options.keeps_stated_rate || !Imf::hasFramesPerSecond(part.header)) {
    Imf::addFramesPerSecond(part.header, {options.rate.numerator, options.rate.denominator});
  }
  const int count = others ? others->parts() : 1;
  if (count == 1 && is_plain_zip(part.header)) return zipped_exr(part.header, part.samples);

  Imf::FrameBuffer buffer;
  for (const auto& [name, window] : part.samples) {
    buffer.insert(name, window.slice(0, part.header.channels()[name].type));
  }
  std::vector<Imf::Header> headers(count, part.header);
  for (int i = 0; others != nullptr && i < count; ++i) {
    if (i != place) headers[i] = others->header(i);
  }
  Imf::StdOSStream stream;
  {
    Imf::MultiPartOutputFile file(stream, headers.data(), count);
    for (int i = 0; others != nullptr && i < count; ++i) {
      if (i != place) copy_part(*others, file, i);
    }
    Imf::OutputPart output(file, place);
    output.setFrameBuffer(buffer);
    output.writePixels(size_of(part.header.dataWindow()).height);
  }
  return stream.str();
}

void set_frame(Imf::Header& header, Size size, Fraction pixel_aspect) {
  header.dataWindow() = header.displayWindow() = {{0, 0}, {size.width - 1, size.height - 1}};
  header.pixelAspectRatio() = static_cast<float>(pixel_aspect.value());
}

size_t channel_count(const Imf::Header& header) {
  size_t count = 0;
  for (auto at = header.channels().begin(); at != header.channels().end(); ++at) ++count;
  return count;
}

std::string encode_like(const Picture& picture, const ExrOrigin& origin,
                        const ExrOptions& options) {
  ExrStream stream(origin.bytes);
  Imf::MultiPartInputFile file(stream);
  const Imf::Header& stored = file.header(origin.part);
  const bool is_same_frame =
      size_of(stored.displayWindow()) == picture.size && !options.is_reshaped;
  ExrPart part{header_like(stored, origin, is_same_frame)};
  if (is_same_frame) {
    part.header.dataWindow() = grown_data_window(picture, stored);
    check_picture_size(size_of(part.header.dataWindow()), options.failure);
    read_the_rest(file, origin, part);
  } else {
    set_frame(part.header, picture.size, options.pixel_aspect);
    if (file.parts() > 1 || channel_count(stored) > channel_count(part.header))
      options.on_layers_lost();
  }
  // A sequence's first frame decides the planes, and a later one may have had others.
  const bool has_same_planes = std::cmp_equal(origin.channels.size(), picture.format.planes());
  if (!has_same_planes && !options.is_reshaped) {
    throw Error(origin.failure + ": its channels are not those of the sequence's first file");
  }
  if (!has_same_planes) part.header.channels() = {};
  add_picture(picture, has_same_planes ? origin.channels : usual_channels(picture.format),
              options.uses_halves, part);
  return is_same_frame ? assemble_exr(part, options, &file, origin.part)
                       : assemble_exr(part, options);
}

}  // namespace

std::string encode_exr(const Picture& picture, const ExrOrigin* origin, const ExrOptions& options) {
  try {
    if (origin) return encode_like(picture, *origin, options);
    ExrPart part;
    set_frame(part.header, picture.size, options.pixel_aspect);
    add_picture(picture, usual_channels(picture.format), options.uses_halves, part);
    return assemble_exr(part, options);
  } catch (const Iex::BaseExc& error) {
    throw Error(
        (origin ? origin->failure + ": its other layers cannot be copied" : options.failure) +
        " (OpenEXR: " + error.what() + ")");
  }
}

}  // namespace hazegen
