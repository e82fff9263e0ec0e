#include <tuple>

#include "modules/rigid_bodies/bind/rigid_bodies.hpp"

namespace gmr::ruby {

using rigid::JointDef;
using rigid::JointKind;

template <>
struct Names<JointKind> {
  static constexpr std::string_view what = "joint";
  static constexpr auto list = std::to_array<Name<JointKind>>({{"hinge", JointKind::hinge},
                                                               {"distance", JointKind::distance},
                                                               {"spring", JointKind::spring},
                                                               {"rope", JointKind::rope},
                                                               {"slider", JointKind::slider},
                                                               {"weld", JointKind::weld},
                                                               {"wheel", JointKind::wheel},
                                                               {"drag", JointKind::drag}});
};

// A Range, which is also read from [low, high].
template <>
struct Convert<rigid::Limits> {
  static rigid::Limits from(mrb_state* mrb, mrb_value value) {
    if (mrb_range_p(value)) {
      const RRange* range = mrb_range_ptr(mrb, value);
      return {from_ruby<double>(mrb, RANGE_BEG(range)), from_ruby<double>(mrb, RANGE_END(range))};
    }
    if (!mrb_array_p(value) || RARRAY_LEN(value) != 2)
      fail_type(mrb, value, "a Range or [low, high]");
    const auto ends = from_ruby<std::vector<double>>(mrb, value);
    return {ends[0], ends[1]};
  }
  static mrb_value to(mrb_state* mrb, rigid::Limits limits) {
    return mrb_range_new(mrb, to_ruby(mrb, limits.low), to_ruby(mrb, limits.high), false);
  }
};

// Each kind takes only its own keywords.
template <JointKind Kind>
struct JointOptions : JointDef {};

template <JointKind Kind>
struct Keywords<JointOptions<Kind>> {
  static constexpr auto list = [] {
    const auto at = keyword<&JointDef::at>("at");
    const auto from = keyword<&JointDef::from>("from");
    const auto to = keyword<&JointDef::to>("to");
    const auto axis = keyword<&JointDef::axis>("axis");
    const auto length = keyword<&JointDef::length>("length");
    const auto limits = keyword<&JointDef::limits>("limits");
    const auto motor = keyword<&JointDef::motor>("motor");
    const auto torque = keyword<&JointDef::max_torque>("max_torque");
    const auto force = keyword<&JointDef::max_force>("max_force");
    const auto frequency = keyword<&JointDef::frequency>("frequency");
    const auto damping = keyword<&JointDef::damping>("damping");
    const auto with = [](auto... own) {
      return std::array{own..., keyword<&JointDef::break_force>("break_force"),
                        keyword<&JointDef::collide>("collide")};
    };
    return std::get<static_cast<std::size_t>(Kind)>(
        std::tuple{with(at, limits, motor, torque),                            // hinge
                   with(from, to, length),                                     // distance
                   with(from, to, length, frequency, damping),                 // spring
                   with(from, to, length),                                     // rope
                   with(at, axis, limits, motor, force),                       // slider
                   with(at),                                                   // weld
                   with(at, axis, limits, motor, torque, frequency, damping),  // wheel
                   with(at, force, frequency, damping)});                      // drag
  }();
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using namespace rigid;

template <JointKind Kind>
Joint& create_joint(Vm& vm, RigidBody& a, std::optional<RigidBody*> b,
                    const JointOptions<Kind>& options) {
  auto& joint = vm.make<Joint>(Kind, a, b.value_or(nullptr), options);
  start_running(vm, joint);
  vm.service<Dynamics>().add(joint);
  return joint;
}

void on_break(Joint& joint, Vm& vm, Block block) {
  if (joint.live()) add_callback(joint.on_break, vm, block);
}

bool joint_destroyed(const Joint& joint) { return !joint.live(); }

}  // namespace

void bind_joint(Vm& vm) {
  Class<Joint, Running>(vm, "Joint")
      .class_method<&create_joint<JointKind::hinge>>("hinge")
      .class_method<&create_joint<JointKind::distance>>("distance")
      .class_method<&create_joint<JointKind::spring>>("spring")
      .class_method<&create_joint<JointKind::rope>>("rope")
      .class_method<&create_joint<JointKind::slider>>("slider")
      .class_method<&create_joint<JointKind::weld>>("weld")
      .class_method<&create_joint<JointKind::wheel>>("wheel")
      .class_method<&create_joint<JointKind::drag>>("drag")
      .method<&Joint::kind>("kind")
      .method<&Joint::a>("a")
      .method<&Joint::b>("b")
      .method<&Joint::anchor_a>("anchor_a")
      .method<&Joint::anchor_b>("anchor_b")
      .method<&Joint::angle>("angle")
      .method<&Joint::travel>("travel")
      .method<&Joint::force>("force")
      .property<&Joint::limits, &Joint::set_limits>("limits")
      .property<&Joint::motor, &Joint::set_motor>("motor")
      .property<&Joint::max_torque, &Joint::set_max_torque>("max_torque")
      .property<&Joint::max_force, &Joint::set_max_force>("max_force")
      .property<&Joint::length, &Joint::set_length>("length")
      .property<&Joint::frequency, &Joint::set_frequency>("frequency")
      .property<&Joint::damping, &Joint::set_damping>("damping")
      .property<&Joint::target, &Joint::set_target>("target")
      .property<&Joint::break_force, &Joint::set_break_force>("break_force")
      .method<&on_break>("on_break")
      .method<&Joint::broken>("broken?")
      .method<&Joint::end>("destroy")
      .method<&joint_destroyed>("destroyed?");
}

}  // namespace gmr::bindings
