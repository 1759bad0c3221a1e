#include "cli/preview/server.h"

#include <httplib.h>

#include <atomic>
#include <filesystem>
#include <random>
#include <system_error>

#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen::cli::preview {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr size_t kMaxRequestBytes = 8 << 20;
constexpr int kBadRequest = 400;
constexpr int kForbidden = 403;
constexpr int kNotFound = 404;
constexpr int kServerError = 500;

/// A path that starts with 128 random bits.
std::string random_folder() {
  std::random_device random("/dev/urandom");
  std::string folder = "/";
  for (int byte = 0; byte < 16; ++byte) folder += format_hex(static_cast<unsigned char>(random()));
  return folder + '/';
}

/// Takes the same time wherever the first difference is.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int differences = 0;
  for (size_t i = 0; i < secret.size(); ++i) differences |= text[i] ^ secret[i];
  return differences == 0;
}

/// httplib compresses text unless a provider gives it, and that takes longer than drawing a frame.
void send_reply(Reply reply, httplib::Response& response) {
  for (const auto& [name, value] : reply.headers) response.set_header(name, value);
  const auto body = std::make_shared<const std::string>(std::move(reply.body));
  response.set_content_provider(body->size(), reply.type,
                                [body](size_t offset, size_t length, httplib::DataSink& sink) {
                                  // A Range header may ask for anything.
                                  return offset < body->size() && length <= body->size() - offset &&
                                         sink.write(body->data() + offset, length);
                                });
}

void send_error(int status, const std::string& message, httplib::Response& response) {
  response.status = status;
  send_reply(json_reply({{"error", message}}), response);
}

void send_page_file(const std::string& name, httplib::Response& response) {
  static const std::map<std::string_view, std::string_view> files{
#include "preview_files.inc"
  };
  static const std::map<std::string, std::string> types{{".html", "text/html"},
                                                        {".css", "text/css"},
                                                        {".js", "text/javascript"},
                                                        {".svg", "image/svg+xml"}};
  const auto file = files.find(name.empty() ? "preview/index.html" : name.c_str());
  if (file == files.end()) return send_error(kNotFound, "there is no such page", response);
  const std::string& type = types.at(std::filesystem::path(file->first).extension());
  send_reply({type + "; charset=utf-8", std::string(file->second)}, response);
}

void answer_call(const Routes::mapped_type& route, const std::string& body,
                 httplib::Response& response) {
  try {
    // Copying and comparing JSON take stack for each level.
    const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
      if (depth > 4) throw UsageError("the request is nested too deeply");
      return true;
    };
    send_reply(route(Json::parse(body, limit_depth)), response);
  } catch (const UsageError& error) {
    send_error(kBadRequest, error.what(), response);
  } catch (const Json::exception& error) {
    send_error(kBadRequest, error.what(), response);
  } catch (const std::exception& error) {
    send_error(kServerError, error.what(), response);
  }
}

}  // namespace

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Reply json_reply(const Json& json) { return {"application/json", json_text(json)}; }

struct Server::State {
  /// As a browser writes it in a Host header.
  std::string host(const std::string& name) const {
    return port == 80 ? name : name + ':' + std::to_string(port);
  }

  /// Answers the requests that must not reach a route, before their bodies are read.
  bool turns_away(const httplib::Request& request, httplib::Response& response) {
    const std::string named = request.get_header_value("Host");
    // Another site's name may be made to resolve to this machine.
    if (named != host(kLoopback) && named != host("localhost")) {
      send_error(kForbidden, "the preview answers only at " + host(kLoopback), response);
    } else if (request.has_header("Origin") &&
               request.get_header_value("Origin") != "http://" + named) {
      send_error(kForbidden, "the preview answers only its own page", response);
    } else if (starts_with_secret(request.path, folder)) {
      return false;
    } else if (starts_with_secret(request.path, one_time_folder) && !is_opened.exchange(true)) {
      response.set_redirect(folder);
    } else {
      send_error(kForbidden, "open the whole address that hazegen preview printed", response);
    }
    return true;
  }

  void bind(int wanted) {
    // httplib's own option, SO_REUSEPORT, would let two previews share a port.
    http.set_socket_options([](socket_t socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    port = wanted == 0 ? http.bind_to_any_port(kLoopback) : wanted;
    if (wanted == 0 ? port > 0 : http.bind_to_port(kLoopback, port)) return;
    const std::string cause = std::generic_category().message(errno);
    throw Error("cannot listen on " + std::string(kLoopback) + ':' + std::to_string(wanted) + ": " +
                cause + "; --port picks another");
  }

  const std::string folder = random_folder();
  const std::string one_time_folder = random_folder();
  std::atomic<bool> is_opened = false;
  int port = 0;
  httplib::Server http;
};

Server::Server(int port, const Routes& routes) : state_(std::make_unique<State>()) {
  httplib::Server& http = state_->http;
  // An idle connection holds a thread, and each browser keeps up to six.
  http.new_task_queue = [] { return new httplib::ThreadPool(32); };
  http.set_tcp_nodelay(true);
  http.set_keep_alive_max_count(1000);
  http.set_payload_max_length(kMaxRequestBytes);
  http.set_default_headers(
      {{"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  http.set_pre_routing_handler([this](const auto& request, auto& response) {
    using enum httplib::Server::HandlerResponse;
    return state_->turns_away(request, response) ? Handled : Unhandled;
  });

  http.Get(state_->folder + "(.{0,100})", [](const auto& request, auto& response) {
    send_page_file(request.matches[1], response);
  });
  for (const auto& [name, route] : routes) {
    http.Post(state_->folder + name, [route = route](const auto& request, auto& response) {
      answer_call(route, request.body, response);
    });
  }
  state_->bind(port);
}

Server::~Server() = default;

std::string Server::address() const { return "http://" + state_->host(kLoopback) + state_->folder; }

std::string Server::one_time_address() const {
  return "http://" + state_->host(kLoopback) + state_->one_time_folder;
}

void Server::serve_until(const std::stop_token& stop) {
  const std::stop_callback on_stop(stop, [this] { state_->http.stop(); });
  state_->http.listen_after_bind();
  if (!stop.stop_requested()) throw Error("the preview's socket failed");
}

}  // namespace hazegen::cli::preview
