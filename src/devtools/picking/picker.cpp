#include "devtools/picking/picker.hpp"

#include "engine/error_report.hpp"
#include "script/call.hpp"

namespace gmr {
namespace {

// In the window's points. A click this near counts, so that thin lines and letters can be hit.
constexpr double reach = 3;
constexpr double text_size = 15;
constexpr double margin = 8;
constexpr double name_width = 76;
constexpr double widest_panel = 480;
// Leaves room for the timeline.
constexpr double bottom_margin = 130;

double rounded(double number) { return std::round(number * 1000) / 1000 + 0.0; }
std::string pair_of(Vec2 v) { return text(rounded(v.x), ", ", rounded(v.y)); }

std::string describe_pose(const DrawLog::Pose& pose) {
  const TransformDef& local = pose.local;
  std::string out = "at " + pair_of({local.x, local.y});
  const auto add = [&](std::string_view name, Vec2 value, Vec2 usual) {
    if (value != usual) out += text("; ", name, " ", pair_of(value));
  };
  if (local.rotation != 0) out += text("; rotation ", rounded(local.rotation));
  add("scale", {local.scale_x, local.scale_y}, {1, 1});
  add("origin", {local.origin_x, local.origin_y}, {});
  if (local.z != 0) out += text("; z ", rounded(local.z));
  if (local.parallax != 1) out += text("; parallax ", rounded(local.parallax));
  if (local.parent == nullptr) return out;
  out += "; in the world at " + pair_of(pose.world_position);
  if (pose.world_rotation != local.rotation) out += text(", turned ", rounded(pose.world_rotation));
  return out;
}

Affine target_to_pixels(const Screen& screen) {
  const Rect view = screen.viewport();
  const Vec2 target = screen.target().vec();
  return Affine::translation(view.position()) *
         Affine::scaling({view.w / target.x, view.h / target.y});
}

double pixels_per_point(const Screen& screen) {
  return screen.pixels().vec().y / screen.window().vec().y;
}

void stroke(DrawList& list, std::span<const Vec2> corners, const Affine& to_pixels, double width,
            Color color) {
  const auto vertex = [&](Vec2 point) {
    return Vertex{static_cast<float>(point.x), static_cast<float>(point.y), 0, 0, color};
  };
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 from = to_pixels.point(corners[i]);
    const Vec2 to = to_pixels.point(corners[(i + 1) % corners.size()]);
    const Vec2 along = (to - from).normalized() * (width / 2);
    const Vec2 across = along.perpendicular();
    list.add({}, {},
             {vertex(from - along - across), vertex(to + along - across),
              vertex(to + along + across), vertex(from - along + across)});
  }
}

}  // namespace

Picker::Picker(ruby::Vm& vm, const Project& project)
    : vm_(vm), project_(project), screen_(vm.service<Screen>()), log_(vm) {}

void Picker::forget() {
  log_.forget();
  pick_.reset();
}

void Picker::click(Vec2 point) {
  point = point * screen_.pixels_per_screen_unit();
  const double near_by = reach * pixels_per_point(screen_) / target_to_pixels(screen_).x.x;
  const bool is_again = pick_ && pick_->point.distance_to(point) <= near_by;
  pick_ = is_again ? Pick{pick_->point, pick_->depth + 1} : Pick{point};
  const std::vector<DrawLog::Hit> hits = log_.hits(pick_->point, near_by);
  if (hits.empty()) return pick_.reset();

  pick_->depth %= hits.size();
  const DrawLog::Hit& hit = hits[pick_->depth];
  pick_->outline = log_.outline(hit.draw);
  for (const Vertex& corner : hit.quad) {
    if (hit.is_image) pick_->part.push_back({corner.x, corner.y});
  }
  describe(log_.draw(hit.draw));
  pick_->title += text("  (", pick_->depth + 1, " of ", hits.size(), " here)");

  // A terminal or an editor can open the line from there. The game's own log is silent in a pause.
  std::string message = "picked " + pick_->title;
  for (const auto& [name, value] : pick_->facts) message += text("\n  ", name, ": ", value);
  Log().warn(message);
}

void Picker::describe(const DrawLog::Draw& draw) {
  const ruby::Arena arena(vm_.mrb());
  pick_->title = "the engine";
  if (draw.line.file != 0) {
    ruby::ScriptError place;
    place.file = ruby::name_from(vm_.mrb(), mrb_symbol_value(draw.line.file));
    place.line = draw.line.line;
    const ErrorReport report(place, project_);
    pick_->title = report.place();
    for (const auto& [number, code] : report.source) {
      if (number != place.line) continue;
      pick_->facts.emplace_back("line",
                                code.substr(std::min(code.find_first_not_of(" \t"), code.size())));
    }
  }
  // A game can break the methods that this uses, and looking must not stop it.
  std::string owner = "unknown";
  vm_.protect([&] {
    owner = ruby::from_ruby<std::string>(
        vm_.mrb(),
        ruby::call(vm_, vm_.module("Internal::Owners"), "describe", draw.owner,
                   mrb_obj_eq(vm_.mrb(), ruby::to_ruby(vm_.mrb(), draw.owner), vm_.main()) != 0));
  });
  pick_->facts.emplace_back("owner", owner);
  pick_->facts.emplace_back("transform", draw.pose ? describe_pose(*draw.pose) : "none");
}

void Picker::draw(Overlay& overlay) const {
  if (!pick_) return;
  const Affine to_pixels = target_to_pixels(screen_);
  const double point = pixels_per_point(screen_);
  stroke(overlay.list(), pick_->part, to_pixels, point, theme::blue);
  stroke(overlay.list(), pick_->outline, to_pixels, 4 * point, black);
  stroke(overlay.list(), pick_->outline, to_pixels, 2 * point, theme::yellow);
  draw_panel(overlay);
}

void Picker::draw_panel(Overlay& overlay) const {
  const double width = std::clamp(overlay.size().x * 0.6, 2 * name_width, widest_panel);
  const TextStyle title_style{.wrap = width - 2 * margin};
  const TextStyle style{.wrap = width - 2 * margin - name_width};
  double height = 2 * margin + overlay.measure(pick_->title, text_size, title_style).y;
  for (const auto& [name, value] : pick_->facts)
    height += overlay.measure(value, text_size, style).y;

  Rect panel{margin, margin, width, height};
  const Vec2 clicked = target_to_pixels(screen_).point(pick_->point) / pixels_per_point(screen_);
  if (clicked.x < panel.right() + 4 * margin && clicked.y < panel.bottom() + 4 * margin) {
    panel.y = std::max(margin, overlay.size().y - bottom_margin - height);
  }
  overlay.fill(panel, theme::panel.faded(0.92));
  Vec2 at = panel.position() + Vec2{margin, margin};
  at.y += overlay.write(pick_->title, at, text_size, theme::yellow, title_style).y;
  for (const auto& [name, value] : pick_->facts) {
    overlay.write(name, at, text_size, theme::faint);
    at.y += overlay.write(value, at + Vec2{name_width, 0}, text_size, theme::ink, style).y;
  }
}

}  // namespace gmr
