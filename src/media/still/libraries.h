// libvips and the libraries beside it. They are loaded for the first still, since linking them
// would bring thirty more libraries into every run.
#pragma once

#include <libheif/heif.h>
#include <tiffio.h>
#include <vips/vips.h>

#include <memory>
#include <string>

namespace hazegen {

/// A shared library that stays loaded. Throws Error if it, or a function, is missing.
class LoadedLibrary {
 protected:
  explicit LoadedLibrary(const char* name);
  void* find(const char* function) const;

 private:
  void* handle_;
};

/// Declares a member that points to the function of that name.
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declarator.
#define HAZEGEN_IMPORT(name) decltype(&::name) name = decltype(&::name)(find(#name))

class Vips : LoadedLibrary {
 public:
  static const Vips& get();

  HAZEGEN_IMPORT(vips_call);
  HAZEGEN_IMPORT(vips_error_buffer_copy);
  HAZEGEN_IMPORT(vips_image_get_array_int);
  HAZEGEN_IMPORT(vips_image_get_blob);
  HAZEGEN_IMPORT(vips_image_get_orientation);
  HAZEGEN_IMPORT(vips_image_get_page_height);
  HAZEGEN_IMPORT(vips_image_get_typeof);
  HAZEGEN_IMPORT(vips_region_new);
  HAZEGEN_IMPORT(vips_region_prepare);
  HAZEGEN_IMPORT(vips_source_new_from_memory);
  // These come from libraries that it links.
  HAZEGEN_IMPORT(g_free);
  HAZEGEN_IMPORT(g_object_unref);
  HAZEGEN_IMPORT(TIFFClientOpenExt);
  HAZEGEN_IMPORT(TIFFClose);
  HAZEGEN_IMPORT(TIFFGetField);
  HAZEGEN_IMPORT(TIFFOpenOptionsAlloc);
  HAZEGEN_IMPORT(TIFFOpenOptionsFree);
  HAZEGEN_IMPORT(TIFFOpenOptionsSetErrorHandlerExtR);
  HAZEGEN_IMPORT(TIFFOpenOptionsSetWarningHandlerExtR);
  HAZEGEN_IMPORT(TIFFReadEncodedStrip);
  HAZEGEN_IMPORT(TIFFReadEncodedTile);

  /// Throws Error for a status that is not 0: "`failure` (libvips: the cause)".
  void check(int status, const std::string& failure) const;

 private:
  Vips();

  HAZEGEN_IMPORT(g_log_set_handler);
  HAZEGEN_IMPORT(vips_cache_set_max);
  HAZEGEN_IMPORT(vips_init);
};

struct VipsUnref {
  void operator()(void* object) const { Vips::get().g_object_unref(object); }
};
template <class Object>
using VipsPointer = std::unique_ptr<Object, VipsUnref>;

class Heif : LoadedLibrary {
 public:
  static const Heif& get();

  HAZEGEN_IMPORT(heif_context_alloc);
  HAZEGEN_IMPORT(heif_context_free);
  HAZEGEN_IMPORT(heif_context_get_primary_image_handle);
  HAZEGEN_IMPORT(heif_context_read_from_memory_without_copy);
  HAZEGEN_IMPORT(heif_image_handle_get_luma_bits_per_pixel);
  HAZEGEN_IMPORT(heif_image_handle_get_nclx_color_profile);
  HAZEGEN_IMPORT(heif_image_handle_is_premultiplied_alpha);
  HAZEGEN_IMPORT(heif_image_handle_release);
  HAZEGEN_IMPORT(heif_nclx_color_profile_free);

 private:
  Heif() : LoadedLibrary("libheif.so.1") {}
};

#undef HAZEGEN_IMPORT

}  // namespace hazegen
