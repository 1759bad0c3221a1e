#include "sweep/manifest.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "files/digest.h"
#include "files/text_file.h"
#include "hazegen/text.h"
#include "sweep/gallery.h"
#include "sweep/manifest_text.h"

namespace hazegen {
namespace {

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

/// A shared lock on a file, if it exists.
class ReadLock {
 public:
  explicit ReadLock(const std::string& path) : file_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (file_.get() >= 0) lock_.emplace(file_.get(), LOCK_SH, path);
  }

 private:
  Descriptor file_;
  std::optional<FileLock> lock_;
};

/// Names that are not UTF-8 can differ in their URLs alone. Those get no quotes, and so equal no
/// other key.
std::string key_of(const Json& entry) {
  const Json url = entry.value("file_url", Json());
  return url.is_string() ? url.get<std::string>() : json_text(entry["file"]);
}

/// Differs for each publication. The file is opened, since only that makes NFS ask the server.
std::string identity_of(const std::filesystem::path& file) {
  const Descriptor opened(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (fstat(opened.get(), &status) != 0) return {};
  return std::to_string(status.st_ino) + ' ' + std::to_string(status.st_size) + ' ' +
         std::to_string(status.st_mtim.tv_sec) + ' ' + std::to_string(status.st_mtim.tv_nsec);
}

}  // namespace

Manifest::Manifest(std::filesystem::path folder) : folder_(std::move(folder)) {
  // Looked at before the lock, since a shard makes the journal before it writes either.
  const bool has_manifest = std::filesystem::exists(folder_ / kManifestName);
  const bool has_gallery = std::filesystem::exists(gallery());
  const ReadLock lock(folder_ / kJournalName);
  if (has_manifest && !read_manifest()) foreign_files_.push_back(folder_ / kManifestName);
  if (has_gallery && !is_gallery(gallery())) foreign_files_.push_back(gallery());
  read_journal();
}

std::string Manifest::gallery() const { return folder_ / kGalleryName; }

void Manifest::add_entry(const Json& entry, Entries& entries) {
  if (!entry.contains("file") || !entry.value("index", Json()).is_number_integer()) return;
  entries[key_of(entry)] = {entry["index"], json_text(shared_.pack(entry))};
}

bool Manifest::read_manifest() {
  manifest_read_ = identity_of(folder_ / kManifestName);
  journal_bytes_read_ = 0;
  Entries found;
  const auto take_each_job = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    const bool is_job = depth == 2 && event == Json::parse_event_t::object_end;
    if (is_job) add_entry(parsed, found);
    return !is_job;
  };
  const Json head = Json::parse(std::ifstream(folder_ / kManifestName), take_each_job, false);
  if (!head.is_object() || head.value("generator", Json()) != "hazegen") return false;
  if (head.value("format", Json()) != kManifestFormat) {
    throw UsageError(quote((folder_ / kManifestName).string()) +
                     " is in a format that needs a newer hazegen");
  }
  entries_ = std::move(found);
  const ManifestHead implied(head, shared_);
  const auto restore_each = [&](auto restore) {
    for (auto& [key, entry] : entries_) {
      Json whole = Json::parse(entry.text);
      (implied.*restore)(whole);
      entry.text = json_text(whole);
    }
  };
  if (implied.has_shared_keyframes()) restore_each(&ManifestHead::restore_keyframes);
  if (implied.is_of_other_version()) {
    read_journal();  // That version wrote it too.
    restore_each(&ManifestHead::restore_version);
  }
  return true;
}

void Manifest::read_journal() {
  std::ifstream lines(folder_ / kJournalName);
  lines.seekg(journal_bytes_read_);
  // A line that a full disk cut short does not parse, and counts for nothing.
  for (std::string line; std::getline(lines, line);) {
    journal_bytes_read_ += std::ssize(line) + (lines.eof() ? 0 : 1);
    if (!line.empty()) add_entry(Json::parse(line, nullptr, false), entries_);
  }
}

void Manifest::catch_up() {
  if (identity_of(folder_ / kManifestName) != manifest_read_) read_manifest();
  read_journal();
}

void Manifest::refresh() {
  const std::lock_guard threads(mutex_);
  const ReadLock sweeps(folder_ / kJournalName);
  catch_up();
}

Json Manifest::entry_for(const std::string& file) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(url_unless_utf8(file).value_or(json_text(file)));
  return found == entries_.end() ? Json() : shared_.unpack(Json::parse(found->second.text));
}

std::uint64_t Manifest::digest_of_entry(const std::string& key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() ? 0 : digest_of(found->second.text);
}

void Manifest::propose(const Json& entry) {
  const std::string key = key_of(entry);
  const std::lock_guard lock(mutex_);
  Proposal proposal{{entry["index"], json_text(shared_.pack(entry))}, digest_of_entry(key)};
  if (digest_of(proposal.entry.text) != proposal.replaces) proposals_[key] = std::move(proposal);
}

int Manifest::journal() {
  if (!journal_) {
    const std::filesystem::path name = folder_ / kJournalName;
    make_folders(folder_, cannot_write(folder_));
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
  const FileLock sweeps(journal(), LOCK_EX, folder_ / kJournalName);
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t written = write(journal(), rest.data(), rest.size());
    if (written < 0) throw_errno(cannot_write(folder_ / kJournalName));
    rest.remove_prefix(written);
  }
}

void Manifest::publish(const std::stop_token& stop) {
  const std::lock_guard threads(mutex_);
  const FileLock sweeps(journal(), LOCK_EX, folder_ / kJournalName);
  const Clock::time_point began = Clock::now();
  catch_up();
  for (auto& [key, proposal] : std::exchange(proposals_, {})) {
    if (digest_of_entry(key) == proposal.replaces) entries_[key] = std::move(proposal.entry);
  }

  std::vector<const Entry*> in_order;
  for (const auto& [key, entry] : entries_) in_order.push_back(&entry);
  std::ranges::stable_sort(in_order, {}, &Entry::index);
  PackedEntries jobs;
  for (const Entry* entry : in_order) jobs.push_back(&entry->text);

  write_text_file(folder_ / kManifestName, manifest_text(jobs, shared_), true, stop);
  if (ftruncate(journal(), 0) != 0) throw_errno(cannot_write(folder_ / kJournalName));
  manifest_read_ = identity_of(folder_ / kManifestName);
  journal_bytes_read_ = 0;
  write_text_file(gallery(), gallery_page(gallery_data(jobs, shared_)), true, stop);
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

}  // namespace hazegen
