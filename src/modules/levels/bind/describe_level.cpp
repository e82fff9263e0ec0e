#include "modules/levels/bind/describe_level.hpp"

#include <algorithm>

#include "script/values.hpp"

namespace gmr::ruby {

using maps::LayerData;
using maps::ObjectData;
using maps::Solidity;

template <>
struct Names<Solidity> {
  static constexpr std::array<Name<Solidity>, 4> list{{{"passable", Solidity::passable},
                                                       {"none", Solidity::none},
                                                       {"solid", Solidity::solid},
                                                       {"one_way", Solidity::one_way}}};
  static constexpr std::string_view what = "solidity";
};

template <>
struct Names<LayerData::Kind> {
  using K = LayerData::Kind;
  static constexpr std::array<Name<K>, 3> list{
      {{"tiles", K::tiles}, {"image", K::image}, {"objects", K::objects}}};
  static constexpr std::string_view what = "kind of layer";
};

template <>
struct Names<ObjectData::Kind> {
  using K = ObjectData::Kind;
  static constexpr std::array<Name<K>, 8> list{{{"rect", K::rect},
                                                {"ellipse", K::ellipse},
                                                {"capsule", K::capsule},
                                                {"point", K::point},
                                                {"polygon", K::polygon},
                                                {"polyline", K::polyline},
                                                {"text", K::text},
                                                {"tile", K::tile}}};
  static constexpr std::string_view what = "kind of object";
};

template <>
struct Convert<std::monostate> {
  static mrb_value to(mrb_state* /*mrb*/, std::monostate /*nothing*/) { return mrb_nil_value(); }
};

template <>
struct Convert<maps::Value> {
  static mrb_value to(mrb_state* mrb, const maps::Value& value);
};

template <>
struct Convert<maps::Properties> {
  static mrb_value to(mrb_state* mrb, const maps::Properties& properties) {
    HashBuilder hash(mrb);
    for (const maps::Property& property : properties) {
      const Arena arena(mrb);
      hash.set(property.name, property.value);
    }
    return hash.value();
  }
};

mrb_value Convert<maps::Value>::to(mrb_state* mrb, const maps::Value& value) {
  return std::visit([&](const auto& content) { return to_ruby(mrb, content); }, value.content);
}

template <>
struct Convert<TileOutline> {
  static mrb_value to(mrb_state* mrb, const TileOutline& outline) {
    return mrb_assoc_new(mrb, to_ruby(mrb, outline.points), to_ruby(mrb, outline.one_way));
  }
};

template <>
struct Convert<maps::Neighbor> {
  static mrb_value to(mrb_state* mrb, const maps::Neighbor& neighbor) {
    return mrb_assoc_new(mrb, to_ruby(mrb, neighbor.name), to_ruby(mrb, neighbor.side));
  }
};

template <>
struct Convert<maps::GroupData> {
  static mrb_value to(mrb_state* mrb, const maps::GroupData& group) {
    return HashBuilder(mrb)
        .set("id", group.id)
        .set("name", group.name)
        .set("type", group.type)
        .set("properties", group.properties)
        .set("group", group.group)
        .set("shown_in_group", group.shown_in_group)
        .set("visible", group.visible)
        .value();
  }
};

template <>
struct Convert<maps::TerrainSet::Tile> {
  static mrb_value to(mrb_state* mrb, const maps::TerrainSet::Tile& tile) {
    const std::array parts{to_ruby(mrb, tile.index), to_ruby(mrb, tile.wang_id),
                           to_ruby(mrb, tile.chance)};
    return mrb_ary_new_from_values(mrb, parts.size(), parts.data());
  }
};

template <>
struct Convert<maps::TerrainSet> {
  static mrb_value to(mrb_state* mrb, const maps::TerrainSet& set) {
    return HashBuilder(mrb)
        .set("name", set.name)
        .set("terrains", set.terrains)
        .set("tiles", set.tiles)
        .set("flips", set.flips)
        .value();
  }
};

template <>
struct Convert<maps::TilesetData> {
  static mrb_value to(mrb_state* mrb, const maps::TilesetData& tileset) {
    return HashBuilder(mrb)
        .set("name", tileset.name)
        .set("type", tileset.type)
        .set("first", tileset.first)
        .set("properties", tileset.properties)
        .set("terrain_sets", tileset.terrain_sets)
        .value();
  }
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

void define_collision(Tilemap& map, const maps::TileTable& tiles) {
  const auto box = std::make_shared<const TileCollider>(false);
  const auto platform = std::make_shared<const TileCollider>(true);
  for (const maps::TileData& tile : tiles) {
    if (tile.shape != nullptr) {
      map.define(tile.index, tile.shape);
    } else if (tile.solidity == Solidity::solid || tile.solidity == Solidity::one_way) {
      map.define(tile.index, tile.solidity == Solidity::solid ? box : platform);
    } else if (tile.solidity != Solidity::unsaid) {
      map.define(tile.index, nullptr);
    }
  }
}

// The layer's tile objects, in drawing order.
std::vector<const ObjectData*> pictures_of(const LayerData& layer) {
  std::vector<const ObjectData*> pictures;
  for (const ObjectData& object : layer.objects) {
    if (!object.cell.empty()) pictures.push_back(&object);
  }
  if (layer.sort_by_y) {
    std::stable_sort(pictures.begin(), pictures.end(),
                     [](auto* a, auto* b) { return a->position.y < b->position.y; });
  }
  return pictures;
}

std::string_view blend_name(Blend blend) {
  if (blend == Blend::normal) return "normal";
  return blend == Blend::add ? "add" : "multiply";
}

class Describer {
 public:
  explicit Describer(Vm& vm) : vm_(vm), mrb_(vm.mrb()) {}

  mrb_value level(maps::LevelData& level) {
    const mrb_value layers = mrb_ary_new(mrb_);
    for (LayerData& it : level.layers) {
      const Arena arena(mrb_);
      mrb_ary_push(mrb_, layers, layer(it));
    }
    return HashBuilder(mrb_)
        .set("name", level.name)
        .set("id", level.id)
        .set("bounds", level.bounds)
        .set("world_position", level.world_position)
        .set("world", level.world)
        .set("depth", level.depth)
        .set("neighbors", level.neighbors)
        .set("background", level.background)
        .set("properties", level.properties)
        .set("type", level.type)
        .set("groups", level.groups)
        .set("tilesets", level.tilesets)
        .set("layers", layers)
        .value();
  }

 private:
  mrb_value layer(LayerData& layer) {
    HashBuilder hash(mrb_);
    hash.set("kind", layer.kind)
        .set("id", layer.id)
        .set("name", layer.name)
        .set("type", layer.type)
        .set("properties", layer.properties)
        .set("solidity", layer.solidity)
        .set("visible", layer.visible)
        .set("group", layer.group)
        .set("shown_in_group", layer.shown_in_group)
        .set("blend", Symbol{vm_.symbol(blend_name(layer.blend))})
        .set("color", layer.tint)
        .set("alpha", layer.opacity)
        .set("parallax", layer.parallax.factor)
        .set("parallax_origin", layer.parallax.origin)
        .set("scale", layer.scale);
    if (layer.kind == LayerData::Kind::tiles) {
      hash.set("has_art", layer.art != nullptr);
      auto& map = vm_.make<Tilemap>(std::move(layer.grid), layer.art);
      if (layer.tiles != nullptr) define_collision(map, *layer.tiles);
      return hash.set("content", &map).set("tiles", tiles(layer.tiles.get())).value();
    }

    std::vector<TileObject> pictures;
    std::vector<std::optional<int>> places(layer.objects.size());
    for (const ObjectData* it : pictures_of(layer)) {
      places[static_cast<std::size_t>(it - layer.objects.data())] =
          static_cast<int>(pictures.size());
      pictures.push_back(
          {it->cell, it->position, it->rotation, it->picture, it->opacity, it->visible, {}});
    }
    const mrb_value objects = mrb_ary_new(mrb_);
    for (std::size_t i = 0; i < layer.objects.size(); ++i) {
      const Arena arena(mrb_);
      mrb_ary_push(mrb_, objects, object(layer.objects[i], places[i]));
    }
    auto& scenery = vm_.make<Scenery>(layer.backdrop, layer.art, std::move(pictures));
    return hash.set("content", &scenery).set("objects", objects).value();
  }

  // Layers that share a table share its Hash, which the first of them keeps alive.
  mrb_value tiles(const maps::TileTable* table) {
    if (table == nullptr) return mrb_hash_new(mrb_);
    if (table == last_table_) return last_tiles_;
    last_table_ = table;
    last_tiles_ = mrb_hash_new(mrb_);
    for (const maps::TileData& tile : *table) {
      const Arena arena(mrb_);
      mrb_hash_set(mrb_, last_tiles_, to_ruby(mrb_, tile.index), to_ruby(mrb_, tile.properties));
    }
    return last_tiles_;
  }

  mrb_value object(const ObjectData& object, std::optional<int> picture) {
    HashBuilder hash(mrb_);
    hash.set("id", plain_id(object.id, vm_))
        .set("name", object.name)
        .set("type", object.type)
        .set("kind", object.kind)
        .set("position", object.position)
        .set("rotation", object.rotation)
        .set("box", object.box)
        .set("points", object.points)
        .set("tags", object.tags)
        .set("visible", object.visible)
        .set("properties", object.properties)
        .set("solidity", object.solidity);
    if (object.slanted) hash.set("slanted", true);
    if (object.kind == ObjectData::Kind::text) hash.set("text", object.text);
    if (const auto& tile = object.entity_tile; tile && tile->parts.empty()) {
      hash.set("built_in_icon", true);
    } else if (tile) {
      hash.set("entity_picture", &vm_.make<EntityPicture>(*tile))
          .set("tile", tile->index)
          .set("source_rect", tile->source);
    }
    if (picture) {
      hash.set("picture", picture)
          .set("tile", object.cell.index())
          .set("outlines", object.tile_outlines);
    }
    return hash.value();
  }

  Vm& vm_;
  mrb_state* mrb_;
  const maps::TileTable* last_table_ = nullptr;
  mrb_value last_tiles_ = mrb_nil_value();
};

}  // namespace

mrb_value describe_level(Vm& vm, maps::LevelData& level) { return Describer(vm).level(level); }

mrb_value plain_id(const maps::ObjectId& id, Vm& vm) {
  return std::visit([&](const auto& it) { return to_ruby(vm.mrb(), it); }, id.id);
}

}  // namespace gmr::bindings
