# The engine's two libraries. Someone who ran `pip install` has not seen scripts/install-packages,
# so the message names every package at once.
find_package(hwy CONFIG QUIET)
find_package(tomlplusplus CONFIG QUIET)
if(NOT hwy_FOUND OR NOT tomlplusplus_FOUND)
  message(FATAL_ERROR
    "hazegen is built with Highway and toml++, and at least one was not found. Run one of:\n"
    "  sudo apt install libhwy-dev libtomlplusplus-dev\n"
    "  conda install -c conda-forge libhwy tomlplusplus\n"
    "If they are installed elsewhere, add that prefix to the variable CMAKE_PREFIX_PATH.")
endif()
find_package(Threads REQUIRED)
