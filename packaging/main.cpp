// Writes the manuals into the folder that its argument names.
#include <filesystem>
#include <fstream>
#include <iostream>

#include "packaging/manuals.h"

int main(int argc, char** argv) {
  using namespace hazegen::cli;
  const std::filesystem::path folder = argc > 1 ? argv[1] : ".";
  for (const auto& [name, text] :
       {std::pair("hazegen.1", man_page()), std::pair("hazegen.bash", bash_completion()),
        std::pair("_hazegen", zsh_completion()), std::pair("parameters.md", parameter_page())}) {
    if (!(std::ofstream(folder / name) << text << std::flush)) {
      std::cerr << "cannot write " << folder / name << '\n';
      return 1;
    }
  }
}
