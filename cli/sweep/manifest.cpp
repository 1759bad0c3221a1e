#include "cli/sweep/manifest.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "api/text_file.h"
#include "cli/commands.h"
#include "cli/sweep/gallery.h"
#include "hazegen/hazegen.h"

namespace hazegen::cli {
namespace {

constexpr int kManifestFormat = 1;
constexpr const char* kManifestName = "manifest.json";
constexpr const char* kGalleryName = "index.html";
constexpr const char* kJournalName = ".manifest.journal";

class FileLock {
 public:
  FileLock(int descriptor, int kind, const std::string& name) : descriptor_(descriptor) {
    if (flock(descriptor, kind) != 0) throw_errno("cannot lock " + quote(name));
  }
  ~FileLock() { flock(descriptor_, LOCK_UN); }
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  int descriptor_;
};

std::string manifest_text(const std::string& jobs) {
  Json defaults;
  for (const ParamSpec& param : param_table()) {
    defaults[std::string(param.name)] = typed_value(param, input_default(param));
  }
  return "{\n\"generator\": \"hazegen\",\n\"format\": " + std::to_string(kManifestFormat) +
         ",\n\"version\": " + json_text(version()) + ",\n\"defaults\": " + json_text(defaults) +
         ",\n\"jobs\": " + jobs + "\n}\n";
}

}  // namespace

Manifest::Manifest(std::filesystem::path folder) : folder_(std::move(folder)) {
  // Looked at before the lock, since a shard makes the journal before it writes either.
  const bool has_manifest = std::filesystem::exists(folder_ / kManifestName);
  const bool has_gallery = std::filesystem::exists(folder_ / kGalleryName);
  const Descriptor journal(open((folder_ / kJournalName).c_str(), O_RDONLY | O_CLOEXEC));
  std::optional<FileLock> lock;
  if (journal.get() >= 0) lock.emplace(journal.get(), LOCK_SH, folder_ / kJournalName);

  if (has_manifest && !read_manifest(earlier_)) foreign_files_.push_back(folder_ / kManifestName);
  if (has_gallery && !is_gallery(folder_ / kGalleryName)) {
    foreign_files_.push_back(folder_ / kGalleryName);
  }
  read_journal(earlier_);
}

void Manifest::add_entry(const Json& entry, Entries& entries) {
  if (!entry.contains("file") || !entry.value("index", Json()).is_number_integer()) return;
  entries[json_text(entry["file"])] = {entry["index"], json_text(entry)};
}

bool Manifest::read_manifest(Entries& entries) const {
  Entries found;
  const auto take_each_job = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    const bool is_job = depth == 2 && event == Json::parse_event_t::object_end;
    if (is_job) add_entry(parsed, found);
    return !is_job;
  };
  const Json rest = Json::parse(std::ifstream(folder_ / kManifestName), take_each_job, false);
  if (!rest.is_object() || rest.value("generator", Json()) != "hazegen") return false;
  if (rest.value("format", Json()) != kManifestFormat) {
    throw UsageError(quote((folder_ / kManifestName).string()) +
                     " is in a format that needs a newer hazegen");
  }
  entries = std::move(found);
  return true;
}

void Manifest::read_journal(Entries& entries) const {
  std::ifstream lines(folder_ / kJournalName);
  // A line that a full disk cut short does not parse, and counts for nothing.
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty()) add_entry(Json::parse(line, nullptr, false), entries);
  }
}

Json Manifest::earlier_entry(const std::string& file) const {
  const auto found = earlier_.find(json_text(file));
  return found == earlier_.end() ? Json() : Json::parse(found->second.text);
}

int Manifest::journal() {
  if (!journal_) {
    const std::filesystem::path name = folder_ / kJournalName;
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (error) throw Error(cannot_write(folder_) + ": " + error.message());
    const int flags = O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC;
    Descriptor opened(open(name.c_str(), flags, 0666));
    if (opened.get() < 0) throw_errno(cannot_write(name));
    journal_.emplace(std::move(opened));
  }
  return journal_->get();
}

void Manifest::record(const Json& entry) {
  const std::string line = '\n' + json_text(entry);
  const std::lock_guard threads(mutex_);
  const FileLock shards(journal(), LOCK_EX, folder_ / kJournalName);
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t written = write(journal(), rest.data(), rest.size());
    if (written < 0) throw_errno(cannot_write(folder_ / kJournalName));
    rest.remove_prefix(written);
  }
}

void Manifest::publish(const std::stop_token& stop) {
  const std::lock_guard threads(mutex_);
  const FileLock shards(journal(), LOCK_EX, folder_ / kJournalName);
  const Clock::time_point began = Clock::now();
  Entries entries;
  read_manifest(entries);
  read_journal(entries);

  std::vector<const Entry*> in_order;
  for (const auto& [file, entry] : entries) in_order.push_back(&entry);
  std::ranges::stable_sort(in_order, {}, &Entry::index);
  std::string jobs = "[";
  for (const Entry* entry : in_order) jobs += (jobs.size() == 1 ? "\n" : ",\n") + entry->text;
  jobs += "\n]";

  write_text_file(folder_ / kManifestName, manifest_text(jobs), true, stop);
  if (ftruncate(journal(), 0) != 0) throw_errno(cannot_write(folder_ / kJournalName));
  write_text_file(folder_ / kGalleryName, gallery_page(jobs), true, stop);
  published_ = Clock::now();
  time_to_publish_ = published_ - began;
}

void Manifest::publish_if_due(const std::stop_token& stop) {
  {
    const std::lock_guard lock(mutex_);
    if (Clock::now() < published_ + std::chrono::seconds(2) + 100 * time_to_publish_) return;
    published_ = Clock::now();
  }
  publish(stop);
}

void Manifest::publish_if_quick() {
  std::unique_lock lock(mutex_);
  if (time_to_publish_ > std::chrono::milliseconds(100)) return;
  lock.unlock();
  publish();
}

}  // namespace hazegen::cli
