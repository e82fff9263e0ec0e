#include <algorithm>
#include <functional>

#include "modules/levels/bind/describe_level.hpp"
#include "modules/levels/bind/level_watch.hpp"
#include "modules/levels/read_levels.hpp"
#include "script/binder.hpp"
#include "script/subsystem.hpp"
#include "script/values.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;

maps::Selection selection_from(mrb_state* mrb, mrb_value which) {
  if (mrb_nil_p(which)) return {};
  if (mrb_array_p(which)) {  // a depth and a world
    maps::LevelFilter filter{from_ruby<std::optional<int>>(mrb, mrb_ary_entry(which, 0)), {}};
    const mrb_value world = mrb_ary_entry(which, 1);
    if (!mrb_nil_p(world)) filter.world = name_from(mrb, world);
    return filter;
  }
  if (mrb_integer_p(which)) return std::int64_t{mrb_integer(which)};
  return std::vector{std::string(name_from(mrb, which))};
}

// Gives a pair for each level: its description, and a watch on its files.
mrb_value read_selected(Vm& vm, LevelWatches& watches, const std::string& path,
                        const maps::Selection& selection) {
  mrb_state* mrb = vm.mrb();
  LevelImages images(vm);
  maps::Reading reading(vm.service<Files>(), images, vm.service<Log>());
  std::vector<maps::LevelData> levels =
      maps::read_levels(reading, Files::normalize(path), selection);
  images.sources().paths = reading.paths();
  const mrb_value pairs = mrb_ary_new(mrb);
  for (maps::LevelData& level : levels) {
    const Arena arena(mrb);
    const mrb_value description = describe_level(vm, level);
    const auto& watch = vm.make<LevelWatch>(watches, images.sources());
    mrb_ary_push(mrb, pairs, mrb_assoc_new(mrb, description, to_ruby(mrb, watch)));
  }
  return pairs;
}

mrb_value read(Vm& vm, LevelWatches& watches, const std::string& path, mrb_value which) {
  return read_selected(vm, watches, path, selection_from(vm.mrb(), which));
}

mrb_value read_again(Vm& vm, LevelWatches& watches, const std::string& path,
                     const std::vector<std::string>& ids) {
  return read_selected(vm, watches, path, ids);
}

std::vector<std::string> names(Vm& vm, const std::string& path) {
  LevelImages images(vm);
  maps::Reading reading(vm.service<Files>(), images, vm.service<Log>());
  return maps::level_names(reading, Files::normalize(path));
}

// How a layer is drawn, kept here so that a frame converts nothing.
struct LayerView final : Managed {
  explicit LayerView(Transform& transform) : transform(&transform) {}
  void trace(Tracer& tracer) const override { tracer.mark(transform); }

  Placement place(TilePainter& painter, int order) const {
    return place_layer(painter.graphics(), *transform, {parallax, parallax_origin}, order);
  }
  Color tinted(std::optional<Color> tint) const {
    // Tiled rounds an opacity down to 256ths, and then to 255ths.
    const auto opacity = static_cast<std::uint8_t>(static_cast<int>(alpha * 256) * 255 / 256);
    return color * Color{255, 255, 255, opacity} * tint.value_or(white);
  }

  Ref<Transform> transform;
  Vec2 parallax{1, 1};
  Vec2 parallax_origin;
  Color color;
  double alpha = 1;
  int layer = default_layer;  // of scenery; a Tilemap has its own
  bool y_sort = false;        // the same
};

std::unique_ptr<LayerView> new_view(Transform& transform) {
  return std::make_unique<LayerView>(transform);
}
void set_alpha(LayerView& view, double alpha) { view.alpha = std::clamp(alpha, 0.0, 1.0); }
void set_parallax(LayerView& view, Vm& vm, mrb_value factor) {
  view.parallax = scale_from(vm.mrb(), factor);
}

void draw_tiles(const LayerView& view, TilePainter& painter, const Tilemap& map,
                std::optional<Color> tint) {
  painter.draw(map, view.place(painter, map.layer()), painter.pixels_to_world(*view.transform),
               map.range(), view.tinted(tint));
}

void draw_scenery(const LayerView& view, TilePainter& painter, const Scenery& scenery,
                  std::optional<Color> tint) {
  scenery.draw(painter, *view.transform, view.place(painter, view.layer), view.tinted(tint),
               view.y_sort);
}

void draw_entity(const LayerView& view, TilePainter& painter, const EntityPicture& picture,
                 const Transform& entity, std::optional<Color> tint) {
  const double z = view.y_sort ? painter.pixels_to_world(entity).point(picture.tile.foot).y : 0;
  picture.tile.draw(painter.graphics(), entity, *view.transform, view.place(painter, view.layer),
                    view.tinted(tint), z);
}

void draw_colors(const LayerView& view, TilePainter& painter, const Tilemap& map,
                 const std::vector<int>& values, const std::vector<Color>& colors,
                 std::optional<Color> tint) {
  maps::draw_value_colors(painter.graphics(), map, view.place(painter, map.layer()), values, colors,
                          view.tinted(tint));
}

void update_object(Scenery& scenery, std::size_t index, bool visible, Transform* transform) {
  TileObject& object = scenery.object(index);
  object.visible = visible;
  object.transform = transform;
}

class Levels final : public Subsystem {
 public:
  explicit Levels(Vm& vm) : vm_(vm) { vm.provide(watches_); }

  void asset_changed(const std::string& path) override {
    const auto concerned = [&](const LevelWatch* watch) { return watch->concerns(path); };
    if (std::none_of(watches_.begin(), watches_.end(), concerned)) return;
    // A level that the game has dropped must not report an error.
    vm_.heap().collect();
    const Arena arena(vm_.mrb());
    LevelWatches chosen = watches_;
    std::erase_if(chosen, std::not_fn(concerned));
    for (const LevelWatch* watch : chosen) peer_of(vm_.mrb(), *watch);
    // The watches of one reading were made one after another.
    while (!chosen.empty()) {
      const auto end = std::ranges::find_if_not(
          chosen, [&](const LevelWatch* watch) { return watch->was_read_with(*chosen.front()); });
      LevelWatches together;
      together.splice(together.end(), chosen, chosen.begin(), end);
      LevelWatch::file_changed(vm_, together, path);
    }
  }

 private:
  Vm& vm_;
  LevelWatches watches_;
};

}  // namespace

std::unique_ptr<Subsystem> bind_levels(Vm& vm) {
  auto levels = std::make_unique<Levels>(vm);
  RClass* level = mrb_define_class_under(vm.mrb(), vm.module(""), "Level", vm.object_class());
  Module(vm, level)
      .function<&read>("__read")
      .function<&read_again>("__read_again")
      .function<&names>("names");

  Class<LevelSources>(vm, "Internal::LevelSources");
  Class<LevelWatch>(vm, "Internal::LevelWatch").method<&LevelWatch::set_level>("level=");
  Class<maps::ObjectId>(vm, "Internal::ObjectId").method<&plain_id>("id");
  Class<EntityPicture>(vm, "Internal::EntityPicture").method<&EntityPicture::texture>("texture");
  Class<Scenery>(vm, "Internal::Scenery")
      .method<&Scenery::texture>("texture")
      .method<&update_object>("update_object");
  Class<LayerView>(vm, "Internal::LayerView")
      .constructor<&new_view>()
      .property<&LayerView::alpha, &set_alpha>("alpha")
      .property<&LayerView::parallax, &set_parallax>("parallax")
      .field<&LayerView::parallax_origin>("parallax_origin")
      .field<&LayerView::color>("color")
      .field<&LayerView::layer>("layer")
      .field<&LayerView::y_sort>("y_sort")
      .method<&draw_entity>("draw_entity")
      .method<&draw_colors>("draw_colors")
      .overload<Tilemap, &draw_tiles, &draw_scenery>("draw");
  return levels;
}

}  // namespace gmr::bindings
