#include "session/world_loan.hpp"

#include "base/text.hpp"
#include "system/files.hpp"
#include "system/local_socket.hpp"

namespace terrane {
namespace {

/// Each plugin folder starts with a zero, and this ends the grant. Whatever follows it revokes the loan.
constexpr std::string_view endOfGrant("\0\0", 2);

/// The name is the same by whatever path the world is reached.
std::string addressOf(const std::filesystem::path& world)
{
    const auto [device, number] = identityOf(world);
    return std::format("terrane-world-{}-{}", device, number);
}

class SocketRequest final : public WorldLender::Request {
public:
    explicit SocketRequest(LocalSocket socket) : socket_(std::move(socket)) {}

    void grant(std::span<const std::filesystem::path> pluginFolders, const JobControl& job) override
    {
        std::string text;
        for (const std::filesystem::path& folder : pluginFolders)
            if (!folder.empty())
                text += '\0' + folder.string();
        socket_.send(text.append(endOfGrant));
        for (bool isRevoked = false; socket_.receive(std::chrono::milliseconds(50));)
            if (job.stop.stop_requested() && !std::exchange(isRevoked, true))
                socket_.send("!");
            else if (job.progress && !isRevoked)
                job.progress(0);
    }

private:
    LocalSocket socket_;
};

} // namespace

WorldLender::WorldLender(const std::filesystem::path& world, std::function<void(std::shared_ptr<Request>)> requested)
    : thread_([named = LocalListener(addressOf(world)),
               requested = std::move(requested)](const std::stop_token& stop) mutable {
          // The name ends with this loop, so that after a failure commands are refused, instead of waiting for ever.
          LocalListener listener = std::move(named);
          std::ignore = attempt([&] {
              while (std::optional<LocalSocket> socket = listener.accept(stop))
                  requested(std::make_shared<SocketRequest>(*std::move(socket)));
          });
      })
{
}

std::unique_ptr<WorldLoan> WorldLoan::ask(const std::filesystem::path& world, std::function<void()> revoked)
{
    constexpr std::chrono::hours longWait(1);
    const std::optional<LocalSocket> socket = LocalSocket::connect(addressOf(world));
    if (!socket)
        return nullptr;
    std::string text;
    while (!text.contains(endOfGrant)) {
        const std::optional<std::string> more = socket->receive(longWait);
        if (!more)
            return nullptr;
        text += *more;
    }
    auto loan = std::make_unique<WorldLoan>();
    for (const auto folder : std::views::split(std::string_view(text).substr(0, text.find(endOfGrant)), '\0'))
        if (!folder.empty())
            loan->pluginFolders_.emplace_back(std::string_view(folder));
    loan->watcher_ = std::jthread([longWait, lender = *socket, isGranted = !text.ends_with('!'),
                                   revoked = std::move(revoked)](const std::stop_token& stop) {
        while (isGranted && !stop.stop_requested() && lender.receive(longWait, stop) == "") {
        }
        if (!stop.stop_requested())
            revoked();
    });
    return loan;
}

} // namespace terrane
