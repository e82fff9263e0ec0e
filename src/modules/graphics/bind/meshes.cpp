#include "modules/graphics/bind/graphics.hpp"
#include "modules/graphics/mesh.hpp"
#include "modules/graphics/trail.hpp"
#include "modules/transform/transform.hpp"
#include "script/binder.hpp"
#include "script/callback.hpp"

namespace gmr::ruby {

struct MeshOptions {
  std::optional<std::vector<Vec2>> uvs;
  std::optional<std::vector<Color>> colors;
  std::optional<std::vector<int>> indices;
  Texture* texture = nullptr;
};

template <>
struct Keywords<MeshOptions> {
  using O = MeshOptions;
  static constexpr std::array list{keyword<&O::uvs>("uvs"), keyword<&O::colors>("colors"),
                                   keyword<&O::indices>("indices"),
                                   keyword<&O::texture>("texture")};
};

template <>
struct Keywords<TrailDef> {
  using D = TrailDef;
  static constexpr std::array list{
      keyword<&D::life>("life"),           keyword<&D::width>("width"),
      keyword<&D::end_width>("end_width"), keyword<&D::color>("color"),
      keyword<&D::end_color>("end_color"), keyword<&D::texture>("texture"),
      keyword<&D::layer>("layer")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using Corner = Mesh::Corner;
using Tint = std::optional<Color>;

void set_points(Mesh& mesh, const std::vector<Vec2>& points) {
  mesh.set_all(&Corner::point, points, "points");
}
void set_uvs(Mesh& mesh, const std::vector<Vec2>& uvs) { mesh.set_all(&Corner::uv, uvs, "uvs"); }
void set_colors(Mesh& mesh, const std::vector<Color>& colors) {
  mesh.set_all(&Corner::color, colors, "colors");
}

template <auto Part>
auto all(const Mesh& mesh) {
  std::vector<std::remove_cvref_t<decltype(Corner{}.*Part)>> values;
  for (const Corner& corner : mesh.corners()) values.push_back(corner.*Part);
  return values;
}

std::unique_ptr<Mesh> new_mesh(const std::vector<Vec2>& points, const MeshOptions& options) {
  auto mesh = std::make_unique<Mesh>(points);
  if (options.uvs) set_uvs(*mesh, *options.uvs);
  if (options.colors) set_colors(*mesh, *options.colors);
  if (options.indices) mesh->set_indices(*options.indices);
  mesh->texture = options.texture;
  return mesh;
}

std::unique_ptr<Mesh> copy_mesh(const Mesh& mesh) {
  return new_mesh(all<&Corner::point>(mesh), {all<&Corner::uv>(mesh), all<&Corner::color>(mesh),
                                              mesh.indices(), mesh.texture});
}

Vec2 point(Mesh& mesh, std::int64_t index) { return mesh.corner(index).point; }

// Takes a point, or two numbers, which need no object.
template <Vec2 Corner::*Part>
void set_one(Mesh& mesh, Vm& vm, std::int64_t index, mrb_value first, std::optional<double> y) {
  const Vec2 value =
      y ? Vec2{from_ruby<double>(vm.mrb(), first), *y} : from_ruby<Vec2>(vm.mrb(), first);
  mesh.corner(index).*Part = value;
}

void set_color(Mesh& mesh, std::int64_t index, Color color) { mesh.corner(index).color = color; }

void draw_on(const Mesh& mesh, Graphics& graphics, const Transform& transform, Tint tint,
             DrawOptions options) {
  mesh.draw(graphics, place(graphics, transform, options), tint.value_or(white));
}

void draw_at(const Mesh& mesh, Graphics& graphics, std::optional<double> x, std::optional<double> y,
             Tint tint, DrawOptions options) {
  mesh.draw(graphics, place(graphics, {x.value_or(0), y.value_or(0)}, options),
            tint.value_or(white));
}

// A trail that nothing refers to cannot be drawn, so nothing need hold it.
void run(Trail& trail, Vm& vm) {
  if (trail.live()) return;
  trail.set_held(false);
  start_running(vm, trail);
  vm.service<RunningList<Trail>>().add(trail);
}

std::unique_ptr<Trail> new_trail(Vm& vm, Transform& transform, const TrailDef& def) {
  auto trail = std::make_unique<Trail>(transform, def);
  run(*trail, vm);
  return trail;
}

void start(Trail& trail, Vm& vm) {
  trail.start();
  run(trail, vm);
}

void destroy(Trail& trail) { trail.end(); }

template <auto Member>
auto get(const Trail& trail) {
  return trail.def().*Member;
}

template <auto Member>
void set(Trail& trail, decltype(get<Member>(trail)) value) {
  TrailDef def = trail.def();
  def.*Member = value;
  trail.set_def(def);
}

template <auto Member>
void bind_setting(Class<Trail, Running>& table, std::string_view name) {
  table.property<&get<Member>, &set<Member>>(name);
}

}  // namespace

void bind_meshes(Vm& vm) {
  Class<Mesh>(vm, "Mesh")
      .constructor<&new_mesh>()
      .copier<&copy_mesh>()
      .method<&Mesh::size>("size")
      .property<&all<&Corner::point>, &set_points>("points")
      .property<&all<&Corner::uv>, &set_uvs>("uvs")
      .property<&all<&Corner::color>, &set_colors>("colors")
      .property<&Mesh::indices, &Mesh::set_indices>("indices")
      .field<&Mesh::texture>("texture")
      .method<&point>("point")
      .method<&set_one<&Corner::point>>("set_point")
      .method<&set_one<&Corner::uv>>("set_uv")
      .method<&set_color>("set_color")
      .overload<Transform, &draw_on, &draw_at, Points::spread>("draw");

  Class<Trail, Running> trail(vm, "Trail");
  trail.constructor<&new_trail>()
      .method<&Trail::transform>("transform")
      .method<&start>("start")
      .method<&Trail::stop>("stop")
      .method<&Trail::emitting>("emitting?")
      .method<&Trail::live>("active?")
      .method<&Trail::clear>("clear")
      .method<&Trail::count>("count")
      .method<&Trail::draw>("draw")
      .method<&destroy>("destroy");
  bind_setting<&TrailDef::life>(trail, "life");
  bind_setting<&TrailDef::width>(trail, "width");
  bind_setting<&TrailDef::end_width>(trail, "end_width");
  bind_setting<&TrailDef::color>(trail, "color");
  bind_setting<&TrailDef::end_color>(trail, "end_color");
  bind_setting<&TrailDef::texture>(trail, "texture");
  bind_setting<&TrailDef::layer>(trail, "layer");
}

}  // namespace gmr::bindings
