// The specification of a frame: one pixel at a time, in double precision, with no tables. It shares
// no maths with the kernels, which the tests hold to it.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

void render(const Moment& moment, const Air& air, const Canvas& canvas, const InputPictures& inputs,
            const OutputPictures& outputs, const MapViews& maps, const ForEachRow& for_each_row);

}  // namespace hazegen::reference
