#include "system/local_socket.hpp"

#include "system/linux/descriptor.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>

namespace terrane {

struct LocalSocket::State {
    Descriptor socket;
};

struct LocalListener::State {
    Descriptor socket;
};

namespace {

/// Calls `bind` or `connect`. A leading zero puts the name in Linux's abstract namespace.
bool useName(int (*call)(int, const sockaddr*, socklen_t), const Descriptor& socket, std::string_view name)
{
    sockaddr_un address{AF_UNIX, {}};
    const std::size_t length =
        offsetof(sockaddr_un, sun_path) + 1 + name.copy(&address.sun_path[1], sizeof(address.sun_path) - 1);
    return TEMP_FAILURE_RETRY(
               call(socket.number(), reinterpret_cast<const sockaddr*>(&address), static_cast<socklen_t>(length))) == 0;
}

Descriptor newSocket()
{
    return Descriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
}

std::optional<LocalSocket> ifOfSameUser(Descriptor socket)
{
    ucred peer{};
    socklen_t size = sizeof(peer);
    if (getsockopt(socket.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != geteuid())
        return std::nullopt;
    return LocalSocket(std::make_shared<const LocalSocket::State>(std::move(socket)));
}

bool awaitReadable(const Descriptor& socket, int milliseconds, const std::stop_token& stop)
{
    const Descriptor alarm(eventfd(0, EFD_CLOEXEC));
    const std::stop_callback wake(stop, [&] { eventfd_write(alarm.number(), 1); });
    std::array<pollfd, 2> watched{{{socket.number(), POLLIN, 0}, {alarm.number(), POLLIN, 0}}};
    return TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), milliseconds)) > 0 && watched[1].revents == 0;
}

} // namespace

std::optional<LocalSocket> LocalSocket::connect(std::string_view name)
{
    Descriptor socket = newSocket();
    return useName(::connect, socket, name) ? ifOfSameUser(std::move(socket)) : std::nullopt;
}

void LocalSocket::send(std::string_view bytes) const
{
    for (ssize_t sent = 0; sent >= 0 && !bytes.empty();
         bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0))))
        sent = TEMP_FAILURE_RETRY(::send(state_->socket.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

std::optional<std::string> LocalSocket::receive(std::chrono::milliseconds timeout, const std::stop_token& stop) const
{
    if (!awaitReadable(state_->socket, static_cast<int>(timeout.count()), stop))
        return "";
    std::array<char, 4096> buffer{};
    const ssize_t count = TEMP_FAILURE_RETRY(recv(state_->socket.number(), buffer.data(), buffer.size(), 0));
    if (count <= 0)
        return std::nullopt;
    return std::string(buffer.data(), static_cast<std::size_t>(count));
}

LocalListener::LocalListener(std::string_view name) : state_(std::make_shared<State>(newSocket()))
{
    requireResource(useName(bind, state_->socket, name) && listen(state_->socket.number(), SOMAXCONN) == 0);
}

std::optional<LocalSocket> LocalListener::accept(const std::stop_token& stop)
{
    while (awaitReadable(state_->socket, -1, stop)) {
        const int number = accept4(state_->socket.number(), nullptr, nullptr, SOCK_CLOEXEC);
        if (number < 0)
            break;
        if (std::optional<LocalSocket> socket = ifOfSameUser(Descriptor(number)))
            return socket;
    }
    return std::nullopt;
}

} // namespace terrane
