// One pixel of the land. It is painted from front to back: things, and then the ground with their
// shadows.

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
        sun_radius_(uniform(layout.sky.sun_size)),
        light_(layout.camera.direction(layout.light_azimuth)),
        shadow_length_(uniform(layout.shadow_length)) {}

  const Palette& palette() const { return palette_; }

  HAZEGEN_SHADER Ray ray(Float right, Uniform up) const {
    const Float from_sun = (right * focal_ - sun_x_) * 3.0f;
    return {right, up, palette_.dusk / (1.0f + from_sun * from_sun)};
  }

  HAZEGEN_SHADER Layer with_thing(const Layer& front, const Thing& thing, const Ray& ray) const {
    Rgb colour{0.0f, 0.0f, 0.0f};
    Float alpha = 0.0f;
    Float inside = kFarOutside;
    const Uniform pixel = uniform(thing.softness) / thing.height;
    Point p{};
    for (int i = 0; i < thing.instants; ++i) {
      const Uniform instant = (uniform(i) + 0.5f) / uniform(thing.instants) - 0.5f;
      const Uniform distance = thing.distance - instant * thing.sweep_z;
      p = {
          (ray.right * distance - (thing.x - instant * thing.sweep_x)) * (1 / uniform(thing.width)),
          (uniform(kEyeHeight) + ray.up * distance) / thing.height, pixel,
          1.2f * pixel + uniform(thing.halo) / thing.height};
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

  /// How much of the sun a thing keeps from the ground that a ray lands on.
  HAZEGEN_SHADER Float shadow(const Thing& thing, const GroundRow& row, Float right) const {
    const Vec2 offset{right * row.distance - thing.x, row.distance - thing.distance};
    const auto light_x = uniform(light_.x);
    const auto light_z = uniform(light_.z);
    // The shape is laid along the light, in its shader's units.
    const Uniform long_unit = thing.height * shadow_length_;
    const Vec2 p{(offset.x * light_z - offset.y * light_x) * (1 / uniform(thing.width)),
                 (offset.x * light_x + offset.y * light_z) * (-1 / long_unit)};
    const Uniform deep = std::hypot(row.pixel_depth, 0.5f * thing.sweep_z);
    const Uniform wide = std::hypot(row.pixel_width, 0.5f * thing.sweep_x);
    const Uniform askew = std::abs(light_x - light_z * thing.x / thing.distance);
    const Uniform blur_x = (wide + deep * askew) / thing.width;
    const Uniform blur_y = (deep * std::abs(light_z) + wide * std::abs(light_x)) / long_unit;
    return thing.opacity * shadow_shape(thing, p, blur_x, blur_y);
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

  /// A shadow that is thinner than the blur fades, so that it stays within its bounds.
  HAZEGEN_SHADER static Float shadow_shape(const Thing& thing, Vec2 p, Uniform blur_x,
                                           Uniform blur_y) {
    if (thing.kind == Kind::kPost) {
      return line(p.x, kPostHalfWidth, std::min<Uniform>(blur_x + 0.01f, 0.1f)) *
             line(p.y - 0.5f, 0.5f, std::min<Uniform>(blur_y, 0.08f)) / (1 + 100 * blur_x * blur_x);
    }
    const Uniform wanted = std::max(blur_x, 0.6f * blur_y);
    const Float blur = std::min<Uniform>(wanted, 0.04f) + 0.003f + 0.012f * saturate(p.y);
    const Vec2 q{p.x, p.y + 0.02f};
    const Float inside =
        thing.kind == Kind::kSaguaro
            ? cactus_shape(thing, q, 0.08f).inside
            : joshua_outline(thing, q, joshua_wood(thing, q).inside, 0.75f * kRosetteRadius);
    const Float foot = smoothstep(0.085f, 0.03f, length({p.x, 0.6f * p.y - 0.025f}));
    return 0.95f * max(coverage(inside + 0.008f, blur), foot) / (1 + 30 * wanted * wanted);
  }

  Palette palette_;
  Uniform focal_;
  Uniform pixel_;
  Uniform sun_x_;
  Uniform sun_y_;
  Uniform sun_radius_;
  Place light_;
  Uniform shadow_length_;
};

/// The ground along one row of pixels.
class Ground {
 public:
  HAZEGEN_SHADER Ground(const DesertLayout& layout, double up)
      : row_(layout, up),
        soil_(layout, row_),
        pavement_(layout, row_),
        alpha_(coverage(uniform(-up / layout.camera.pixel), 1.0f)),
        coolness_(layout.terrain == Terrain::kSaltFlat ? 0.45f
                  : layout.route.is_paved              ? 0.78f
                                                       : 0.66f),
        is_paved_(layout.route.is_paved) {}
  Ground(const Ground&) = delete;

  const GroundRow& row() const { return row_; }

  /// `shade` is the deepest of the shadows there.
  HAZEGEN_SHADER Layer under(const Land& land, Layer front, const Ray& ray, Float shade) const {
    const Palette& palette = land.palette();
    const Vec2 offset = row_.offset(ray.right);
    const Pavement::Crossing crossing = pavement_.cross(offset, ray.right);
    front = keep_haze_off(front, 0, (1.0f - haze(crossing.from_centre)) * alpha_);
    if (can_skip(front.transparency <= 0.0f)) return front;

    const Vec2 place = row_.place(offset);
    Surface surface{palette.sand, palette.ground_sun, 0.0f};
    if (!can_skip(pavement_.margin_inside(crossing) > 0.0f))
      surface = soil_(palette, place, ray.right);
    surface = pavement_.over(palette, surface, crossing, place.y, ray.glare);
    Rgb colour =
        lit(palette, surface.albedo * (1.0f - 0.12f * shade), surface.sun * (1.0f - shade));
    colour = mix(colour, palette.sheen, surface.sheen * (1.0f - 0.5f * shade));
    colour = land.veiled(ground_fog(palette, colour, ray, row_.distance), ray);
    return paint_behind(front, colour * alpha_, alpha_, row_.distance);
  }

 private:
  /// The soil counts as nearer than the road, because it is cooler: it gets less haze and thinner
  /// pools.
  HAZEGEN_SHADER Float haze(Float from_centre) const {
    const Uniform nearness = 57 / row_.distance;
    const Float off_road =
        is_paved_ ? smoothstep(1.0f, 7.0f, abs(from_centre) * (1 / (1.7f + row_.distance / 135)))
                  : Float(1.0f);
    const Float cool = off_road * smoothstep(0.0f, 1.0f, 260 / row_.distance);
    return (1.0f - coolness_ * cool) * (1 / (1 + nearness * nearness));
  }

  GroundRow row_;
  Soil soil_;
  Pavement pavement_;
  Float alpha_;
  Uniform coolness_;
  bool is_paved_;
};
