// The parameters of methods and blocks. Signature says which register each one has.
#include <algorithm>

#include "script/compiler/generator.hpp"

namespace gmr::compiler {
namespace {

// The parameters that are written out, if any are.
const pm_parameters_node_t* list_in(Node parameters) {
  if (parameters.is(PM_BLOCK_PARAMETERS_NODE))
    return parameters.as<pm_block_parameters_node_t>().parameters;
  return parameters.is(PM_PARAMETERS_NODE) ? &parameters.as<pm_parameters_node_t>() : nullptr;
}

}  // namespace

void Generator::declare_parameters(Node parameters) {
  if (const auto* list = list_in(parameters)) return declare_parameter_list(*list);
  Signature& signature = scope_->signature;
  if (parameters.is(PM_IT_PARAMETERS_NODE)) {
    signature.required = 1;
    scope_->add_local("");
  } else if (parameters.is(PM_NUMBERED_PARAMETERS_NODE)) {
    signature.required = parameters.as<pm_numbered_parameters_node_t>().maximum;
    for (int i = 1; i <= signature.required; ++i) scope_->add_local("_" + std::to_string(i));
  }
  scope_->add_local("");  // the block
}

void Generator::declare_parameter_list(const pm_parameters_node_t& list) {
  const Node rest = list.rest;
  const Node keyword_rest = list.keyword_rest;
  const bool forwards = keyword_rest.is(PM_FORWARDING_PARAMETER_NODE);
  Signature& signature = scope_->signature;
  signature = {.required = static_cast<int>(list.requireds.size),
               .optional = static_cast<int>(list.optionals.size),
               .rest = rest.is(PM_REST_PARAMETER_NODE) || forwards,
               .post = static_cast<int>(list.posts.size),
               .keywords = static_cast<int>(list.keywords.size),
               .keyword_rest = static_cast<bool>(keyword_rest),
               .block = list.block != nullptr || forwards,
               .spreads = rest.is(PM_IMPLICIT_REST_NODE)};

  const auto add = [&](pm_constant_id_t id, std::string_view nameless = "") {
    scope_->add_local(id != 0 ? name(id) : nameless);
  };
  // One that is taken apart, such as (x, y), has no name itself.
  const auto add_required = [&](Node it) {
    add(it.is(PM_REQUIRED_PARAMETER_NODE) ? it.as<pm_required_parameter_node_t>().name : 0);
  };
  for (const Node it : nodes(list.requireds)) add_required(it);
  for (const Node it : nodes(list.optionals)) add(it.as<pm_optional_parameter_node_t>().name);
  if (signature.rest) add(forwards ? 0 : rest.as<pm_rest_parameter_node_t>().name, "*");
  for (const Node it : nodes(list.posts)) add_required(it);
  if (keyword_rest.is(PM_KEYWORD_REST_PARAMETER_NODE)) {
    add(keyword_rest.as<pm_keyword_rest_parameter_node_t>().name, "**");
  } else if (signature.takes_keywords()) {
    add(0, forwards ? "**" : "");
  }
  add(list.block != nullptr ? list.block->name : 0, signature.block ? "&" : "");
  for (const Node it : nodes(list.keywords)) {
    if (it.is(PM_REQUIRED_KEYWORD_PARAMETER_NODE))
      add(it.as<pm_required_keyword_parameter_node_t>().name);
  }
  for (const Node it : nodes(list.keywords)) {
    if (it.is(PM_OPTIONAL_KEYWORD_PARAMETER_NODE))
      add(it.as<pm_optional_keyword_parameter_node_t>().name);
  }
}

void Generator::receive_parameters(Node parameters) {
  const Signature& signature = scope_->signature;
  if (std::max({signature.required, signature.optional, signature.post, signature.keywords}) >
      Signature::most_of_a_kind) {
    throw Refusal(parameters, "too many parameters: there may be 31 of each kind");
  }
  code().emit(Op::ENTER, static_cast<int>(signature.encode()));
  const pm_parameters_node_t* list = list_in(parameters);
  if (list == nullptr) return;

  // ENTER skips one jump of this table for each optional argument that was given.
  if (signature.optional > 0) {
    std::vector<Label> defaults(signature.optional + 1);
    for (Label& label : defaults) code().jump(label);
    for (int i = 0; i < signature.optional; ++i) {
      const auto& parameter = Node(list->optionals.nodes[i]).as<pm_optional_parameter_node_t>();
      const Reg reg = signature.required + 1 + i;
      code().bind(defaults[i]);
      // Until now the register holds something else, and the default may read it.
      if (!Node(parameter.value).has(PM_NODE_FLAG_STATIC_LITERAL)) code().emit(Op::LOADNIL, reg);
      compile_into(reg, parameter.value);
    }
    code().bind(defaults.back());
  }
  if (signature.takes_keywords()) receive_keywords(*list);

  const auto take_apart = [&](Nodes group, Reg reg) {
    for (const Node parameter : group) {
      if (parameter.is(PM_MULTI_TARGET_NODE)) write(place(parameter), reg);
      ++reg;
    }
  };
  take_apart(nodes(list->requireds), 1);
  take_apart(nodes(list->posts), signature.positional() - signature.post + 1);
}

// The required ones come first and together, which is how `arity` and `parameters` find them.
void Generator::receive_keywords(const pm_parameters_node_t& list) {
  const Signature& signature = scope_->signature;
  Reg reg = signature.block_register() + 1;
  const auto key = [&] { return code().symbol(code().unit.locals[reg - 1]); };
  for (const Node keyword : nodes(list.keywords)) {
    if (!keyword.is(PM_REQUIRED_KEYWORD_PARAMETER_NODE)) continue;
    code().emit(Op::KARG, reg, key());
    ++reg;
  }
  for (const Node keyword : nodes(list.keywords)) {
    if (!keyword.is(PM_OPTIONAL_KEYWORD_PARAMETER_NODE)) continue;
    Label given;
    Label done;
    const Reg is_given = push_op(Op::KEY_P, key());
    code().jump_if(Op::JMPIF, is_given, given);
    pop_to(is_given);
    compile_into(reg, keyword.as<pm_optional_keyword_parameter_node_t>().value);
    code().jump(done);
    code().bind(given);
    code().emit(Op::KARG, reg, key());
    code().bind(done);
    ++reg;
  }
  if (!signature.keyword_rest) code().emit(Op::KEYEND);
  if (Node(list.keyword_rest).is(PM_NO_KEYWORDS_PARAMETER_NODE)) {
    Label none;
    const Reg is_empty = push_copy(signature.keyword_hash());
    send(is_empty, "empty?");
    code().jump_if(Op::JMPIF, is_empty, none);
    pop_to(is_empty);
    raise("ArgumentError", "no keywords accepted");
    code().bind(none);
  }
}

}  // namespace gmr::compiler
