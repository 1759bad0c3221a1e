// Every haze field, mask and scene, with its kernel and its scalar reference. The enumerations, the
// choices of --haze, --mask and --scene, the dispatch and the tests are all made from this list.
//
//   HAZEGEN_KIND(enumerator, name, kernel, reference)
//
// A field also names the function, in its kernel's file, that says how fine and how quick it is.
// Define the macro for the kind that you want, and include this file.

#ifdef HAZEGEN_FIELD
HAZEGEN_FIELD(kFbm, "fbm", make_fbm, fbm_field, fbm_detail)
HAZEGEN_FIELD(kSine, "sine", make_sine, sine_field, sine_detail)
HAZEGEN_FIELD(kVoronoi, "voronoi", make_voronoi, voronoi_field, voronoi_detail)
HAZEGEN_FIELD(kTurbulence, "turbulence", make_turbulence, turbulence_field, turbulence_detail)
HAZEGEN_FIELD(kPlume, "plume", make_plumes, plume_field, plume_detail)
HAZEGEN_FIELD(kAtmosphere, "atmosphere", make_atmosphere, atmosphere_field, atmosphere_detail)
#undef HAZEGEN_FIELD
#endif

#ifdef HAZEGEN_MASK
HAZEGEN_MASK(kNone, "none", full_row, full_mask)
HAZEGEN_MASK(kHorizon, "horizon", horizon_row, horizon_mask)
HAZEGEN_MASK(kLower, "lower", lower_row, lower_mask)
HAZEGEN_MASK(kCircle, "circle", circle_row, circle_mask)
HAZEGEN_MASK(kDistance, "distance", distance_row, distance_mask)
#undef HAZEGEN_MASK
#endif

#ifdef HAZEGEN_SCENE
HAZEGEN_SCENE(kDesert, "desert", bake_desert, desert_scene)
HAZEGEN_SCENE(kClassic, "classic", bake_classic, classic_scene)
HAZEGEN_SCENE(kStripes, "stripes", bake_stripes, stripes_scene)
#undef HAZEGEN_SCENE
#endif
