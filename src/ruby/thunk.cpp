#include "ruby/thunk.hpp"

namespace gmr::ruby::detail {

Arguments gather_arguments(mrb_state* mrb, Shape shape) {
  const mrb_value* values = nullptr;
  mrb_int count = 0;
  mrb_value block = mrb_nil_value();
  // This puts any keywords last, as a Hash.
  mrb_get_args(mrb, "*!&", &values, &count, &block);

  mrb_value keywords = mrb_nil_value();
  if (shape.keywords && count > shape.least && mrb_hash_p(values[count - 1])) {
    keywords = values[--count];
  }
  if (count < shape.least || (count > shape.most && !shape.rest)) {
    std::string expected = text(shape.least, shape.rest ? "+" : "");
    if (!shape.rest && shape.most > shape.least) expected += text("..", shape.most);
    fail(Fault::argument, "wrong number of arguments (given ", count, ", expected ", expected, ")");
  }
  return {values, values + count, keywords, block};
}

}  // namespace gmr::ruby::detail
