// One pixel of the land, which is painted from front to back.

/// What has been painted so far.
struct Layer {
  Rgb colour;  ///< Premultiplied: the picture is this + `transparency` × the sky.
  Float transparency;
  Float haze;   ///< The distance matte: from 0 for near to 1 for far.
  Float depth;  ///< In metres, to what covers half of the pixel.
};

HAZEGEN_SHADER Layer empty_layer() {
  return {{0.0f, 0.0f, 0.0f}, 1.0f, 1.0f, uniform(kSkyDistance)};
}

/// `colour` is premultiplied.
HAZEGEN_SHADER Layer paint_behind(Layer front, Rgb colour, Float alpha, Uniform distance) {
  front.colour = front.colour + colour * front.transparency;
  const Float was_open = step(0.5f, front.transparency);
  front.transparency *= 1.0f - alpha;
  const Float closes = was_open - step(0.5f, front.transparency);
  front.depth = front.depth * (1.0f - closes) + distance * closes;
  return front;
}

/// Something near stands in front of most of the hot air. `halo` is a soft patch round it, since an
/// edge in the matte would tear the picture.
HAZEGEN_SHADER Layer keep_haze_off(Layer layer, Uniform haze, Float halo) {
  layer.haze = min(layer.haze, mix(1.0f, haze, halo));
  return layer;
}

/// Makes a frame's rays, and holds what its shaders share.
class Land {
 public:
  HAZEGEN_SHADER explicit Land(const DesertLayout& layout)
      : palette_(layout),
        focal_(uniform(layout.focal)),
        pixel_(uniform(layout.camera.pixel)),
        sun_x_(uniform(layout.sun_x)),
        sun_y_(uniform(layout.sun_y)),
        sun_radius_(uniform(layout.sky.sun_size)) {}

  const Palette& palette() const { return palette_; }

  HAZEGEN_SHADER Ray ray(Float right, Uniform up) const {
    const Float from_sun = (right * focal_ - sun_x_) * 3.0f;
    return {right, up, palette_.dusk / (1.0f + from_sun * from_sun)};
  }

  /// The mean of the thing over the instants of the exposure, in its fog.
  HAZEGEN_SHADER Layer with_thing(const Layer& front, const Thing& thing, const Ray& ray) const {
    Rgb colour{0.0f, 0.0f, 0.0f};
    Float alpha = 0.0f;
    Float inside = kFarOutside;
    const Uniform pixel = uniform(thing.softness) / thing.height;
    Point p{0.0f, 0, pixel, 1.2f * pixel + uniform(thing.halo) / thing.height};
    for (int i = 0; i < thing.instants; ++i) {
      const Uniform instant = (uniform(i) + 0.5f) / uniform(thing.instants) - 0.5f;
      const Uniform distance = thing.distance - instant * thing.sweep_z;
      p.x =
          (ray.right * distance - (thing.x - instant * thing.sweep_x)) * (1 / uniform(thing.width));
      p.y = (uniform(kEyeHeight) + ray.up * distance) / thing.height;
      const Paint paint = shade(thing, p);
      colour = colour + paint.colour * paint.alpha;
      alpha += paint.alpha;
      inside = max(inside, paint.inside);
    }
    Layer layer = front;
    if (thing.halo > 0) {
      layer = keep_haze_off(
          layer, thing.haze,
          thing.opacity * smoothstep(-1.0f, -0.2f, inside * (uniform(thing.height) / thing.halo)));
    }
    if (can_skip(alpha <= 0.0f)) return layer;
    colour = colour * (1.0f / max(alpha, 1e-6f));
    alpha *= thing.opacity / uniform(thing.instants);
    if (thing.optical_depth > 0) {
      const Float foot = smoothstep(0.6f, -0.1f, p.y);
      colour = fog(palette_, colour, ray, thing.optical_depth * (1.0f + 0.9f * foot),
                   (thing.kind == Kind::kDune ? 0.55f : 1.0f) - 0.25f * foot);
      colour = fog(palette_, colour, ray, horizon_dust(ray.up), 0.35f);
      alpha *= coverage(p.y, p.pixel);
    } else {
      colour = ground_fog(palette_, colour, ray, thing.distance);
    }
    return paint_behind(layer, veiled(colour, ray) * alpha, alpha, thing.distance);
  }

  /// The ground hides what of an overlay is below it.
  HAZEGEN_SHADER Layer with_overlay(const Layer& front, Rgb colour, Float alpha, Float halo,
                                    Uniform distance, Uniform up) const {
    const Float shown = coverage(uniform(kEyeHeight) / distance + up + 1.1f * pixel_, pixel_);
    return paint_behind(keep_haze_off(front, uniform(haze_at(distance)), halo * shown),
                        colour * shown, alpha * shown, distance);
  }

  /// The sun's bloom spills over the land that is near it in the frame.
  HAZEGEN_SHADER Rgb veiled(Rgb colour, const Ray& ray) const {
    const Vec2 from_sun{ray.right * focal_ - sun_x_, ray.up * focal_ - sun_y_};
    const Uniform reach = 0.9f * sun_radius_ + 0.025f;
    const Float near = reach * reach / (reach * reach + dot(from_sun, from_sun));
    return mix(colour, palette_.glow, 0.85f * near);
  }

 private:
  HAZEGEN_SHADER Paint shade(const Thing& thing, const Point& p) const {
    switch (thing.kind) {
      case Kind::kMountain: return mountain(palette_, thing, p);
      case Kind::kMesa: return mesa(palette_, thing, p);
      case Kind::kDune: return dune(palette_, thing, p);
      case Kind::kSaguaro: return cactus(palette_, thing, p);
      case Kind::kJoshuaTree: return joshua_tree(palette_, thing, p);
      case Kind::kBush: return bush(palette_, thing, p);
      case Kind::kGrass: return grass(palette_, thing, p);
      case Kind::kStone: return stone(palette_, thing, p);
      case Kind::kPost: return post(palette_, thing, p);
    }
    return no_paint(kFarOutside);
  }

  Palette palette_;
  Uniform focal_;
  Uniform pixel_;
  Uniform sun_x_;
  Uniform sun_y_;
  Uniform sun_radius_;
};
