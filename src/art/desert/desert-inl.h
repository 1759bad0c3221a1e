// The desert's art: shaders that the kernels compile once per instruction set, and the reference
// compiles again in double precision. layout.h explains the units.
//
// These files have no guards, includes or namespace of their own. Include <algorithm>, <cmath> and
// layout.h, and then this file inside a namespace that has the notation:
//
//   Float, Vec2, Rgb, Bits  Values that differ from pixel to pixel, with GLSL's functions.
//   Uniform, uniform(x)     A number that is the same for the pixels shaded together, and a cast.
//   can_skip(condition)     An early-out: true if the condition holds for all of those pixels. It
//                           must not change the picture, and in the reference it is always false.
//   HAZEGEN_SHADER          Marks a function.
//   Sky                     The gradient and clouds that the scenes share.
//
// kernels/scenes/desert/art-inl.h and reference/shader.h provide it.

using Layout = DesertLayout<Uniform>;

// Tools.
#include "art/desert/noise-inl.h"

// Light and air.
#include "art/desert/light-inl.h"

// The ground, on which the rest of the land depends.
#include "art/desert/ground-inl.h"

// What stands on it and behind it.
#include "art/desert/cactus-inl.h"
#include "art/desert/dunes-inl.h"
#include "art/desert/mountains-inl.h"
#include "art/desert/scrub-inl.h"
#include "art/desert/sky-inl.h"
