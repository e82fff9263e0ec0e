#include "modules/graphics/bind/graphics.hpp"
#include "modules/transform/transform.hpp"
#include "script/binder.hpp"
#include "script/call.hpp"

namespace gmr::ruby {

struct FollowOptions {
  double smoothing = 0;
  std::optional<Rect> deadzone;
};

struct ShakeOptions {
  double strength = 0;
  double duration = 0.3;
  double frequency = 30;
};

template <>
struct Keywords<FollowOptions> {
  static constexpr std::array list{keyword<&FollowOptions::smoothing>("smoothing"),
                                   keyword<&FollowOptions::deadzone>("deadzone")};
};

template <>
struct Keywords<ShakeOptions> {
  static constexpr std::array list{keyword<&ShakeOptions::strength>("strength").required(),
                                   keyword<&ShakeOptions::duration>("duration"),
                                   keyword<&ShakeOptions::frequency>("frequency")};
};

struct CameraDef {
  std::optional<Vec2> target;
  std::optional<Vec2> offset;
  double zoom = 1;
  double rotation = 0;
  double view_height = 7.5;
  std::optional<Vec2> view_size;
  std::optional<Vec2> viewport_size;
  std::optional<Rect> bounds;
  bool pixel_snap = false;
  ScriptValue follow;
};

template <>
struct Keywords<CameraDef> {
  using D = CameraDef;
  static constexpr std::array list{keyword<&D::target>("target"),
                                   keyword<&D::offset>("offset"),
                                   keyword<&D::zoom>("zoom"),
                                   keyword<&D::rotation>("rotation"),
                                   keyword<&D::view_height>("view_height"),
                                   keyword<&D::view_size>("view_size"),
                                   keyword<&D::viewport_size>("viewport_size"),
                                   keyword<&D::bounds>("bounds"),
                                   keyword<&D::pixel_snap>("pixel_snap"),
                                   keyword<&D::follow>("follow")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

Vec2 locate(Vm& vm, const ScriptValue& subject) {
  const mrb_value thing = to_ruby(vm.mrb(), subject);
  if (const Transform* transform = native<Transform>(thing)) return transform->world_position();
  return from_ruby<Vec2>(vm.mrb(), call(vm, vm.module("Internal"), "position_of", thing));
}

// Finding a subject that is no transform runs the game's code, which must not go on for as long as
// the collector happens to leave a dropped camera alive. So such a camera is held while it is in
// use, and otherwise sleeps until its next use.
bool runs_scripts(Vm& vm, const Camera& camera) {
  return camera.subject() && native<Transform>(to_ruby(vm.mrb(), camera.subject())) == nullptr;
}

constexpr int frames_until_sleep = 60;

void catch_up(Camera& camera, Vm& vm) {
  const double seconds = std::exchange(camera.unfollowed_seconds, 0);
  if (camera.subject()) camera.step_towards(locate(vm, camera.subject()), seconds);
}

void wake(Camera& camera, Vm& vm) {
  camera.idle_frames = 0;
  if (camera.unfollowed_seconds > 0) catch_up(camera, vm);
}

Vec2 target(Camera& camera, Vm& vm) {
  wake(camera, vm);
  return camera.target();
}

// A camera moves whichever scene made it.
void set_moving(Camera& camera, Vm& vm) {
  auto& things = vm.service<RunningThings>();
  const RunningThings::Enter the_game(things, nullptr);
  camera.idle_frames = 0;
  camera.unfollowed_seconds = 0;
  camera.set_held(runs_scripts(vm, camera));
  things.start(camera, {});
  vm.service<MovingCameras>().add(camera);
}

void follow(Camera& camera, Vm& vm, ScriptValue subject, FollowOptions options) {
  if (subject) locate(vm, subject);
  camera.follow(subject, options.smoothing, options.deadzone.value_or(Rect{}).size());
  set_moving(camera, vm);
}

void shake(Camera& camera, Vm& vm, ShakeOptions options) {
  camera.shake(options.strength, options.duration, options.frequency);
  set_moving(camera, vm);
}

std::unique_ptr<Camera> create_camera(Vm& vm, Screen& screen, const CameraDef& def) {
  const Vec2 subject = def.follow ? locate(vm, def.follow) : Vec2{};
  auto camera = std::make_unique<Camera>(screen);
  camera->set_target(def.target.value_or(subject));
  camera->set_offset(def.offset);
  camera->set_zoom(def.zoom);
  camera->set_rotation(def.rotation);
  camera->set_view_height(def.view_size ? def.view_size->y : def.view_height);
  camera->set_viewport_size(def.viewport_size);
  camera->set_bounds(def.bounds);
  camera->pixel_snap = def.pixel_snap;
  if (def.follow) {
    camera->follow(from_ruby<ScriptValue>(vm.mrb(), to_ruby(vm.mrb(), def.follow)), 0, {});
    set_moving(*camera, vm);
  }
  return camera;
}

void begin(Camera& camera, Vm& vm, Graphics& graphics) {
  wake(camera, vm);
  graphics.begin_camera(camera);
}
void leave(Camera& camera, Graphics& graphics) { graphics.leave_camera(camera); }
void end(Camera& /*camera*/, Graphics& graphics) { graphics.end_camera(); }

void round_to_pixel(Transform& transform, Graphics& graphics) {
  const Camera* camera = graphics.current_camera();
  transform.snap_to_grid(camera != nullptr ? 1 / camera->effective_scale() : 1);
}

}  // namespace

void step_cameras(Vm& vm, double dt) {
  vm.service<MovingCameras>().each([&](Camera& camera) {
    const Arena arena(vm.mrb());
    peer_of(vm.mrb(), camera);  // finding the subject can run the game's code, and the collector
    const bool scripted = runs_scripts(vm, camera);
    const bool sleeps = scripted && camera.idle_frames >= frames_until_sleep;
    camera.set_held(scripted && !sleeps);
    camera.unfollowed_seconds += dt;
    if (!sleeps) {
      camera.idle_frames += scripted ? 1 : 0;
      catch_up(camera, vm);
    }
    camera.step_shake(dt);
  });
}

void bind_cameras(Vm& vm) {
  using C = Camera;
  Class<C>(vm, "Camera2D")
      .also_named("", "Camera")
      .also_named("Graphics", "Camera")
      .also_named("Graphics", "Camera2D")
      .constructor<&create_camera>()
      .class_property<&Graphics::current_camera, &Graphics::set_current_camera>("current")
      .property<&target, &C::set_target>("target")
      .property<&C::offset, &C::set_offset>("offset")
      .property<&C::zoom, &C::set_zoom>("zoom")
      .property<&C::rotation, &C::set_rotation>("rotation")
      .property<&C::view_height, &C::set_view_height>("view_height")
      .property<&C::view_size, &C::set_view_size>("view_size")
      .property<&C::viewport_size, &C::set_viewport_size>("viewport_size")
      .property<&C::pixels_per_unit, &C::set_pixels_per_unit>("pixels_per_unit")
      .property<&C::bounds, &C::set_bounds>("bounds")
      .field<&C::pixel_snap>("pixel_snap")
      .method<&C::effective_scale>("effective_scale")
      .method<&C::visible_width>("visible_width")
      .method<&C::visible_height>("visible_height")
      .method<&C::visible_bounds>("visible_bounds")
      .method<&C::world_to_screen>("world_to_screen")
      .method<&C::screen_to_world>("screen_to_world")
      .method<&C::subject>("__subject")
      .method<&follow>("__follow")
      .method<&shake>("shake")
      .method<&begin>("begin")
      .method<&leave>("__leave")
      .method<&end>("end");

  Module(vm, "Transform2D")
      .raw_method("round_to_pixel!", &method_thunk<Transform, &round_to_pixel>);
}

}  // namespace gmr::bindings
