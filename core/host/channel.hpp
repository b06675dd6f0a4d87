#pragma once

#include "host/wire.hpp"
#include "system/crash_marker.hpp"
#include "system/process.hpp"

namespace terrane {

/// Carries one call at a time between a thread of the host and a thread of a helper. Messages lie in shared memory, and
/// only their lengths are sent.
class Channel {
public:
    /// This holds the largest tile: 126 chunks whose every voxel differs.
    static constexpr std::size_t defaultBytes = std::size_t{32} << 20;

    struct alignas(64) Flags {
        std::atomic<std::uint32_t> cancelled, progress;
        /// How much of a start or a script is done, in millionths. It is 0 until that is known.
        std::atomic<std::uint32_t> done;
        CrashRecord crash;
    };

    explicit Channel(Connection connection) : connection_(std::move(connection)) {}

    Flags& flags() const { return *reinterpret_cast<Flags*>(connection_.memory().data()); }
    std::span<std::byte> body() const { return connection_.memory().subspan(sizeof(Flags)); }
    bool ready(std::chrono::milliseconds timeout = {}) const { return connection_.ready(timeout); }

    void send(const WireWriter& written) const { connection_.send(written.size()); }
    /// Waits for a message. Returns nothing if the other side has gone.
    std::optional<WireReader> receive()
    {
        return connection_.receive().transform([this](std::uint64_t size) {
            return WireReader(body().first(std::min<std::size_t>(size, body().size())), blocks_);
        });
    }

private:
    Connection connection_;
    WireReader::BlockCache blocks_;
};

} // namespace terrane
