#include "files/file_pattern.h"

#include <fnmatch.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>
#include <set>

#include "files/file.h"
#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

/// The length of the %d, %4d or %04d that `text` starts with, or 0. The %20d of an escaped space
/// before a word is none of them.
size_t number_field_length(std::string_view text) {
  if (!text.starts_with('%')) return 0;
  const size_t end = text.find_first_not_of(kDecimalDigits, 1);
  if (end == std::string_view::npos || text[end] != 'd') return 0;
  return end <= (text[1] == '0' ? 4U : 2U) ? end + 1 : 0;
}

/// Where the hashes that stand for a number begin, if any do.
size_t find_hashes(std::string_view name) {
  if (const size_t run = name.find("###"); run != std::string_view::npos) return run;
  for (size_t pair = 0; (pair = name.find("##", pair)) != std::string_view::npos; pair += 2) {
    if (name.find_first_of("._-", pair) == pair + 2) return pair;
  }
  const size_t lone = name.rfind("#.");
  const bool stands_apart =
      lone == 0 || (lone != std::string_view::npos && name.find_first_of("._-", lone - 1) < lone);
  return stands_apart ? lone : std::string_view::npos;
}

[[noreturn]] void throw_two_numbers(const std::string& path) {
  throw UsageError(quote(path) + " has more than one frame number in its name");
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

/// Empty if there is no such folder.
std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder + ".", no_folder)) {
    names.push_back(entry.path().filename());
  }
  return names;
}

/// Tells frames from what else is kept with them, such as audio, notes and Thumbs.db.
bool has_picture_extension(const std::string& name) {
  static const std::set<std::string> extensions{
      "avif", "bmp",  "dds", "dng",  "dpx", "exr", "gif", "hdr", "heic", "heif", "hif",
      "j2k",  "jfif", "jp2", "jpeg", "jpg", "jxl", "pam", "pbm", "pcx",  "pfm",  "pgm",
      "png",  "pnm",  "ppm", "psd",  "qoi", "sgi", "tga", "tif", "tiff", "webp"};
  return extensions.contains(extension_of(name));
}

}  // namespace

std::optional<FilePattern> FilePattern::parse(const std::string& path) {
  FilePattern pattern;
  pattern.folder_ = folder_of(path);
  const std::string_view name = std::string_view(path).substr(pattern.folder_.size());
  bool numbered = false;
  for (std::string_view rest = name; !rest.empty();) {
    if (const size_t length = number_field_length(rest); length > 0) {
      if (numbered) throw_two_numbers(path);
      numbered = true;
      std::from_chars(rest.data() + 1, rest.data() + length, pattern.digits_);
      rest.remove_prefix(length);
    } else {
      (numbered ? pattern.suffix_ : pattern.prefix_) += rest.front();
      rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
    }
  }
  if (numbered) return pattern;

  const size_t begin = find_hashes(name);
  if (begin == std::string_view::npos) return {};
  const size_t end = std::min(name.find_first_not_of('#', begin), name.size());
  pattern.prefix_ = name.substr(0, begin);
  pattern.digits_ = end - begin;
  pattern.suffix_ = name.substr(end);
  if (find_hashes(pattern.suffix_) != std::string_view::npos) throw_two_numbers(path);
  return pattern;
}

std::optional<FilePattern> FilePattern::parse_input(const std::string& path) {
  if (path == kStandardStream) return {};
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path, ignored);
  if (std::filesystem::is_directory(status)) {
    auto pattern = of_pictures(path.ends_with('/') ? path : path + '/', "*", cannot_read(path));
    if (!pattern) throw Error(cannot_read(path) + ": it is a folder with no pictures in it");
    return pattern;
  }
  if (std::filesystem::exists(status)) return {};
  if (auto pattern = parse(path)) {
    pattern->check_padding(cannot_read(path));
    return pattern;
  }
  // Brackets alone make no wildcard: a missing "shot[1].png" must not read shot1.png.
  const std::string folder = folder_of(path);
  if (path.find_first_of("*?", folder.size()) == std::string::npos) return {};
  return of_pictures(folder, path.substr(folder.size()), cannot_read(path));
}

// Tries each run of digits in the shortest name, which also shows the padding.
FilePattern FilePattern::common_to(std::span<const std::string> names, const std::string& failure) {
  const std::string& model = *std::ranges::min_element(names, {}, &std::string::size);
  auto misfit = names.end();
  for (size_t last = model.find_last_of(kDecimalDigits, model.rfind('.'));
       last != std::string::npos;) {
    FilePattern pattern;
    pattern.prefix_ = model.substr(0, model.find_last_not_of(kDecimalDigits, last) + 1);
    pattern.digits_ = last + 1 - pattern.prefix_.size();
    pattern.suffix_ = model.substr(last + 1);
    const auto found = std::ranges::find_if(
        names, [&](const std::string& name) { return !pattern.number_of(name); });
    if (found == names.end()) return pattern;
    if (misfit == names.end() || found > misfit) misfit = found;
    last = pattern.prefix_.find_last_of(kDecimalDigits);
  }
  if (misfit == names.end() || *misfit == model) {
    throw Error(failure + ": " + quote(model) + " has no frame number, so it is in no sequence");
  }
  throw Error(failure + ": " + quote(model) + " and " + quote(*misfit) +
              " are not of one numbered sequence; name one, as in 'frame.####.png'");
}

std::optional<FilePattern> FilePattern::of_pictures(const std::string& folder,
                                                    const std::string& wildcard,
                                                    const std::string& failure) {
  const std::vector<std::string> all = names_in(folder);
  const auto matches = [&](const std::string& name) {
    return fnmatch(wildcard.c_str(), name.c_str(), FNM_PERIOD) == 0 && has_picture_extension(name);
  };
  std::vector<std::string> names;
  std::ranges::copy_if(all, std::back_inserter(names), matches);
  if (names.empty()) return {};
  std::ranges::sort(names);

  FilePattern pattern = common_to(names, failure);
  pattern.folder_ = folder;
  std::set<std::int64_t> numbers;
  for (const std::string& name : names) numbers.insert(pattern.number_of(name).value_or(0));
  pattern.first_ = *numbers.begin();
  pattern.last_ = *numbers.rbegin();
  for (const std::string& name : all) {
    const std::int64_t number = pattern.number_of(name).value_or(-1);
    if (number > pattern.first_ && number < pattern.last_ && !numbers.contains(number)) {
      throw Error(failure + ": it skips " + quote(name) + ", and a sequence can have no gaps");
    }
  }
  return pattern;
}

// With 0997 to 1001, %d would quietly give the last two frames. Files that repeat the pattern's own
// numbers are a second sequence, and no sign of a mistake.
void FilePattern::check_padding(const std::string& failure) const {
  std::set<std::int64_t> named;
  std::map<std::int64_t, std::string> missed;
  for (const std::string& name : names_in(folder_)) {
    if (const auto number = number_of(name)) {
      named.insert(*number);
    } else if (const auto other = number_with_any_padding(name)) {
      missed.emplace(*other, name);
    }
  }
  const auto is_repeat = [&](const auto& file) { return named.contains(file.first); };
  if (missed.empty() || std::ranges::any_of(missed, is_repeat)) return;

  const auto& [number, name] = *missed.begin();
  const size_t digits = name.size() - prefix_.size() - suffix_.size();
  const std::string count = std::to_string(digits);
  throw Error(failure + ": its padding misses " + quote(name) + ", whose number " +
              (digits > std::to_string(number).size()
                   ? "is padded to " + count + " digits, as by %0" + count + "d"
                   : "is not padded, as by %d"));
}

std::string FilePattern::name_of(std::int64_t number) const {
  const std::string digits = std::to_string(number);
  return prefix_ + std::string(digits_ - std::min(digits_, digits.size()), '0') + digits + suffix_;
}

std::optional<std::int64_t> FilePattern::number_with_any_padding(std::string_view name) const {
  if (name.size() <= prefix_.size() + suffix_.size()) return {};
  if (!name.starts_with(prefix_) || !name.ends_with(suffix_)) return {};
  const char* const end = name.data() + name.size() - suffix_.size();
  std::int64_t number = -1;
  const bool is_whole = std::from_chars(name.data() + prefix_.size(), end, number).ptr == end;
  return is_whole && number >= 0 ? std::optional(number) : std::nullopt;
}

std::optional<std::int64_t> FilePattern::number_of(std::string_view name) const {
  const std::optional<std::int64_t> number = number_with_any_padding(name);
  return number && name_of(*number) == name ? number : std::nullopt;
}

std::vector<std::int64_t> FilePattern::existing_numbers() const {
  std::vector<std::int64_t> numbers;
  for (const std::string& name : names_in(folder_)) {
    const std::int64_t number = number_of(name).value_or(-1);
    if (number >= first_ && number <= last_) numbers.push_back(number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

bool FilePattern::may_exist() const {
  int entries_left = 200;
  std::error_code no_folder;
  return std::ranges::any_of(
      std::filesystem::directory_iterator(folder_ + ".", no_folder),
      [&](const auto& entry) { return --entries_left < 0 || number_in(entry.path().native()); });
}

std::vector<std::string> expand_input(const std::string& path) {
  const auto pattern = FilePattern::parse_input(path);
  if (!pattern) return {path};
  std::vector<std::string> paths;
  for (const std::int64_t number : pattern->existing_numbers()) {
    paths.push_back(pattern->path_of(number));
  }
  return paths;
}

std::string extension_of(const std::string& path) {
  const size_t dot = path.find_last_of("./");
  return dot != std::string::npos && path[dot] == '.' ? to_lower(path.substr(dot + 1)) : "";
}

}  // namespace hazegen
