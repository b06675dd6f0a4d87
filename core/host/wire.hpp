#pragma once

// Two archives with one interface, so that one `serialize(archive, value)` both writes and reads a type. A type without
// such a function is sent as its bytes if it is plain, and otherwise as a range: a count, and then the elements.

#include "voxel/block.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <cstring>
#include <ranges>
#include <span>
#include <utility>

namespace terrane {

template <class Value, class Archive>
concept HasSerialize = requires(Archive& archive, Value& value) { serialize(archive, value); };

template <class Value, class Archive>
concept SentAsBytes = std::is_trivially_copyable_v<Value> && !std::is_pointer_v<Value> && !std::ranges::view<Value> &&
                      !HasSerialize<Value, Archive>;

template <class Range, class Archive>
concept SentInOnePiece =
    std::ranges::contiguous_range<Range> && SentAsBytes<std::ranges::range_value_t<Range>, Archive>;

class WireWriter {
public:
    static constexpr bool isReading = false;

    explicit WireWriter(std::span<std::byte> buffer) : buffer_(buffer) {}

    /// Throws if the buffer is full.
    void operator()(const auto&... values) { (write(values), ...); }
    std::size_t size() const { return size_; }

private:
    template <class Value>
    void write(const Value& value)
    {
        if constexpr (HasSerialize<Value, WireWriter>) {
            serialize(*this, const_cast<Value&>(value)); // It changes the value only when it reads.
        } else if constexpr (SentAsBytes<Value, WireWriter>) {
            append(std::as_bytes(std::span(&value, 1)));
        } else {
            write(std::size_t{std::ranges::size(value)});
            if constexpr (SentInOnePiece<Value, WireWriter>)
                append(std::as_bytes(std::span(value)));
            else
                std::ranges::for_each(value, [this](const auto& element) { this->write(element); });
        }
    }

    void append(std::span<const std::byte> bytes)
    {
        if (bytes.size() > buffer_.size() - size_)
            throwError(ErrorCode::TooLarge, "it has more to send than the {} MiB that it may", buffer_.size() >> 20);
        std::ranges::copy(bytes, buffer_.subspan(size_).begin());
        size_ += bytes.size();
    }

    std::span<std::byte> buffer_;
    std::size_t size_ = 0;
};

/// Copies each value out before it is validated, since the other side may still write, or have corrupted its memory.
class WireReader {
public:
    static constexpr bool isReading = true;
    /// Remembers parsed block states between messages. Parsing would take a tenth as long as generating a tile.
    using BlockCache = boost::unordered_flat_map<std::string, Block>;

    WireReader(std::span<const std::byte> message, BlockCache& blocks) : rest_(message), blocks_(&blocks) {}

    /// Throws if the message is too short or a value is invalid.
    void operator()(auto&... values) { (read(values), ...); }

    Block parseBlock(const std::string& state) const
    {
        if (const auto found = blocks_->find(state); found != blocks_->end())
            return found->second;
        return blocks_->emplace(state, valueOrThrow(Block::parse(state))).first->second;
    }

    static void require(bool isValid)
    {
        if (!isValid)
            throwError(ErrorCode::PluginFailed,
                       "its answer is garbled, so it has probably overwritten memory that is not its own");
    }

private:
    template <class Value>
    void read(Value& value)
    {
        if constexpr (HasSerialize<Value, WireReader>) {
            serialize(*this, value);
        } else if constexpr (SentAsBytes<Value, WireReader>) {
            std::memcpy(&value, take(1, sizeof(Value)).data(), sizeof(Value));
        } else {
            std::size_t count = 0;
            read(count);
            readElements(value, count);
        }
    }

    template <class Range>
    void readElements(Range& range, std::size_t count)
    {
        using Element = std::ranges::range_value_t<Range>;
        range.clear();
        if constexpr (SentInOnePiece<Range, WireReader>) {
            const auto bytes = take(count, sizeof(Element));
            range.resize(count);
            std::ranges::copy(bytes, std::as_writable_bytes(std::span(range)).begin());
        } else {
            for (; count > 0; --count) { // A wrong count runs into the end of the message before it takes much memory.
                Element element{};
                read(element);
                range.insert(range.end(), std::move(element));
            }
        }
    }

    std::span<const std::byte> take(std::size_t count, std::size_t size)
    {
        require(count <= rest_.size() / size);
        return std::exchange(rest_, rest_.subspan(count * size)).first(count * size);
    }

    std::span<const std::byte> rest_;
    BlockCache* blocks_;
};

/// For a value that is not simply a field: a writer sends `sent`, and a reader returns what arrived, as a `Received`.
template <class Received, class Archive>
Received transfer(Archive& archive, [[maybe_unused]] const auto& sent)
{
    Received received{};
    if constexpr (Archive::isReading)
        archive(received);
    else
        archive(sent);
    return received;
}

} // namespace terrane
