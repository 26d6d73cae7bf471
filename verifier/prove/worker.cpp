#include "prove/worker.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <new>
#include <system_error>
#include <utility>

namespace surefold {
namespace {

// An interruption ends a deadline early, so the parent looks this often.
constexpr int kMillisecondsBetweenLooks = 5;
// A child that heeds SIGINT in this time is kept, since a new one is slow to warm up.
constexpr double kSecondsToWindDown = 0.03;
constexpr int kForever = -1;

// A message is text that ends at a zero byte.
bool send_message(int socket, const std::string& message) {
  for (std::size_t sent = 0; sent <= message.size();) {
    const ssize_t count =
        send(socket, message.c_str() + sent, message.size() + 1 - sent, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) sent += count;
  }
  return true;
}

std::optional<std::string> receive_message(int socket, const Deadline* deadline) {
  std::string message;
  std::array<char, 1 << 14> buffer;
  while (message.empty() || message.back() != '\0') {
    if (deadline != nullptr && deadline->passed()) return std::nullopt;
    pollfd watched{.fd = socket, .events = POLLIN};
    if (poll(&watched, 1, deadline == nullptr ? kForever : kMillisecondsBetweenLooks) <= 0)
      continue;
    const ssize_t count = read(socket, buffer.data(), buffer.size());
    if (count <= 0) return std::nullopt;
    message.append(buffer.data(), count);
  }
  message.pop_back();
  return message;
}

// The child must never return into its copy of the parent's stack.
[[noreturn]] void run_child(Worker::Serve serve, int socket) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGINT, SIG_IGN);
  std::set_new_handler(nullptr);
  try {
    while (const std::optional<std::string> request = receive_message(socket, nullptr)) {
      send_message(socket, serve(*request));
    }
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

}  // namespace

std::optional<std::string> Worker::ask(const std::string& request, const Deadline& deadline) {
  if (deadline.passed()) return std::nullopt;
  if (child_ == 0) start();
  std::optional<std::string> reply;
  if (send_message(socket_, request)) reply = receive_message(socket_, &deadline);
  if (reply) return reply;
  kill(child_, SIGINT);
  const Deadline grace(kSecondsToWindDown);
  if (!receive_message(socket_, &grace)) stop();
  return std::nullopt;
}

void Worker::start() {
  std::array<int, 2> ends = {-1, -1};
  const pid_t child =
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a solver");
  close(ends[child == 0 ? 0 : 1]);
  if (child == 0) run_child(serve_, ends[1]);
  child_ = child;
  socket_ = ends[0];
}

void Worker::stop() {
  if (child_ == 0) return;
  kill(child_, SIGKILL);
  waitpid(std::exchange(child_, 0), nullptr, 0);
  close(socket_);
}

}  // namespace surefold
