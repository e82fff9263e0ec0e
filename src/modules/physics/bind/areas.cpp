#include "modules/graphics/sprite.hpp"
#include "modules/physics/bind/physics.hpp"
#include "modules/physics/body.hpp"
#include "modules/physics/world.hpp"
#include "modules/tilemap/tilemap.hpp"

namespace gmr::ruby {

using namespace physics;

// An Array of Symbols, or just one. It is given back frozen, as changing a copy would do nothing.
struct Tags {
  std::vector<Tag> list;
};

template <>
struct Convert<Tags> {
  static Tags from(mrb_state* mrb, mrb_value value) {
    if (mrb_nil_p(value)) return {};
    if (!mrb_array_p(value)) return {{from_ruby<Symbol>(mrb, value).id}};
    Tags tags;
    for (const Symbol tag : from_ruby<std::vector<Symbol>>(mrb, value)) tags.list.push_back(tag.id);
    return tags;
  }
  static mrb_value to(mrb_state* mrb, const Tags& tags) {
    const mrb_value array = mrb_ary_new(mrb);
    for (const Tag tag : tags.list) mrb_ary_push(mrb, array, mrb_symbol_value(tag));
    return mrb_obj_freeze(mrb, array);
  }
};

template <>
struct Convert<Outline> {
  static Outline from(mrb_state* mrb, mrb_value value) {
    if (auto* map = native<Tilemap>(value)) return map;
    if (auto* sprite = native<Sprite>(value)) return sprite;
    return from_ruby<Shape>(mrb, value);
  }
  static mrb_value to(mrb_state* mrb, const Outline& outline) {
    return std::visit([&](const auto& value) { return to_ruby(mrb, value); }, outline);
  }
};

struct AreaScale {
  Vec2 value{1, 1};
};

template <>
struct Convert<AreaScale> {
  static AreaScale from(mrb_state* mrb, mrb_value value) { return {scale_from(mrb, value)}; }
};

struct AreaOptions {
  Vec2 offset;
  AreaScale scale;
  Tags tags;
  Tags ignore;
  ScriptValue owner;
  std::optional<bool> solid;
  bool one_way = false;
  bool enabled = true;
  std::optional<double> friction;
  double bounce = 0;
};

template <>
struct Keywords<AreaOptions> {
  using O = AreaOptions;
  static constexpr std::array list{
      keyword<&O::offset>("offset"),     keyword<&O::scale>("scale"),
      keyword<&O::tags>("tags"),         keyword<&O::ignore>("ignore"),
      keyword<&O::owner>("owner"),       keyword<&O::solid>("solid"),
      keyword<&O::one_way>("one_way"),   keyword<&O::enabled>("enabled"),
      keyword<&O::friction>("friction"), keyword<&O::bounce>("bounce")};
};

struct TagFilter {
  std::optional<Symbol> tag;
};

struct RayFilter {
  std::optional<Symbol> tag;
  bool solid = false;
};

template <>
struct Keywords<RayFilter> {
  static constexpr std::array list{keyword<&RayFilter::tag>("tag"),
                                   keyword<&RayFilter::solid>("solid")};
};

template <>
struct Keywords<TagFilter> {
  static constexpr std::array list{keyword<&TagFilter::tag>("tag")};
};

struct WorldAreaOptions {
  bool refresh = false;
};

template <>
struct Keywords<WorldAreaOptions> {
  static constexpr std::array list{keyword<&WorldAreaOptions::refresh>("refresh")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

Tag tag_of(std::optional<Symbol> tag) { return tag ? tag->id : any_tag; }

std::unique_ptr<Area> create(Vm& vm, World& world, mrb_value holder, std::optional<Outline> outline,
                             AreaOptions options) {
  auto* sprite = native<Sprite>(holder);
  Transform* transform = sprite != nullptr ? &sprite->transform() : native<Transform>(holder);
  if (transform == nullptr) fail_type(vm.mrb(), holder, "a Transform2D or a Sprite");
  if (!outline && sprite == nullptr) {
    fail(Fault::argument, "a shape is needed: a Rect, Circle, Polygon, Segment or Tilemap");
  }
  if (outline && std::holds_alternative<Sprite*>(*outline) &&
      &std::get<Sprite*>(*outline)->transform() != transform) {
    fail(Fault::argument, "a sprite brings its own transform: use Area.new(sprite)");
  }
  auto area = std::make_unique<Area>(world, *transform, outline.value_or(sprite));
  area->set_offset(options.offset);
  area->set_scale(options.scale.value);
  area->set_tags(std::move(options.tags.list));
  area->set_ignored(std::move(options.ignore.list));
  area->set_owner(options.owner);
  area->set_one_way(options.one_way);
  if (options.friction) area->set_friction(*options.friction);
  area->set_bounce(options.bounce);
  const bool is_map = outline && std::holds_alternative<Tilemap*>(*outline);
  area->set_solid(options.solid.value_or(options.one_way || is_map));
  area->set_enabled(options.enabled);
  return area;
}

void start(Vm& vm, Area& area) {
  const ScriptValue owner = area.owner();
  start_running(vm, area);
  if (owner) area.set_owner(owner);
  area.begin();
}

void set_scale(Area& area, AreaScale scale) { area.set_scale(scale.value); }
Tags tags(const Area& area) { return {area.tags()}; }
void set_tags(Area& area, Tags tags) { area.set_tags(std::move(tags.list)); }
bool has_tag(const Area& area, Symbol tag) { return area.has_tag(tag.id); }
Tags ignored(const Area& area) { return {area.ignored()}; }
void set_ignored(Area& area, Tags tags) { area.set_ignored(std::move(tags.list)); }
bool destroyed(const Area& area) { return !area.live(); }

Shape world_area(Area& area, WorldAreaOptions /*options*/) { return area.world_outline(); }
Rect world_bounds(Area& area) { return area.world_shape().bounds().rect(); }
bool holds_point(Area& area, Vec2 point) {
  return area.active() && contains(area.world_shape(), point);
}
std::optional<Contact> collision(Area& area, World& world, Area& other) {
  return world.contact(area, other);
}
std::vector<Area*> overlapping(Area& area, World& world, std::optional<Symbol> tag) {
  return world.overlapping(area, tag_of(tag));
}

template <EventKind When>
void listen(Area& area, Vm& vm, std::optional<Symbol> tag, Block block) {
  if (!area.live()) return;
  area.listen(
      {When, tag_of(tag), callback_for(vm, block), arguments_taken(vm, block.value, 2) == 2});
}

std::vector<Area*> at(World& world, Vec2 point, TagFilter filter) {
  return world.at(point, tag_of(filter.tag));
}
std::vector<Area*> within(World& world, const Shape& shape, TagFilter filter) {
  return world.within(shape, tag_of(filter.tag));
}

struct Ray : Managed {
  explicit Ray(const RayHit& hit)
      : area(hit.area), point(hit.point), normal(hit.normal), distance(hit.distance) {}
  void trace(Tracer& tracer) const override { tracer.mark(area); }

  Ref<Area> area;
  Vec2 point;
  Vec2 normal;
  double distance;
};

Ray* raycast(Vm& vm, World& world, Vec2 from, Vec2 to, RayFilter filter) {
  const auto hit = world.raycast(from, to, tag_of(filter.tag), filter.solid);
  return hit ? &vm.make<Ray>(*hit) : nullptr;
}

}  // namespace

void bind_areas(Vm& vm) {
  Class<Area, Running>(vm, "Area")
      .raw_method("initialize", &function_thunk<&create, ThenStart<Area, &start>>)
      .property<&Area::transform, &Area::set_transform>("transform")
      .property<&Area::outline, &Area::set_outline>("shape")
      .property<&Area::offset, &Area::set_offset>("offset")
      .property<&Area::scale, &set_scale>("scale")
      .property<&tags, &set_tags>("tags")
      .method<&has_tag>("tag?")
      .property<&ignored, &set_ignored>("ignore")
      .property<&Area::owner, &Area::set_owner>("owner")
      .property<&Area::solid, &Area::set_solid>("solid")
      .method<&Area::solid>("solid?")
      .property<&Area::one_way, &Area::set_one_way>("one_way")
      .method<&Area::one_way>("one_way?")
      .property<&Area::enabled, &Area::set_enabled>("enabled")
      .method<&Area::enabled>("enabled?")
      .property<&Area::friction, &Area::set_friction>("friction")
      .property<&Area::bounce, &Area::set_bounce>("bounce")
      .method<&Area::body>("body")
      .method<&Area::end>("destroy")
      .method<&destroyed>("destroyed?")
      .method<&world_area>("world_area")
      .method<&world_bounds>("world_bounds")
      .method<&holds_point>("contains?")
      .method<&World::overlaps>("overlaps?")
      .method<&collision>("collision")
      .method<&overlapping>("overlapping")
      .method<&listen<EventKind::enter>>("on_enter")
      .method<&listen<EventKind::stay>>("on_stay")
      .method<&listen<EventKind::exit>>("on_exit")
      .class_method<&at>("at")
      .class_method<&within>("within")
      .class_method<&raycast>("raycast");

  Class<Ray>(vm, "Area::RayHit")
      .method<&Ray::area>("area")
      .method<&Ray::point>("point")
      .method<&Ray::normal>("normal")
      .method<&Ray::distance>("distance");
}

}  // namespace gmr::bindings
