// The one table of parameters. The structs in params.h, the flags, preset keys, sweeps, help and the
// manual's page are all made from it.
//
//   HAZEGEN_GROUP(struct, member of Params, heading)
//   HAZEGEN_PARAM(type, member, default, kind(name, [range or choices,] help))
//
// The defaults are the look that an input gets; the scenes start from presets. The kinds are:
//   plain, path, choice, fixed   One value for a whole clip. `fixed` has a range.
//   animated                     Also takes keyframes.
//   rate, period                 The same, and is integrated over time: see Moment::motion. A rate
//                                may name a parameter that multiplies it.
//
// A scene's bake is keyed on World, Sky and Land, so a change to any other group bakes nothing.

HAZEGEN_GROUP(SourceParams, source, "Source")
HAZEGEN_PARAM(std::string, input, {}, path("input", "A picture, image sequence or video to put the haze on; - reads Y4M from stdin"))
HAZEGEN_PARAM(std::string, layer, {}, plain("layer", "The layer of an EXR input to read, such as ViewLayer.Combined"))
HAZEGEN_PARAM(Scene, scene, Scene::kDesert, choice("scene", kSceneNames, "What is drawn when there is no input"))
HAZEGEN_END_GROUP(SourceParams)

HAZEGEN_GROUP(WorldParams, world, "World")
HAZEGEN_PARAM(std::uint32_t, seed, 0, fixed("seed", {0, UINT32_MAX}, "Picks the pattern of the haze, and the landscape"))
HAZEGEN_PARAM(double, horizon, 0.38, fixed("horizon", {0.05, 0.95, "heights"}, "The horizon's height above the bottom edge, for scenes, masks and the mirage"))
HAZEGEN_PARAM(double, fov, 12, fixed("fov", {0.5, 120, "degrees"}, "The lens's vertical field of view: a narrow one magnifies the mirage"))
HAZEGEN_END_GROUP(WorldParams)

HAZEGEN_GROUP(ClipParams, clip, "Clip")
HAZEGEN_PARAM(std::optional<Size>, size, {}, fixed("size", {1, kMaxSide, "WxH"}, "Frame size; auto is the input's, or 1920x1080"))
HAZEGEN_PARAM(std::optional<Rate>, fps, {}, fixed("fps", {kMinFps, kMaxFps, "frames/s"}, "Frame rate; auto is the input's, or 30"))
HAZEGEN_PARAM(double, start, 0, fixed("start", {0, kMaxStart, "s"}, "Time of the first frame"))
HAZEGEN_PARAM(std::optional<double>, duration, {}, fixed("duration", {0.001, kMaxDuration, "s"}, "Length; auto is the rest of an input video, or 10"))
HAZEGEN_PARAM(bool, loop, false, plain("loop", "Repeat with no seam over the duration"))
HAZEGEN_PARAM(std::optional<int>, start_number, {}, fixed("start-number", {0, 999'999'999}, "The number of a sequence's first file; auto follows the input's numbers, or counts frames from time 0"))
HAZEGEN_END_GROUP(ClipParams)

HAZEGEN_GROUP(HazeParams, haze, "Haze")
HAZEGEN_PARAM(Haze, field, Haze::kTurbulence, choice("haze", kHazeNames, "The displacement field"))
HAZEGEN_PARAM(double, strength, 0.0008, animated("strength", {0, 0.25, "widths"}, "How far the picture is displaced; for turbulence, the RMS per axis"))
HAZEGEN_PARAM(double, speed, 1, rate("speed", {0, 100}, "Multiplies time"))
HAZEGEN_PARAM(double, direction, 90, fixed("direction", {-360, 360, "degrees"}, "The way that the pattern travels: 90 is up, 0 is right"))
HAZEGEN_END_GROUP(HazeParams)

HAZEGEN_GROUP(TurbulenceParams, turbulence, "Turbulence")
HAZEGEN_PARAM(double, inner_scale, 0.016, fixed("inner-scale", {0.001, 1, "widths"}, "Size of the smallest eddies"))
HAZEGEN_PARAM(double, outer_scale, 0.1, fixed("outer-scale", {0.001, 1, "widths"}, "Size of the largest eddies"))
HAZEGEN_PARAM(double, boil_time, 0.3, period("boil-time", {0.01, 1000, "s"}, "Time in which the pattern's correlation with itself falls to 1/e"))
HAZEGEN_PARAM(double, rise, 0.07, rate("rise", {-10, 10, "widths/s"}, "Speed of the air along the direction"))
HAZEGEN_PARAM(double, wind, 0.01, rate("wind", {-10, 10, "widths/s"}, "Speed of the air across it, to the right when it rises"))
HAZEGEN_END_GROUP(TurbulenceParams)

HAZEGEN_GROUP(SineParams, sine, "Sine")
HAZEGEN_PARAM(double, frequency, 100, animated("sine-frequency", {0, 2000, "radians/height"}, "How tight the ripples are"))
HAZEGEN_PARAM(double, rise, 0.25, rate("sine-rise", {-10, 10, "heights/s"}, "Speed of the ripples", "sine-frequency"))
HAZEGEN_END_GROUP(SineParams)

HAZEGEN_GROUP(VoronoiParams, voronoi, "Voronoi")
HAZEGEN_PARAM(double, density, 50, animated("voronoi-density", {0.1, 500, "cells"}, "Cells across the frame, and up it"))
HAZEGEN_PARAM(double, rise, 0.125, rate("voronoi-rise", {-10, 10, "heights/s"}, "Speed of the cells", "voronoi-density"))
HAZEGEN_PARAM(double, angle, 30, animated("voronoi-angle", {-100, 100, "radians"}, "Scatters each cell's point"))
HAZEGEN_PARAM(double, angle_speed, 10, animated("voronoi-angle-speed", {-100, 100, "radians"}, "How far that angle swings, as the sine of time"))
HAZEGEN_END_GROUP(VoronoiParams)

HAZEGEN_GROUP(FbmParams, fbm, "Fbm")
HAZEGEN_PARAM(double, scale_x, 6, animated("fbm-scale-x", {0.1, 100, "cells"}, "Cells across the frame, in the noise that displaces sideways"))
HAZEGEN_PARAM(double, scale_y, 15, animated("fbm-scale-y", {0.1, 100, "cells"}, "Cells up the frame, in that noise"))
HAZEGEN_PARAM(double, cross_scale_x, 8, animated("fbm-cross-scale-x", {0.1, 100, "cells"}, "Cells across the frame, in the noise that displaces up and down"))
HAZEGEN_PARAM(double, cross_scale_y, 10, animated("fbm-cross-scale-y", {0.1, 100, "cells"}, "Cells up the frame, in that noise"))
HAZEGEN_PARAM(double, cross, 0.3, animated("fbm-cross", {0, 2}, "Strength of the second noise, relative to the first"))
HAZEGEN_PARAM(double, drift, 1, rate("fbm-drift", {-100, 100}, "Multiplies the speed of both noises"))
HAZEGEN_PARAM(double, wave, 0.5, animated("wave", {0, 2}, "Strength of the rising ripple, relative to the noise"))
HAZEGEN_PARAM(double, wave_frequency, 60, animated("wave-frequency", {0, 1000, "radians/height"}, "How tight that ripple is"))
HAZEGEN_PARAM(double, wave_speed, 4, rate("wave-speed", {-100, 100, "radians/s"}, "How fast that ripple cycles"))
HAZEGEN_END_GROUP(FbmParams)

HAZEGEN_GROUP(MaskParams, mask, "Mask")
HAZEGEN_PARAM(Mask, shape, Mask::kNone, choice("mask", kMaskNames, "Where the haze acts; none is everywhere"))
HAZEGEN_PARAM(double, x, 0, animated("mask-x", {-1, 1, "widths"}, "Moves the circle to the right"))
HAZEGEN_PARAM(double, y, 0, animated("mask-y", {-1, 1, "heights"}, "Moves the mask up"))
HAZEGEN_PARAM(double, size, 1, animated("mask-size", {0.01, 10}, "Multiplies the mask's extent"))
HAZEGEN_PARAM(double, softness, 1, animated("mask-softness", {0, 10}, "Multiplies the width of the mask's edge"))
HAZEGEN_PARAM(bool, invert, false, plain("mask-invert", "Swaps where the haze acts and where it does not"))
HAZEGEN_PARAM(double, band_above, 0.35, animated("band-above", {0.01, 1, "heights"}, "How far the horizon and distance masks reach above the horizon"))
HAZEGEN_PARAM(double, band_below, 0.15, animated("band-below", {0.01, 1, "heights"}, "How far they reach below it"))
HAZEGEN_END_GROUP(MaskParams)

HAZEGEN_GROUP(MatteParams, mattes, "Mattes")
HAZEGEN_PARAM(std::string, mask_image, {}, path("mask-image", "A picture or video that multiplies the mask: white is full haze"))
HAZEGEN_PARAM(std::string, holdout, {}, path("holdout", "A matte of the foreground, which stays sharp and is never dragged into the haze"))
HAZEGEN_PARAM(std::string, depth, {}, path("depth", "A depth map, white for far: the haze grows with distance"))
HAZEGEN_PARAM(bool, depth_invert, false, plain("depth-invert", "Reads the depth map as white for near"))
HAZEGEN_PARAM(std::optional<double>, depth_near, {}, fixed("depth-near", {-1e12, 1e12}, "The depth map's value where the haze starts, in the map's own unit"))
HAZEGEN_PARAM(std::optional<double>, depth_far, {}, fixed("depth-far", {-1e12, 1e12}, "The depth map's value where the haze is full, in the map's own unit"))
HAZEGEN_END_GROUP(MatteParams)

HAZEGEN_GROUP(OpticsParams, optics, "Optics")
HAZEGEN_PARAM(double, blur, 0, animated("blur", {0, 0.05, "widths"}, "Distance to the outer taps of the blur; 0 is off"))
HAZEGEN_PARAM(std::uint32_t, blur_taps, 3, fixed("blur-taps", {3, kMaxBlurTaps}, "Samples in the blur: more are smoother"))
HAZEGEN_PARAM(BlurShape, blur_shape, BlurShape::kHorizontal, choice("blur-shape", {"horizontal", "round"}, "Whether the taps lie in a row, or in a ring around the centre"))
HAZEGEN_PARAM(double, dispersion, 0, animated("dispersion", {0, 1}, "How much further blue is displaced than green, and red less far; 0 is off"))
HAZEGEN_PARAM(Filter, filter, Filter::kCubic, choice("filter", {"linear", "cubic"}, "How a picture is sampled between its pixels"))
HAZEGEN_PARAM(Edge, edge, Edge::kMirror, choice("edge", {"clamp", "mirror", "wrap"}, "What lies outside a picture"))
HAZEGEN_END_GROUP(OpticsParams)

HAZEGEN_GROUP(MirageParams, mirage, "Mirage")
HAZEGEN_PARAM(double, heat, 0, animated("mirage", {0, 100, "K"}, "How much hotter the ground is than the air; 0 is off"))
HAZEGEN_PARAM(double, pools, 0.6, animated("mirage-pools", {0, 1}, "How far the mirage breaks up into pools"))
HAZEGEN_END_GROUP(MirageParams)

HAZEGEN_GROUP(SkyParams, sky, "Sky")
HAZEGEN_PARAM(double, sun_x, 0.65, fixed("sun-x", {-1, 2, "widths"}, "The sun's distance from the left edge"))
HAZEGEN_PARAM(double, sun_y, 0.78, fixed("sun-y", {0, 2, "heights"}, "The sun's height above the bottom edge"))
HAZEGEN_PARAM(double, sun_size, 0.03, fixed("sun-size", {0.001, 0.3, "heights"}, "Radius of the sun's disc (desert)"))
HAZEGEN_PARAM(bool, sun_round, true, plain("sun-round", "Keeps the sun from stretching with the frame (classic)"))
HAZEGEN_PARAM(Colour, glow_colour, (Colour{1, 0.85, 0.4}), plain("glow-colour", "The sun's glow"))
HAZEGEN_PARAM(Colour, sun_colour, (Colour{1, 0.95, 0.7}), plain("sun-colour", "The sun's core"))
HAZEGEN_PARAM(Colour, low, (Colour{0.9, 0.7, 0.45}), plain("sky-low", "The bottom of the sky"))
HAZEGEN_PARAM(Colour, middle, (Colour{0.55, 0.73, 0.9}), plain("sky-middle", "The sky a little above the horizon, and the tint of distance (desert)"))
HAZEGEN_PARAM(Colour, high, (Colour{0.25, 0.55, 0.95}), plain("sky-high", "The top of the sky"))
HAZEGEN_END_GROUP(SkyParams)

HAZEGEN_GROUP(WeatherParams, weather, "Weather")
HAZEGEN_PARAM(double, sun_glow, 0.03, animated("sun-glow", {0, 1}, "Gain of the wide glow"))
HAZEGEN_PARAM(double, sun_core, 0.001, animated("sun-core", {0, 0.1}, "Gain of the bright core"))
HAZEGEN_PARAM(double, cloud_cover, 0.5, animated("cloud-cover", {0, 1}, "How much of the sky has cloud"))
HAZEGEN_PARAM(double, cloud_opacity, 0.7, animated("cloud-opacity", {0, 1}, "How far clouds hide the sky"))
HAZEGEN_PARAM(double, cloud_speed, 0.02, rate("cloud-speed", {-10, 10, "cells/s"}, "Speed of the clouds, to the left"))
HAZEGEN_PARAM(Colour, cloud_colour, (Colour{1, 0.98, 0.95}), plain("cloud-colour", "The clouds"))
HAZEGEN_END_GROUP(WeatherParams)

HAZEGEN_GROUP(LandParams, land, "Land")
HAZEGEN_PARAM(Colour, mountain_low, (Colour{0.35, 0.3, 0.4}), plain("mountain-low", "The mountains' dark colour"))
HAZEGEN_PARAM(Colour, mountain_high, (Colour{0.55, 0.45, 0.55}), plain("mountain-high", "The mountains' light colour"))
HAZEGEN_PARAM(Colour, sand_colour, (Colour{0.82, 0.68, 0.42}), plain("sand-colour", "The sand"))
HAZEGEN_PARAM(Colour, road_colour, (Colour{0.45, 0.4, 0.35}), plain("road-colour", "The road"))
HAZEGEN_PARAM(Colour, marking_colour, (Colour{0.9, 0.85, 0.5}), plain("marking-colour", "The dashes on the road"))
HAZEGEN_PARAM(Colour, cactus_colour, (Colour{0.15, 0.25, 0.12}), plain("cactus-colour", "The cacti"))
HAZEGEN_PARAM(double, zoom, 1, fixed("zoom", {0.5, 8}, "Magnifies the landscape, as a longer lens does (desert)"))
HAZEGEN_PARAM(double, dust, 0.5, fixed("dust", {0, 1}, "How quickly the land fades with distance (desert)"))
HAZEGEN_END_GROUP(LandParams)

HAZEGEN_GROUP(ClassicParams, classic, "Classic")
HAZEGEN_PARAM(bool, crossfade, false, plain("crossfade", "Mixes the clean picture into the warped one, which doubles edges (classic)"))
HAZEGEN_PARAM(double, shimmer, 1, animated("shimmer", {0, 10}, "Multiplies the brightening on the crests of the fbm ripple (classic)"))
HAZEGEN_END_GROUP(ClassicParams)

HAZEGEN_GROUP(EncodingParams, encoding, "Encoding")
HAZEGEN_PARAM(Codec, codec, Codec::kAuto, choice("codec", {"auto", "h264", "hevc", "vp9", "prores", "prores4444", "ffv1"}, "Video codec; auto is VP9 in WebM and H.264 elsewhere"))
HAZEGEN_PARAM(std::optional<double>, crf, {}, fixed("crf", {0, 63}, "Constant quality, lower is better; auto is tuned to the content"))
HAZEGEN_PARAM(std::string, preset, {}, plain("encoder-preset", "The encoder's speed preset, such as slow, in place of the tuned settings"))
HAZEGEN_PARAM(std::vector<std::string>, options, {}, plain("encoder-option", "Passed to the encoder; may be repeated"))
HAZEGEN_PARAM(std::optional<int>, bit_depth, {}, fixed("bit-depth", {8, 16, "bits"}, "Bits per sample; auto is the input's where the output can hold it, or 8"))
HAZEGEN_PARAM(std::optional<Size>, sheet, {}, fixed("sheet", {1, kMaxSide, "COLSxROWS"}, "Tiles the clip into one PNG sprite sheet"))
HAZEGEN_END_GROUP(EncodingParams)

#undef HAZEGEN_GROUP
#undef HAZEGEN_PARAM
#undef HAZEGEN_END_GROUP
