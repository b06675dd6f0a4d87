#pragma once

#include <boost/serialization/array_wrapper.hpp>
#include <boost/serialization/version.hpp>
#include <terrane/lod_source.hpp>

#include <stdexcept>

namespace lodcache {

using terrane::sdk::LodSource;

/// Holds a region in the form that compresses best: planes of single bytes, mostly differences from a neighbour.
class Payload {
public:
    /// To change the layout, raise the class version below, and read the older ones in `serialize`.
    static constexpr unsigned oldestReadableVersion = 1;

    Payload() = default;
    explicit Payload(const LodSource& source);

    /// Throws if the planes do not fit together.
    LodSource toSource() const;

    template <class Archive>
    void serialize(Archive& archive, unsigned version)
    {
        if constexpr (Archive::is_loading::value)
            hasDifferences_ = version >= 2;
        constexpr std::size_t cells = TERRANE_LOD_CELLS;
        bounded(archive, grounds_, 2 * cells);
        bounded(archive, tints_, 3 * cells);
        bounded(archive, profileNumbers_, 2 * cells);
        bounded(archive, profiles_, cells * sizeof(TerraneLodProfile));
        bounded(archive, spans_, cells * TERRANE_LOD_MAX_SPANS * sizeof(TerraneLodSpan));
        bounded(archive, names_, TERRANE_LOD_MAX_NAME_BYTES);
    }

private:
    using Bytes = std::vector<std::uint8_t>;

    LodSource unpack() const;

    /// Checks the length first, since Boost's own vectors allocate whatever length they read.
    template <class Archive>
    static void bounded(Archive& archive, Bytes& bytes, std::size_t maxBytes)
    {
        auto size = static_cast<std::uint32_t>(bytes.size());
        archive & size;
        if (size > maxBytes)
            throw std::length_error("a plane is too long");
        bytes.resize(size);
        archive& boost::serialization::make_array(bytes.data(), bytes.size());
    }

    Bytes grounds_, tints_, profileNumbers_, profiles_, spans_, names_;
    /// Version 1 has profiles and spans as they are.
    bool hasDifferences_ = true;
};

} // namespace lodcache

BOOST_CLASS_VERSION(lodcache::Payload, 2)
