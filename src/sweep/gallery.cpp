#include "sweep/gallery.h"

#include <fstream>

namespace hazegen {
namespace {

constexpr std::string_view kGalleryPage =
#include "gallery_page.inc"
    ;

}  // namespace

std::string gallery_page(std::string_view data) {
  constexpr std::string_view kPlace = "JOBS_GO_HERE";
  const size_t place = kGalleryPage.find(kPlace);
  std::string page(kGalleryPage.substr(0, place));
  // Without "<", no name can end the script element that holds the data.
  for (const char letter : data) page += letter == '<' ? "\\u003c" : std::string_view(&letter, 1);
  return page.append(kGalleryPage.substr(place + kPlace.size()));
}

bool is_gallery(const std::filesystem::path& file) {
  std::string start(256, '\0');
  std::ifstream(file).read(start.data(), std::ssize(start));
  return start.find(R"(<meta name="generator" content="hazegen">)") != std::string::npos;
}

}  // namespace hazegen
