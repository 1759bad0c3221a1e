// What hazegen refuses, at once and by name. Each is above what users bring.
#pragma once

#include <cstdint>

namespace hazegen {

inline constexpr int kMaxSide = 16384;
inline constexpr std::int64_t kMaxPixels = std::int64_t{16384} * 9216;
inline constexpr double kMaxDuration = 86400;
inline constexpr double kMaxStart = 1e6;
inline constexpr double kMaxTime = kMaxStart + kMaxDuration;
inline constexpr double kMinFps = 0.01;
inline constexpr double kMaxFps = 1000;
inline constexpr int kMaxThreads = 1024;
inline constexpr int kMaxKeyframes = 100'000;
inline constexpr std::int64_t kMaxJobs = 1'000'000;
inline constexpr int kMaxBlurTaps = 15;
inline constexpr int kMaxPlumes = 16;

}  // namespace hazegen
