#include "formats/images/samples.hpp"

namespace terrane {
namespace {

template <class Sample, class Word>
void unpackWords(const char* row, std::size_t first, std::size_t stride, std::span<float> out, std::endian order)
{
    for (std::size_t at = 0; at < out.size(); ++at) {
        const auto word = load<Word, std::endian::native>(row + (first + at * stride) * sizeof(Word));
        out[at] = static_cast<float>(std::bit_cast<Sample>(order == std::endian::native ? word : std::byteswap(word)));
    }
}

std::uint64_t packedSampleAt(const SampleType& type, const char* row, std::size_t index)
{
    std::uint64_t value = 0;
    for (std::size_t bit = index * type.bits; bit < (index + 1) * type.bits; ++bit)
        value = value << 1 | (load<std::uint8_t>(row + bit / 8) >> (7 - bit % 8) & 1);
    return value;
}

template <class Word>
void unpackIntegers(const SampleType& type, const char* row, std::size_t first, std::size_t stride,
                    std::span<float> out)
{
    if (type.kind == SampleType::Kind::Signed)
        unpackWords<std::make_signed_t<Word>, Word>(row, first, stride, out, type.order);
    else
        unpackWords<Word, Word>(row, first, stride, out, type.order);
}

} // namespace

std::optional<SampleType> SampleType::of(ElevationOptions::Encoding encoding)
{
    using enum ElevationOptions::Encoding;
    switch (encoding) {
    case U8: return SampleType{};
    case U16Little: return SampleType{Kind::Unsigned, 16, std::endian::little};
    case U16Big: return SampleType{Kind::Unsigned, 16, std::endian::big};
    case I16Little: return SampleType{Kind::Signed, 16, std::endian::little};
    case I16Big: return SampleType{Kind::Signed, 16, std::endian::big};
    case F32Little: return SampleType{Kind::Float, 32, std::endian::little};
    case F32Big: return SampleType{Kind::Float, 32, std::endian::big};
    default: return std::nullopt;
    }
}

void SampleType::requireReadable() const
{
    if (kind == Kind::Float ? bits != 16 && bits != 32 && bits != 64 : bits == 0 || (bits > 32 && bits != 64))
        throwError(ErrorCode::Unsupported,
                   "its samples are {} of {} bits, which are not read; save it with 8, 16 or 32 bits",
                   kind == Kind::Float ? "floats" : "integers", bits);
}

std::optional<ValueRange> SampleType::fullRange() const
{
    if (kind != Kind::Unsigned || bits > 16)
        return std::nullopt;
    return ValueRange{0, static_cast<float>((1U << bits) - 1)};
}

void SampleType::unpack(const char* row, std::size_t first, std::size_t stride, std::span<float> out) const
{
    if (kind == Kind::Float && bits == 16)
        unpackWords<_Float16, std::uint16_t>(row, first, stride, out, order);
    else if (kind == Kind::Float && bits == 32)
        unpackWords<float, std::uint32_t>(row, first, stride, out, order);
    else if (kind == Kind::Float)
        unpackWords<double, std::uint64_t>(row, first, stride, out, order);
    else if (bits == 8)
        unpackIntegers<std::uint8_t>(*this, row, first, stride, out);
    else if (bits == 16)
        unpackIntegers<std::uint16_t>(*this, row, first, stride, out);
    else if (bits == 32)
        unpackIntegers<std::uint32_t>(*this, row, first, stride, out);
    else if (bits == 64)
        unpackIntegers<std::uint64_t>(*this, row, first, stride, out);
    else
        for (std::size_t at = 0; at < out.size(); ++at) {
            const auto value = static_cast<std::int64_t>(packedSampleAt(*this, row, first + at * stride));
            const bool isNegative = kind == Kind::Signed && value >> (bits - 1) != 0;
            out[at] = static_cast<float>(isNegative ? value - (std::int64_t{1} << bits) : value);
        }
}

} // namespace terrane
