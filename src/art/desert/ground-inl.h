// The ground behind all the things: the soil and the road, lit and shadowed.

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

  /// The distance matte as if nothing stood on the ground.
  HAZEGEN_SHADER Float bare_haze(Float right) const {
    return haze(pavement_.cross(row_.offset(right), right).from_centre);
  }

  /// `shade` is the deepest of the shadows there.
  HAZEGEN_SHADER Layer under(const Land& land, Layer front, const Ray& ray, Float shade) const {
    const Palette& palette = land.palette();
    const Vec2 offset = row_.offset(ray.right);
    const Pavement::Crossing crossing = pavement_.cross(offset, ray.right);
    front.haze = min(front.haze, haze(crossing.from_centre));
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
    return mix(1.0f, (1.0f - coolness_ * cool) * (1 / (1 + nearness * nearness)), alpha_);
  }

  GroundRow row_;
  Soil soil_;
  Pavement pavement_;
  Float alpha_;
  Uniform coolness_;
  bool is_paved_;
};
