#include "files/text_file.h"

#include "files/output_files.h"

namespace hazegen {

void write_text_file(const std::string& path, std::string_view text, bool overwrite,
                     const std::stop_token& stop) {
  OutputFiles files(overwrite, stop);
  File file = files.create(path);
  file.write(text.data(), text.size());
  file.close();
  files.commit();
}

}  // namespace hazegen
