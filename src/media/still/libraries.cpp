#include "media/still/libraries.h"

#include <dlfcn.h>

#include <memory>
#include <new>

#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

[[noreturn]] void throw_load_error() {
  throw Error(std::string("a library that reads pictures is missing: ") + dlerror());
}

}  // namespace

LoadedLibrary::LoadedLibrary(const char* name) : handle_(dlopen(name, RTLD_LAZY)) {
  if (!handle_) throw_load_error();
}

void* LoadedLibrary::find(const char* function) const {
  void* const address = dlsym(handle_, function);
  if (!address) throw_load_error();
  return address;
}

Vips::Vips() : LoadedLibrary("libvips.so.42") {
  // Its warnings are about what viewers pass over. What matters comes back as an error.
  g_log_set_handler(
      "VIPS", G_LOG_LEVEL_WARNING, [](const char*, GLogLevelFlags, const char*, void*) {}, nullptr);
  check(vips_init("hazegen"), "cannot start the library that reads pictures");
  // No picture is read twice, and a cached one would outlive the bytes that it reads.
  vips_cache_set_max(0);
}

const Vips& Vips::get() {
  static const Vips library;
  return library;
}

void Vips::check(int status, const std::string& failure) const {
  if (status == 0) return;
  const std::unique_ptr<char, decltype(g_free)> text(vips_error_buffer_copy(), g_free);
  // Earlier lines may be left from a picture that was read well.
  const std::string cause(split(trim(text.get()), '\n').back());
  if (cause.find("out of memory") != std::string::npos) throw std::bad_alloc();
  throw Error(failure + (cause.empty() ? "" : " (libvips: " + cause + ")"));
}

const Heif& Heif::get() {
  static const Heif library;
  return library;
}

}  // namespace hazegen
