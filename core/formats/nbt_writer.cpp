#include "formats/nbt_writer.hpp"

#include <algorithm>

namespace terrane::nbt {

Writer Writer::root(std::string_view name)
{
    Writer writer;
    writer.open(name);
    return writer;
}

void Writer::head(Type type, std::string_view name)
{
    bytes.push_back(static_cast<char>(type));
    append(bytes, static_cast<std::uint16_t>(name.size()));
    bytes.append(name);
}

void Writer::list(std::string_view name, Type itemType, std::size_t count)
{
    head(Type::List, name);
    bytes.push_back(static_cast<char>(itemType));
    append(bytes, static_cast<std::int32_t>(count));
}

void Writer::array(Type type, std::string_view name, std::size_t count)
{
    head(type, name);
    append(bytes, static_cast<std::int32_t>(count));
}

void Writer::byte(std::string_view name, int value)
{
    head(Type::Byte, name);
    bytes.push_back(static_cast<char>(value));
}

void Writer::shortInteger(std::string_view name, int value)
{
    head(Type::Short, name);
    append(bytes, static_cast<std::uint16_t>(value));
}

void Writer::integer(std::string_view name, std::int32_t value)
{
    head(Type::Int, name);
    append(bytes, value);
}

void Writer::longInteger(std::string_view name, std::int64_t value)
{
    head(Type::Long, name);
    append(bytes, value);
}

void Writer::number(std::string_view name, double value)
{
    head(Type::Double, name);
    append(bytes, std::bit_cast<std::uint64_t>(value));
}

/// Java writes a character past U+FFFF as two surrogates of three bytes each.
void Writer::textPayload(std::string_view value)
{
    std::string modified;
    for (std::size_t at = 0; at < value.size(); ++at) {
        const auto bits = [&](std::size_t offset, unsigned mask) {
            return static_cast<unsigned char>(value[at + offset]) & mask;
        };
        if (bits(0, 0xf8) != 0xf0 || at + 3 >= value.size()) {
            modified.push_back(value[at]);
            continue;
        }
        const unsigned point = (bits(0, 7) << 18 | bits(1, 63) << 12 | bits(2, 63) << 6 | bits(3, 63)) - 0x10000;
        for (const unsigned unit : {0xd800 + (point >> 10 & 1023), 0xdc00 + (point & 1023)})
            modified += {'\xed', static_cast<char>(0x80 | (unit >> 6 & 63)), static_cast<char>(0x80 | (unit & 63))};
        at += 3;
    }
    if (modified.size() > 0xffff)
        throwError(ErrorCode::TooLarge, "a text of {} bytes is longer than the 65535 that NBT can hold",
                   modified.size());
    append(bytes, static_cast<std::uint16_t>(modified.size()));
    bytes.append(modified);
}

void Writer::text(std::string_view name, std::string_view value)
{
    head(Type::Text, name);
    textPayload(value);
}

void Writer::texts(std::string_view name, std::span<const std::string_view> values)
{
    list(name, Type::Text, values.size());
    for (const std::string_view value : values)
        textPayload(value);
}

void Writer::integers(std::string_view name, std::initializer_list<std::int32_t> values)
{
    array(Type::Ints, name, values.size());
    for (const std::int32_t value : values)
        append(bytes, value);
}

void Writer::numbers(std::string_view name, std::initializer_list<double> values)
{
    list(name, Type::Double, values.size());
    for (const double value : values)
        append(bytes, std::bit_cast<std::uint64_t>(value));
}

void Writer::compounds(std::string_view name, std::span<const std::string> payloads)
{
    list(name, Type::Compound, payloads.size());
    for (const std::string& payload : payloads)
        bytes.append(payload);
}

void Writer::copy(std::string_view name, Tag tag)
{
    head(tag.type(), name);
    bytes.append(tag.payload());
}

void Writer::copyMembers(Tag compound, std::initializer_list<std::string_view> except)
{
    compound.forEachMember([&](std::string_view name, Tag member) {
        if (!std::ranges::contains(except, name))
            copy(name, member);
    });
}

} // namespace terrane::nbt
