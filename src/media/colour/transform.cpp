#include "media/colour/transform.h"

#include <zimg.h>

#include <algorithm>
#include <map>
#include <memory>
#include <new>
#include <span>
#include <tuple>

#include "media/colour/resample.h"

namespace hazegen {
namespace {

constexpr double kReferenceWhiteNits = 203;  // ITU-R BT.2408.
constexpr size_t kZimgAlignment = 64;        // For AVX-512.

[[noreturn]] void throw_zimg_error() {
  std::array<char, 256> cause{};
  const zimg_error_code_e code = zimg_get_last_error(cause.data(), cause.size());
  zimg_clear_last_error();
  if (code == ZIMG_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  throw Error(std::string("cannot convert the picture's colours or size: ") + cause.data());
}

bool has_same_colour_space(const ColourTags& a, const ColourTags& b) {
  return a.transfer == b.transfer && a.primaries == b.primaries;
}

/// zimg takes only sizes that hold whole chroma samples.
Size whole_chroma_size(Size size, const PixelFormat& format) {
  return {round_up(size.width, 1 << format.chroma_shift_x),
          round_up(size.height, 1 << format.chroma_shift_y)};
}

/// The picture, or a copy of it with the size and the alignment that zimg needs.
Picture readable_by_zimg(const Picture& picture) {
  const Size size = whole_chroma_size(picture.size, picture.format);
  const bool is_aligned = std::ranges::all_of(
      std::span(picture.planes).first(picture.format.planes()), [](const Plane& plane) {
        return (reinterpret_cast<std::uintptr_t>(plane.data) | plane.stride) % kZimgAlignment == 0;
      });
  return is_aligned && size == picture.size ? picture : extended(picture, size);
}

Picture grey_as_rgb(Picture picture) {
  picture.format.model = ColourModel::kRgb;
  picture.planes = {picture.planes[0], picture.planes[0], picture.planes[0], picture.planes[1]};
  return picture;
}

/// `matrix` is that of YUV, or gives the weights that make grey.
zimg_image_format zimg_format_of(const Picture& picture, const ColourTags& tags, int matrix) {
  const PixelFormat& format = picture.format;
  zimg_image_format described;
  zimg_image_format_default(&described, ZIMG_API_VERSION);
  described.width = picture.size.width;
  described.height = picture.size.height;
  described.pixel_type = format.depth == 8 ? ZIMG_PIXEL_BYTE : ZIMG_PIXEL_WORD;
  if (format.is_float()) described.pixel_type = ZIMG_PIXEL_FLOAT;
  described.depth = format.depth;
  described.pixel_range = format.full_range ? ZIMG_RANGE_FULL : ZIMG_RANGE_LIMITED;
  described.subsample_w = format.chroma_shift_x;
  described.subsample_h = format.chroma_shift_y;
  described.color_family = format.model == ColourModel::kYuv ? ZIMG_COLOR_YUV : ZIMG_COLOR_GREY;
  described.matrix_coefficients = static_cast<zimg_matrix_coefficients_e>(matrix);
  if (format.model == ColourModel::kRgb) {
    described.color_family = ZIMG_COLOR_RGB;
    described.matrix_coefficients = ZIMG_MATRIX_RGB;
  }
  described.transfer_characteristics = static_cast<zimg_transfer_characteristics_e>(tags.transfer);
  described.color_primaries = static_cast<zimg_color_primaries_e>(tags.primaries);
  if (tags.siting == ChromaSiting::kCentre) described.chroma_location = ZIMG_CHROMA_CENTER;
  if (tags.siting == ChromaSiting::kTopLeft) described.chroma_location = ZIMG_CHROMA_TOP_LEFT;
  if (format.alpha) {
    described.alpha = format.premultiplied ? ZIMG_ALPHA_PREMULTIPLIED : ZIMG_ALPHA_STRAIGHT;
  }
  return described;
}

template <class Buffer>
Buffer zimg_buffer_of(const Picture& picture) {
  constexpr int kAlphaPlane = 3;
  Buffer buffer{ZIMG_API_VERSION};
  for (int i = 0; i < picture.format.planes(); ++i) {
    buffer.plane[i < picture.format.colour_planes() ? i : kAlphaPlane] = {
        picture.planes[i].data, picture.planes[i].stride, ZIMG_BUFFER_MAX};
  }
  return buffer;
}

zimg_graph_builder_params zimg_params_for(Smoothing smoothing, bool has_exact_curves) {
  zimg_graph_builder_params params;
  zimg_graph_builder_params_default(&params, ZIMG_API_VERSION);
  params.resample_filter = params.resample_filter_uv =
      smoothing == Smoothing::kSharp ? ZIMG_RESIZE_BICUBIC : ZIMG_RESIZE_BILINEAR;
  // Catmull-Rom, which leaves samples that do not move as they are.
  params.filter_param_a = params.filter_param_a_uv = 0;
  params.filter_param_b = params.filter_param_b_uv = 0.5;
  params.cpu_type = ZIMG_CPU_AUTO_64B;
  params.nominal_peak_luminance = kReferenceWhiteNits;
  params.allow_approximate_gamma = has_exact_curves ? 0 : 1;
  return params;
}

/// Every member that this file sets.
auto members_of(const zimg_image_format& format) {
  return std::tuple(format.width, format.height, format.pixel_type, format.depth,
                    format.pixel_range, format.subsample_w, format.subsample_h, format.color_family,
                    format.matrix_coefficients, format.transfer_characteristics,
                    format.color_primaries, format.chroma_location, format.alpha,
                    format.active_region.width, format.active_region.height);
}

/// Building a graph costs as much as running it on a hundred rows, so each thread keeps its latest.
/// The result lasts until the thread's next call.
const zimg_filter_graph* graph_for(const zimg_image_format& from, const zimg_image_format& to,
                                   const zimg_graph_builder_params& params) {
  constexpr size_t kMostGraphs = 16;
  using Graph = std::unique_ptr<zimg_filter_graph, decltype(&zimg_filter_graph_free)>;
  const auto key = std::tuple(members_of(from), members_of(to), params.resample_filter,
                              params.allow_approximate_gamma);
  thread_local std::map<std::decay_t<decltype(key)>, Graph> graphs;
  if (const auto found = graphs.find(key); found != graphs.end()) return found->second.get();
  if (graphs.size() == kMostGraphs) graphs.clear();
  Graph graph(zimg_filter_graph_build(&from, &to, &params), zimg_filter_graph_free);
  if (!graph) throw_zimg_error();
  return graphs.emplace(key, std::move(graph)).first->second.get();
}

void run_zimg(const Picture& from, const zimg_image_format& from_format, const Picture& to,
              const zimg_image_format& to_format, const zimg_graph_builder_params& params) {
  const zimg_filter_graph* const graph = graph_for(from_format, to_format, params);
  size_t bytes = 0;
  if (zimg_filter_graph_get_tmp_size(graph, &bytes) != 0) throw_zimg_error();
  struct alignas(kZimgAlignment) Block {
    std::byte bytes[kZimgAlignment];
  };
  const auto scratch = std::make_unique_for_overwrite<Block[]>(bytes / sizeof(Block) + 1);
  const auto source = zimg_buffer_of<zimg_image_buffer_const>(from);
  const auto target = zimg_buffer_of<zimg_image_buffer>(to);
  if (zimg_filter_graph_process(graph, &source, &target, scratch.get(), nullptr, nullptr, nullptr,
                                nullptr) != 0) {
    throw_zimg_error();
  }
}

bool is_already(const TaggedPicture& image, const PictureSpec& spec) {
  const PixelFormat& format = spec.format;
  return image.picture.size == spec.size && image.picture.format == format &&
         has_same_colour_space(image.tags, spec.tags) &&
         (format.model != ColourModel::kYuv || image.tags.matrix == spec.tags.matrix) &&
         (!format.is_subsampled() || image.tags.siting == spec.tags.siting);
}

Picture transform_once(const TaggedPicture& from, const PictureSpec& to, Smoothing smoothing) {
  if (is_already(from, to)) return from.picture;
  const Size size = from.picture.size;
  Picture source = readable_by_zimg(from.picture);
  if (source.format.model == ColourModel::kGrey && !has_same_colour_space(from.tags, to.tags)) {
    source = grey_as_rgb(source);
  }
  const Picture result = Picture::allocate(whole_chroma_size(to.size, to.format), to.format);

  // Grey takes the matrix of the other side, so that it is that side's luma.
  const bool is_from_yuv = source.format.model == ColourModel::kYuv;
  const bool is_to_yuv = to.format.model == ColourModel::kYuv;
  zimg_image_format from_format =
      zimg_format_of(source, from.tags, (is_from_yuv ? from.tags : to.tags).matrix);
  zimg_image_format to_format =
      zimg_format_of(result, to.tags, (is_from_yuv && !is_to_yuv ? from.tags : to.tags).matrix);
  from_format.active_region = {0, 0, 1.0 * size.width * result.size.width / to.size.width,
                               1.0 * size.height * result.size.height / to.size.height};
  // Unset, it is NaN, by which no graph could be looked up.
  to_format.active_region = {0, 0, 1.0 * result.size.width, 1.0 * result.size.height};

  if (source.format.has_straight_alpha() && to.format.has_straight_alpha()) {
    // zimg premultiplies straight alpha and divides again. Only scaling needs that.
    if (size == to.size) from_format.alpha = to_format.alpha = ZIMG_ALPHA_PREMULTIPLIED;
    // Dividing by a small alpha would magnify a sharp filter's overshoot.
    if (size != to.size) smoothing = Smoothing::kSoft;
  }
  // zimg's lookup tables are good to 11 bits, and apply HLG's system gamma to each channel.
  const bool has_exact_curves = to.tags.is_light || from.tags.transfer == ColourTags::kHlg;
  run_zimg(source, from_format, result, to_format, zimg_params_for(smoothing, has_exact_curves));
  return part_of(result, 0, 0, to.size);
}

}  // namespace

Picture transform(const TaggedPicture& from, const PictureSpec& to, Smoothing smoothing) {
  if (!from.picture.format.alpha || has_same_colour_space(from.tags, to.tags)) {
    return transform_once(from, to, smoothing);
  }
  // Curves apply to colours that are not weighted by their alpha, so they get a step of their own.
  PixelFormat straight = kRgbFloat;
  straight.alpha = true;
  const Picture scaled = transform_once(from, {to.size, straight, from.tags}, smoothing);
  const Picture recoloured =
      transform_once({scaled, from.tags}, {to.size, straight, to.tags}, smoothing);
  return transform_once({recoloured, to.tags}, to, smoothing);
}

}  // namespace hazegen
