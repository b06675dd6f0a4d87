#include "world/clip.hpp"

#include <cstring>

namespace terrane {
namespace {

template <class Value>
Value takeValue(std::span<const std::byte>& rest)
{
    if (rest.size() < sizeof(Value))
        throwError(ErrorCode::Damaged, "it is cut short");
    Value value{};
    std::memcpy(&value, rest.data(), sizeof(Value));
    rest = rest.subspan(sizeof(Value));
    return value;
}

} // namespace

std::vector<std::byte> Clip::encode() const
{
    std::vector bytes(std::from_range, std::as_bytes(std::span(&box, 1)));
    for (const Patch& patch : patches) {
        const std::vector<std::byte> encoded = encodePatch(patch);
        const std::uint64_t size = encoded.size();
        bytes.append_range(std::as_bytes(std::span(&size, 1)));
        bytes.append_range(encoded);
    }
    return bytes;
}

Result<Clip> Clip::decode(std::span<const std::byte> bytes)
{
    const auto read = [&] {
        Clip clip{takeValue<Box>(bytes), {}};
        if (clip.box.empty() || !HeightRange{HeightRange::lowest, HeightRange::highest}.bounds().contains(clip.box) ||
            clip.box.chunks().volume() > maxChunks)
            throwError(ErrorCode::Damaged, "its size is impossible");
        while (std::ssize(clip.patches) < clip.box.chunks().volume()) {
            const auto size = takeValue<std::uint64_t>(bytes);
            if (size > bytes.size())
                throwError(ErrorCode::Damaged, "it is cut short");
            clip.patches.push_back(valueOrThrow(decodePatch(bytes.first(size))));
            bytes = bytes.subspan(size);
        }
        return clip;
    };
    return attempt(read);
}

} // namespace terrane
