// What the reader and the writer of EXR files share.
#pragma once

#include <ImfFrameBuffer.h>
#include <ImfMultiPartInputFile.h>
#include <ImfStdIO.h>

#include <string>
#include <vector>

#include "picture/picture_spec.h"

namespace hazegen {

struct ExrOrigin {
  std::string bytes;
  std::string failure;  ///< How an error about the file begins.
  int part = 0;
  /// The channel for each plane of the picture. Empty for one that the file lacks.
  std::vector<std::string> channels;
  /// Luminance and chroma, where the picture was made from those.
  std::vector<std::string> replaced;
};

/// Reads from memory that outlives it.
class ExrStream final : public Imf::IStream {
 public:
  explicit ExrStream(std::string_view bytes) : IStream("EXR"), bytes_(bytes) {}

  bool read(char* bytes, int count) override;
  std::uint64_t tellg() override { return position_; }
  void seekg(std::uint64_t position) override { position_ = position; }

 private:
  std::string_view bytes_;
  std::uint64_t position_ = 0;
};

/// Samples that cover a box of an EXR file's coordinates. 16-bit ones are halves.
struct ExrWindow {
  Picture picture;
  Imath::Box2i box;

  /// Full of zeros.
  static ExrWindow blank(const Imath::Box2i& box, const PixelFormat& format);

  Imf::Slice slice(int plane, Imf::PixelType type) const;
  /// Copies the samples that lie in both.
  void paste_into(const ExrWindow& other) const;
};

/// No side is over INT_MAX.
Size size_of(const Imath::Box2i& box);

/// Reads all the rows of a part.
void read_exr_part(Imf::MultiPartInputFile& file, int part, const Imf::FrameBuffer& buffer);

}  // namespace hazegen
