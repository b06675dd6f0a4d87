#pragma once

#include "lodcache/codec.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/version.hpp>

#include <spanstream>
#include <sstream>

namespace lodcache {

/// Records the class version that was read, and skips a payload that is too old. Boost refuses only newer ones.
template <class Payload>
struct VersionGate {
    static constexpr unsigned current = boost::serialization::version<Payload>::value;

    Payload payload;
    unsigned found = current;

    bool readable() const { return found >= Payload::oldestReadableVersion; }

    template <class Archive>
    void serialize(Archive& archive, unsigned version)
    {
        found = version;
        if (readable())
            payload.serialize(archive, version);
    }
};

inline constexpr unsigned archiveFlags = boost::archive::no_header | boost::archive::no_codecvt;

template <class Payload>
std::string encodeAs(std::string_view name, const terrane::sdk::LodSource& source)
{
    std::stringbuf buffer;
    const VersionGate<Payload> gate{Payload(source)};
    boost::archive::binary_oarchive(buffer, archiveFlags) << gate;
    return wrap(name, buffer.view());
}

template <class Payload>
std::expected<Decoded, DecodeError> decodeAs(std::string_view name, std::string_view record)
{
    std::expected<std::string, DecodeError> bytes = unwrap(name, record);
    if (!bytes)
        return std::unexpected(bytes.error());
    try {
        std::spanbuf buffer(*bytes, std::ios::in);
        VersionGate<Payload> gate;
        boost::archive::binary_iarchive(buffer, archiveFlags) >> gate;
        if (!gate.readable())
            return std::unexpected(DecodeError::OtherVersion);
        Decoded decoded{gate.payload.toSource(), gate.found < gate.current};
        if (!decoded.source.valid())
            return std::unexpected(DecodeError::Corrupt);
        return decoded;
    } catch (const boost::archive::archive_exception& error) {
        return std::unexpected(error.code == boost::archive::archive_exception::unsupported_class_version
                                   ? DecodeError::OtherVersion
                                   : DecodeError::Corrupt);
    } catch (const std::exception&) {
        return std::unexpected(DecodeError::Corrupt);
    }
}

template <class Payload>
inline constexpr Codec codecFor{encodeAs<Payload>, decodeAs<Payload>};

} // namespace lodcache

template <class Payload>
struct boost::serialization::version<lodcache::VersionGate<Payload>> : version<Payload> {};
