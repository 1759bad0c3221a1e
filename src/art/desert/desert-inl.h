// The desert's art: shaders that the kernels compile once per instruction set, and the reference
// compiles again in double precision.
//
// These files have no guards, includes or namespace of their own. Include <algorithm>, <array>,
// <cmath>, haze_matte.h and thing.h, and then this file inside a namespace that has the notation:
//
//   Float, Vec2, Rgb, Bits  Values that differ from pixel to pixel, with GLSL's functions.
//   Uniform, uniform(x)     A number that is the same for the pixels shaded together, and a cast.
//   can_skip(condition)     An early-out: true if the condition holds for all of those pixels. It
//                           must not change the picture, and in the reference it is always false.
//   HAZEGEN_SHADER          Marks a function.
//   Sky                     The gradient and clouds that the scenes share.
//
// kernels/scenes/desert/art-inl.h and reference/shader.h provide it.

// Each group uses those above it.
#include "art/desert/noise-inl.h"

// Light and air.
#include "art/desert/light-inl.h"
#include "art/desert/sky-inl.h"

// The ground's geometry and noise.
#include "art/desert/ground_row-inl.h"

// Its surfaces.
#include "art/desert/road-inl.h"
#include "art/desert/soil-inl.h"

// What stands on it.
#include "art/desert/cactus-inl.h"
#include "art/desert/dunes-inl.h"
#include "art/desert/joshua_tree-inl.h"
#include "art/desert/mountains-inl.h"
#include "art/desert/scrub-inl.h"

// Mesas, which use the mountains' rock, and the shadows of trees and posts.
#include "art/desert/mesas-inl.h"
#include "art/desert/shadows-inl.h"

// Compositing, from front to back.
#include "art/desert/land-inl.h"

// The ground, which is painted behind all the rest.
#include "art/desert/ground-inl.h"
