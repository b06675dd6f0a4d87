#pragma once

#include "base/process.hpp"
#include "base/result.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace terrane {

template <class Value>
concept Plain = std::is_trivially_copyable_v<Value> && !std::is_pointer_v<Value> && !std::ranges::view<Value>;

class WireWriter {
public:
    explicit WireWriter(std::span<std::byte> room) : room_(room) {}

    void put(const Plain auto& value) { append(std::as_bytes(std::span(&value, 1))); }
    void put(std::string_view text) { putArray(std::span(text)); }
    template <Plain Value>
    void putArray(std::span<const Value> values)
    {
        put(values.size());
        append(std::as_bytes(values));
    }
    std::size_t size() const { return size_; }

private:
    void append(std::span<const std::byte> bytes)
    {
        if (bytes.size() > room_.size() - size_)
            throwError("it has more to send than the {} MiB that it may", room_.size() >> 20);
        std::ranges::copy(bytes, room_.subspan(size_).begin());
        size_ += bytes.size();
    }

    std::span<std::byte> room_;
    std::size_t size_ = 0;
};

/// Copies each value out before it is looked at, since the other side may still be writing, or be mad.
class WireReader {
public:
    explicit WireReader(std::span<const std::byte> message) : rest_(message) {}

    template <Plain Value>
    Value get()
    {
        Value value;
        std::memcpy(&value, take(1, sizeof(Value)).data(), sizeof(Value));
        return value;
    }
    bool flag() { return get<std::uint8_t>() != 0; }
    std::string text() { return array<std::string>(); }
    template <class Container>
    Container array()
    {
        const auto count = get<std::size_t>();
        const auto bytes = take(count, sizeof(typename Container::value_type));
        Container values;
        values.resize(count);
        std::ranges::copy(bytes, std::as_writable_bytes(std::span(values)).begin());
        return values;
    }

    static void require(bool sane)
    {
        if (!sane)
            throwError("its answer is garbled, so it has probably overwritten memory that is not its own");
    }

private:
    std::span<const std::byte> take(std::size_t count, std::size_t size)
    {
        require(count <= rest_.size() / size);
        return std::exchange(rest_, rest_.subspan(count * size)).first(count * size);
    }

    std::span<const std::byte> rest_;
};

/// Carries one call at a time between a thread of the host and one of a helper. Messages lie in shared memory, and
/// only their lengths cross the link.
class Channel {
public:
    /// More than the largest tile: 126 chunks whose every voxel differs.
    static constexpr std::size_t usualBytes = std::size_t{32} << 20;

    struct alignas(64) Flags {
        std::atomic<std::uint32_t> cancelled, progress, crashed;
    };

    Channel(Link link, const Descriptor& memory) : link_(std::move(link)), memory_(memory) {}

    Flags& flags() const { return *reinterpret_cast<Flags*>(memory_.bytes().data()); }
    std::span<std::byte> body() const { return memory_.bytes().subspan(sizeof(Flags)); }
    bool ready(std::chrono::milliseconds patience = {}) const { return link_.ready(patience); }

    void send(const WireWriter& written) const { link_.send(written.size()); }
    /// Waits. Nothing if the other side has gone.
    std::optional<WireReader> receive() const
    {
        return link_.receive().transform([this](const Link::Message& message) {
            return WireReader(body().first(std::min<std::size_t>(message.value, body().size())));
        });
    }

private:
    Link link_;
    SharedMemory memory_;
};

} // namespace terrane
