#include "session/world_loan.hpp"

#include "base/system.hpp"
#include "base/text.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include <thread>

namespace terrane {
namespace {

namespace asio = boost::asio;
using LocalSocket = asio::local::stream_protocol::socket;

/// Each plugin folder ends in a zero, and this ends the grant.
constexpr std::string_view endOfGrant("\0\0", 2);

/// The name is in no folder, so it ends with its process, and is the same by whatever path the world is reached.
asio::local::stream_protocol::endpoint addressOf(const std::filesystem::path& world)
{
    const auto [device, number] = identityOf(world);
    return {std::string(1, '\0') + std::format("terrane-world-{}-{}", device, number)};
}

class SocketRequest final : public WorldLender::Request {
public:
    asio::io_context context;
    LocalSocket socket{context};

    void grant(std::span<const std::filesystem::path> pluginFolders, const JobControl& job) override
    {
        std::string text;
        for (const std::filesystem::path& folder : pluginFolders)
            text += folder.string() + '\0';
        boost::system::error_code gone;
        asio::write(socket, asio::buffer(text.append(endOfGrant)), gone);
        socket.async_wait(LocalSocket::wait_read, [](const boost::system::error_code&) {});
        while (context.run_for(std::chrono::milliseconds(50)) == 0)
            if (job.stop.stop_requested())
                std::ignore = socket.shutdown(LocalSocket::shutdown_send, gone);
            else if (job.progress)
                job.progress(0);
    }
};

class SocketLoan final : public WorldLoan {
public:
    SocketLoan() = default;
    SocketLoan(const SocketLoan&) = delete;
    SocketLoan& operator=(const SocketLoan&) = delete;
    ~SocketLoan() override { context_.stop(); }

    bool obtain(const std::filesystem::path& world, std::function<void()> revoked)
    {
        boost::system::error_code error;
        if (socket_.connect(addressOf(world), error) || !isSameUser(socket_.native_handle()))
            return false;
        std::string text;
        asio::read_until(socket_, asio::dynamic_buffer(text), endOfGrant, error);
        if (error)
            return false;
        for (const auto folder : std::views::split(text, '\0'))
            if (!folder.empty())
                folders_.emplace_back(std::string_view(folder));
        socket_.async_wait(LocalSocket::wait_read,
                           [revoked = std::move(revoked)](const boost::system::error_code&) { revoked(); });
        watcher_ = std::jthread([this] { context_.run(); });
        return true;
    }

    const std::vector<std::filesystem::path>& pluginFolders() const override { return folders_; }

private:
    asio::io_context context_;
    LocalSocket socket_{context_};
    std::vector<std::filesystem::path> folders_;
    std::jthread watcher_;
};

} // namespace

class WorldLender::Listener {
public:
    Listener(const std::filesystem::path& world, std::function<void(std::shared_ptr<Request>)> requested)
        : acceptor_(context_, addressOf(world)), requested_(std::move(requested))
    {
        acceptNext();
        thread_ = std::jthread([this] { std::ignore = attempt([this] { context_.run(); }); });
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() { context_.stop(); }

private:
    void acceptNext()
    {
        const auto request = std::make_shared<SocketRequest>();
        acceptor_.async_accept(request->socket, [this, request](const boost::system::error_code& error) {
            if (!error && isSameUser(request->socket.native_handle()))
                requested_(request);
            if (error)
                acceptor_.close(); // Commands are then refused, instead of waiting for ever.
            else
                acceptNext();
        });
    }

    asio::io_context context_;
    asio::local::stream_protocol::acceptor acceptor_;
    std::function<void(std::shared_ptr<Request>)> requested_;
    std::jthread thread_;
};

WorldLender::WorldLender(const std::filesystem::path& world, std::function<void(std::shared_ptr<Request>)> requested)
    : listener_(std::make_unique<Listener>(world, std::move(requested)))
{
}

WorldLender::~WorldLender() = default;

std::unique_ptr<WorldLoan> WorldLoan::ask(const std::filesystem::path& world, std::function<void()> revoked)
{
    auto loan = std::make_unique<SocketLoan>();
    return loan->obtain(world, std::move(revoked)) ? std::move(loan) : nullptr;
}

} // namespace terrane
