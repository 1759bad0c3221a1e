// HTTP on loopback, for one user's browser: the page's files, and the calls that it makes.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>

#include "cli/json.h"

namespace hazegen::cli::preview {

struct Reply {
  std::string type;
  std::string body;
  std::map<std::string, std::string> headers;
};

/// In ASCII, so that it suits a header too. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json);
Reply json_reply(const Json& json);

/// Each answers a POST of JSON to its name, on any thread. What it throws is sent as
/// {"error": message}.
using Routes = std::map<std::string, std::function<Reply(const Json&)>>;

/// Refuses any request that lacks the token, or that names another Host or Origin.
class Server {
 public:
  /// Binds the port, or any that is free for 0. Throws Error.
  Server(int port, const Routes& routes);
  ~Server();

  /// The page's, with the token in it.
  std::string address() const;
  /// Leads to the page, once. Unlike the address, it is safe in a command line, which other users
  /// of the machine can read.
  std::string one_time_address() const;

  /// Throws Error if the socket fails.
  void serve_until(const std::stop_token& stop);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hazegen::cli::preview
