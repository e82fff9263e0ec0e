#include "devtools/debugger/protocol.hpp"

#include <utility>

#include "base/utf8.hpp"

namespace gmr::debugger {
namespace {

using Kind = JsonValue::Kind;

constexpr std::size_t longest_output = std::size_t{1} << 20;

std::string scrubbed(std::string_view bytes) {
  std::string words;
  for (std::size_t bad = 0; (bad = find_invalid_utf8(bytes)) != bytes.npos;) {
    words += text(bytes.substr(0, bad), "\xEF\xBF\xBD");
    bytes.remove_prefix(bad);
    take_character(bytes);
  }
  return words += bytes;
}

class Reader final : public dap::Deserializer {
 public:
  Reader(JsonValue value, std::string& last_field) : value_(value), last_field_(last_field) {}

  bool deserialize(dap::boolean* out) const override {
    *out = value_.boolean();
    return value_.kind() == Kind::boolean;
  }
  bool deserialize(dap::integer* out) const override {
    *out = value_.integer();
    return value_.kind() == Kind::integer;
  }
  bool deserialize(dap::string* out) const override {
    *out = value_.string();
    return value_.kind() == Kind::string;
  }
  // No argument of these three kinds is used.
  bool deserialize(dap::number* /*out*/) const override { return false; }
  bool deserialize(dap::object* /*out*/) const override { return false; }
  bool deserialize(dap::any* /*out*/) const override { return false; }

  std::size_t count() const override {
    std::size_t items = 0;
    value_.each_item([&](JsonValue /*item*/) { ++items; });
    return items;
  }
  bool array(const std::function<bool(Deserializer*)>& read) const override {
    bool good = value_.kind() == Kind::array;
    value_.each_item([&](JsonValue item) {
      Reader reader(item, last_field_);
      good = good && read(&reader);
    });
    return good;
  }
  bool field(const std::string& name,
             const std::function<bool(Deserializer*)>& read) const override {
    // There is one adapter and one thread, so these may be left out.
    if (name == "adapterID" || name == "threadId") return true;
    last_field_ = name;
    Reader reader(value_.member(name), last_field_);
    const bool good = read(&reader);
    if (!good) last_field_ = name;
    return good;
  }

 private:
  JsonValue value_;
  std::string& last_field_;
};

// Writes one value. Its key waits for the value, since an optional one may turn out to be missing.
class Writer final : public dap::Serializer, public dap::FieldSerializer {
 public:
  Writer(JsonWriter& json, std::string_view key) : json_(json), key_(key) {}

  bool serialize(dap::boolean value) override {
    begin().boolean(value);
    return true;
  }
  bool serialize(dap::integer value) override {
    begin().integer(value);
    return true;
  }
  bool serialize(dap::number value) override {
    begin().real(value);
    return true;
  }
  bool serialize(const dap::string& value) override {
    begin().string(scrubbed(value));
    return true;
  }
  bool serialize(const dap::object& members) override {
    return object([&](FieldSerializer* fields) {
      for (const auto& [name, value] : members) fields->field(name, value);
      return true;
    });
  }
  bool serialize(const dap::any& value) override {
    return get_any_val(value) == nullptr ||
           get_any_type(value)->serialize(this, get_any_val(value));
  }

  bool array(std::size_t count, const std::function<bool(Serializer*)>& write) override {
    begin().begin_array();
    for (Writer item(json_, ""); count > 0; --count) write(&item);
    json_.end_array();
    return true;
  }
  bool object(const std::function<bool(FieldSerializer*)>& write) override {
    begin().begin_object();
    write(this);
    json_.end_object();
    return true;
  }
  bool field(const std::string& name, const SerializeFunc& write) override {
    Writer member(json_, name);
    return write(&member);
  }
  void remove() override {}

 private:
  JsonWriter& begin() {
    if (!key_.empty()) json_.key(key_);
    return json_;
  }

  JsonWriter& json_;
  std::string_view key_;
};

void write_body(JsonWriter& json, const dap::TypeInfo& type, const void* body) {
  Writer writer(json, "body");
  type.serialize(&writer, body);
}

void write_outcome(JsonWriter& json, const Reply& reply, bool success) {
  json.key("request_seq");
  json.integer(reply.request_number);
  json.key("command");
  json.string(scrubbed(reply.command));
  json.key("success");
  json.boolean(success);
}

}  // namespace

void read_arguments(JsonValue arguments, const dap::TypeInfo& type, void* request) {
  std::string last_field;
  const Reader reader(arguments, last_field);
  if (!type.deserialize(&reader, request)) {
    fail(Fault::argument, "the argument ", last_field, " is missing, or of the wrong kind");
  }
}

void Reply::succeed(const dap::TypeInfo& type, const void* response) const {
  client.send("response", [&](JsonWriter& json) {
    write_outcome(json, *this, true);
    write_body(json, type, response);
  });
}

void Reply::fail(std::string_view message) const {
  client.send("response", [&](JsonWriter& json) {
    write_outcome(json, *this, false);
    json.key("message");
    json.string(scrubbed(message.substr(0, longest_output)));
  });
}

void send_event(Client& client, const dap::TypeInfo& type, const void* event) {
  client.send("event", [&](JsonWriter& json) {
    json.key("event");
    json.string(type.name());
    write_body(json, type, event);
  });
}

void send_output(Client& client, const char* category, std::string_view words) {
  dap::OutputEvent event;
  event.category = category;
  event.output = words.substr(0, longest_output);
  send_event(client, event);
}

}  // namespace gmr::debugger
