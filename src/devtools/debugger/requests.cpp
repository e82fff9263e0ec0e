// The answers to a client's requests. One that throws is answered with the error's message.
#include <algorithm>
#include <filesystem>

#include "devtools/debugger/adapter.hpp"
#include "files/fs_path.hpp"

namespace gmr::debugger {
namespace {

using debugging::StepKind;

template <class Request>
Request read(JsonValue arguments) {
  Request request;
  read_arguments(arguments, *dap::TypeOf<Request>::type(), &request);
  return request;
}

template <class Response>
void answer(const Reply& reply, const Response& response) {
  reply.succeed(*dap::TypeOf<Response>::type(), &response);
}

// An optional member of `launch` or `attach`, whose arguments the protocol leaves to each adapter.
JsonValue setting(JsonValue arguments, const char* name, JsonValue::Kind kind, const char* wanted) {
  const JsonValue value = arguments.member(name);
  if (value.kind() != kind && value.kind() != JsonValue::Kind::null) {
    fail(Fault::argument, "\"", name, "\" must be ", wanted);
  }
  return value;
}

bool flag(JsonValue arguments, const char* name) {
  return setting(arguments, name, JsonValue::Kind::boolean, "true or false").boolean();
}

// Changes to the folder that is asked for, and gives the arguments of `gmr run`.
std::vector<std::string> run_arguments(JsonValue arguments) {
  const auto path = [&](const char* name) {
    const std::string_view given =
        setting(arguments, name, JsonValue::Kind::string, "a path").string();
    return std::string(given.empty() ? "." : given);
  };
  std::error_code failure;
  std::filesystem::current_path(to_path(path("cwd")), failure);
  if (failure) fail(Fault::file, "there is no folder named ", path("cwd"));
  std::vector<std::string> words{path("program")};
  Project::find(words[0]);  // so that it is the launch that fails
  setting(arguments, "args", JsonValue::Kind::array, "a list").each_item([&](JsonValue word) {
    words.push_back(word.kind() == JsonValue::Kind::string ? std::string(word.string())
                                                           : word.to_json());
  });
  return words;
}

dap::ExceptionBreakpointsFilter error_filter(const char* name, const char* label, bool by_default) {
  dap::ExceptionBreakpointsFilter filter;
  filter.filter = name;
  filter.label = label;
  filter.def = by_default;
  return filter;
}

// cppdap has three structures with these members.
template <class Shown>
Shown show(const debugging::Variable& variable, std::string Shown::*summary) {
  Shown shown;
  shown.*summary = variable.summary;
  shown.type = variable.type;
  shown.variablesReference = variable.reference;
  if (variable.reference != 0 && variable.items > 0) shown.indexedVariables = variable.items;
  return shown;
}

}  // namespace

// `handle` may give nothing, if the response has no members.
template <class Request, class Handle>
void Adapter::on(Handle handle) {
  handlers_[dap::TypeOf<Request>::type()->name()] = [handle](JsonValue arguments,
                                                             const Reply& reply) {
    typename Request::Response response;
    if constexpr (std::is_void_v<decltype(handle(Request()))>) {
      handle(read<Request>(arguments));
    } else {
      response = handle(read<Request>(arguments));
    }
    answer(reply, response);
  };
}

void Adapter::add_handlers() {
  handlers_["initialize"] = std::bind_front(&Adapter::initialize, this);
  handlers_["launch"] = handlers_["attach"] = std::bind_front(&Adapter::start, this);
  handlers_["disconnect"] = std::bind_front(&Adapter::disconnect, this);
  on<dap::ConfigurationDoneRequest>([this](const auto& /*request*/) {
    conversation_.is_configured = true;
    attach_if_ready();
  });
  on<dap::TerminateRequest>([this](const auto& /*request*/) { end_game(); });

  on<dap::SetBreakpointsRequest>(std::bind_front(&Adapter::set_breakpoints, this));
  on<dap::SetExceptionBreakpointsRequest>([this](const auto& request) {
    constexpr std::array<std::string_view, 2> names{"all", "uncaught"};
    for (const std::string& name : request.filters) {
      if (std::ranges::count(names, name) == 0) fail_unknown("filter", name, names);
    }
    conversation_.stops_at_all_errors = std::ranges::count(request.filters, "all") > 0;
    conversation_.stops_at_uncaught_errors = std::ranges::count(request.filters, "uncaught") > 0;
  });

  on<dap::ContinueRequest>([this](const auto& /*request*/) { resume(std::nullopt); });
  on<dap::NextRequest>([this](const auto& /*request*/) { resume(StepKind::over); });
  on<dap::StepInRequest>([this](const auto& /*request*/) { resume(StepKind::in); });
  on<dap::StepOutRequest>([this](const auto& /*request*/) { resume(StepKind::out); });
  on<dap::PauseRequest>([this](const auto& /*request*/) {
    if (!conversation_.has_game || conversation_.only_runs) {
      fail(Fault::state, "no game is being debugged");
    }
    if (stop_ != nullptr) return;
    conversation_.pause_reason = "pause";
    conversation_.frames_since_pause = 0;
    attach_if_ready();
  });

  on<dap::ThreadsRequest>([](const auto& /*request*/) {
    dap::ThreadsResponse response;
    response.threads.push_back({the_thread, "game"});
    return response;
  });
  on<dap::StackTraceRequest>(std::bind_front(&Adapter::stack_trace, this));
  on<dap::ScopesRequest>(std::bind_front(&Adapter::scopes, this));
  on<dap::VariablesRequest>(std::bind_front(&Adapter::variables, this));
  on<dap::SetVariableRequest>([this](const auto& request) {
    return show(stop().set_variable(request.variablesReference, request.name, request.value),
                &dap::SetVariableResponse::value);
  });
  on<dap::EvaluateRequest>(std::bind_front(&Adapter::evaluate, this));
  on<dap::ExceptionInfoRequest>([this](const auto& /*request*/) { return exception_info(); });
}

void Adapter::initialize(JsonValue arguments, const Reply& reply) {
  const auto request = read<dap::InitializeRequest>(arguments);
  if (request.pathFormat.value("path") != "path") {
    fail(Fault::argument, "files must be named by paths, and not by URIs");
  }
  conversation_.line_offset = request.linesStartAt1.value(true) ? 0 : -1;
  conversation_.column_offset = request.columnsStartAt1.value(true) ? 0 : -1;

  dap::InitializeResponse abilities;
  abilities.supportsConfigurationDoneRequest = true;
  abilities.supportsConditionalBreakpoints = true;
  abilities.supportsHitConditionalBreakpoints = true;
  abilities.supportsLogPoints = true;
  abilities.supportsDelayedStackTraceLoading = true;
  abilities.supportsEvaluateForHovers = true;
  abilities.supportsSetVariable = true;
  abilities.supportsExceptionInfoRequest = true;
  abilities.supportsTerminateRequest = true;
  abilities.supportTerminateDebuggee = true;
  abilities.exceptionBreakpointFilters = std::vector{
      error_filter("all", "All errors", false), error_filter("uncaught", "Uncaught errors", true)};
  answer(reply, abilities);
  send_event(reply.client, dap::InitializedEvent());
}

void Adapter::start(JsonValue arguments, const Reply& reply) {
  if (conversation_.has_game) fail(Fault::state, "a game is being debugged already");
  if (launch && reply.command != "launch") {
    fail(Fault::state,
         "gmr debug launches a game. To attach, connect to the port of gmr run --debug.");
  }
  if (!launch && reply.command != "attach") {
    fail(Fault::state, "this game is running already, so attach to it");
  }
  const bool only_runs = flag(arguments, "noDebug");
  const bool stops_on_entry = flag(arguments, "stopOnEntry") && !only_runs;
  if (launch) launch(run_arguments(arguments));
  conversation_.has_game = true;
  conversation_.only_runs = only_runs;
  if (stops_on_entry) conversation_.pause_reason = "entry";
  answer(reply, dap::LaunchResponse());
  attach_if_ready();
}

void Adapter::disconnect(JsonValue arguments, const Reply& reply) {
  const auto request = read<dap::DisconnectRequest>(arguments);
  answer(reply, dap::DisconnectResponse());
  let_client_go(request.terminateDebuggee.value(launch != nullptr));
}

void Adapter::resume(std::optional<StepKind> step) {
  stop();
  if (step) debuggee_.step(*step);
  stop_ = nullptr;
}

debugging::Stop& Adapter::stop() const {
  if (stop_ == nullptr) fail(Fault::state, "the game is not stopped");
  return *stop_;
}

// A stop between frames shows one frame too, for the main object.
std::size_t Adapter::frame_index(std::int64_t id) const {
  const auto count = static_cast<std::int64_t>(std::max<std::size_t>(stop().depth(), 1));
  if (id < 1 || id > count) fail(Fault::argument, "there is no frame ", id, " at this stop");
  return static_cast<std::size_t>(id - 1);
}

dap::SetBreakpointsResponse Adapter::set_breakpoints(const dap::SetBreakpointsRequest& request) {
  if (request.source.path.value("").empty()) fail(Fault::argument, "the source has no path");
  const auto line = [this](std::int64_t given) {
    return static_cast<int>(std::clamp<std::int64_t>(given, 0, 1 << 30)) -
           conversation_.line_offset;
  };
  std::vector<Breakpoint::Request> wanted;
  if (request.breakpoints) {
    for (const dap::SourceBreakpoint& it : *request.breakpoints) {
      wanted.push_back({line(it.line), it.condition.value(""), it.hitCondition.value(""),
                        it.logMessage.value("")});
    }
  } else if (request.lines) {
    for (const dap::integer given : *request.lines) wanted.push_back({line(given)});
  }
  dap::SetBreakpointsResponse response;
  for (const Breakpoint& breakpoint : breakpoints_.set(*request.source.path, wanted)) {
    response.breakpoints.push_back(to_dap(breakpoint));
  }
  debuggee_.breakpoints_changed();
  return response;
}

dap::StackTraceResponse Adapter::stack_trace(const dap::StackTraceRequest& request) {
  const auto depth = static_cast<std::int64_t>(stop().depth());
  const std::int64_t total = std::max<std::int64_t>(depth, 1);
  const auto first = std::clamp<std::int64_t>(request.startFrame.value(0), 0, total);
  const auto levels = std::clamp<std::int64_t>(request.levels.value(0), 0, total);
  dap::StackTraceResponse response;
  response.totalFrames = total;
  for (std::int64_t i = first; i < total && (levels == 0 || i < first + levels); ++i) {
    const debugging::StackEntry entry =
        i < depth ? stop().frame(i) : debugging::StackEntry{"between frames"};
    dap::StackFrame& frame = response.stackFrames.emplace_back();
    frame.id = i + 1;
    frame.name = entry.name;
    const std::string path = entry.file.empty() ? "" : breakpoints_.path_of(entry.file);
    if (path.empty()) continue;
    dap::Source source;
    source.name = entry.file.substr(entry.file.rfind('/') + 1);
    source.path = path;
    frame.source = source;
    frame.line = entry.line + conversation_.line_offset;
    frame.column = 1 + conversation_.column_offset;
  }
  return response;
}

dap::ScopesResponse Adapter::scopes(const dap::ScopesRequest& request) {
  const std::size_t frame = frame_index(request.frameId);
  dap::ScopesResponse response;
  const auto add = [&](const char* name, std::int64_t reference) {
    dap::Scope& scope = response.scopes.emplace_back();
    scope.name = name;
    scope.variablesReference = reference;
  };
  add("Locals", stop().locals(frame));
  add("Instance variables", stop().instance_variables(frame));
  add("Globals", stop().globals());
  response.scopes[0].presentationHint = "locals";
  return response;
}

dap::VariablesResponse Adapter::variables(const dap::VariablesRequest& request) {
  const std::string filter = request.filter.value("");
  const debugging::Page page{.named = filter != "indexed" && request.start.value(0) == 0,
                             .indexed = filter != "named",
                             .start = request.start.value(0),
                             .count = request.count.value(0)};
  dap::VariablesResponse response;
  for (const debugging::Variable& variable : stop().variables(request.variablesReference, page)) {
    response.variables.push_back(show(variable, &dap::Variable::value));
    response.variables.back().name = variable.name;
  }
  return response;
}

dap::EvaluateResponse Adapter::evaluate(const dap::EvaluateRequest& request) {
  const std::size_t frame = request.frameId ? frame_index(*request.frameId) : SIZE_MAX;
  if (vm_ == nullptr) fail(Fault::state, "the game is not running");
  std::optional<debugging::Stop> moment;
  debugging::Stop& where = stop_ != nullptr ? *stop_ : moment.emplace(debuggee_);
  has_held_ = true;
  debugging::Variable result = where.evaluate(frame, request.expression);
  if (moment) result.reference = 0;
  flush_output();
  return show(result, &dap::EvaluateResponse::result);
}

dap::ExceptionInfoResponse Adapter::exception_info() {
  const std::optional<ruby::ScriptError> error = stop().error();
  if (!error) fail(Fault::state, "the game is not stopped at an error");
  dap::ExceptionInfoResponse response;
  response.exceptionId = error->class_name;
  response.description = text(error->message, error->hint.empty() ? "" : "\n", error->hint);
  response.breakMode = error_is_uncaught_ ? "unhandled" : "always";
  return response;
}

}  // namespace gmr::debugger
