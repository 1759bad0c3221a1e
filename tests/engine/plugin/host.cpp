// Loads a plug-in, draws with it and unloads it, twice. The engine must leave the process with it.
//   engine_plugin_host PLUGIN ENGINE_LIBRARY
#include <dlfcn.h>

#include <iostream>
#include <stdexcept>

namespace {

long draw_once(const char* plugin_file, const char* engine_file) {
  void* const plugin = dlopen(plugin_file, RTLD_NOW);
  void* const draw = plugin ? dlsym(plugin, "draw_and_sum") : nullptr;
  if (!draw) throw std::runtime_error(dlerror());
  const long sum = reinterpret_cast<long (*)()>(draw)();
  dlclose(plugin);
  if (dlopen(engine_file, RTLD_NOW | RTLD_NOLOAD)) throw std::runtime_error("the engine stayed");
  return sum;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: engine_plugin_host PLUGIN ENGINE_LIBRARY");
  const long first = draw_once(argv[1], argv[2]);
  if (first == 0 || draw_once(argv[1], argv[2]) != first) {
    throw std::runtime_error("the frames are black, or differ");
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
