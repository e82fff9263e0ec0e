#include "script/thunk.hpp"

namespace gmr::ruby::detail {

Arguments gather_arguments(mrb_state* mrb, Signature signature) {
  const mrb_value* values = nullptr;
  mrb_int count = 0;
  mrb_value block = mrb_nil_value();
  // This puts any keywords last, as a Hash.
  mrb_get_args(mrb, "*!&", &values, &count, &block);

  mrb_value keywords = mrb_nil_value();
  if (signature.keywords && count > signature.least && mrb_hash_p(values[count - 1])) {
    keywords = values[--count];
  }
  if (count < signature.least || (count > signature.most && !signature.rest)) {
    std::string expected = text(signature.least, signature.rest ? "+" : "");
    if (!signature.rest && signature.most > signature.least) expected += text("..", signature.most);
    const mrb_callinfo* call = mrb->c->ci;
    const bool spread = call->n == 15 && MRB_FROZEN_P(mrb_basic_ptr(call->stack[1]));
    fail(Fault::argument, "wrong number of arguments (given ", count, ", expected ", expected, ")",
         spread ? ", where a point counts as two and a Rect as four" : "");
  }
  return {values, values + count, keywords, block};
}

}  // namespace gmr::ruby::detail
