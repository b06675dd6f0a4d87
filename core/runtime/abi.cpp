#include "runtime/abi.hpp"

#include <utility>

namespace terrane {

TerraneStatus statusOf(ErrorCode code)
{
    switch (code) {
    case ErrorCode::Malformed:
    case ErrorCode::Invalid:
    case ErrorCode::AlreadyExists:
    case ErrorCode::OutOfRange: return TERRANE_ERROR_INVALID;
    case ErrorCode::NotFound: return TERRANE_ERROR_NOT_FOUND;
    case ErrorCode::Busy: return TERRANE_ERROR_BUSY;
    case ErrorCode::Io: return TERRANE_ERROR_IO;
    case ErrorCode::Damaged: return TERRANE_ERROR_DAMAGED;
    case ErrorCode::Unsupported: return TERRANE_ERROR_UNSUPPORTED;
    case ErrorCode::TooLarge: return TERRANE_ERROR_TOO_LARGE;
    case ErrorCode::PluginMissing: return TERRANE_ERROR_PLUGIN_MISSING;
    case ErrorCode::PluginFailed: return TERRANE_ERROR_PLUGIN_FAILED;
    case ErrorCode::Cancelled: return TERRANE_ERROR_CANCELLED;
    case ErrorCode::Internal: break;
    }
    return TERRANE_ERROR_INTERNAL;
}

Box checkedBox(const TerraneBox& box)
{
    const Box result{{box.min_x, box.min_y, box.min_z}, {box.max_x, box.max_y, box.max_z}};
    if (result.empty() || !Box{glm::ivec3(-worldReach), glm::ivec3(worldReach)}.contains(result))
        throwError(ErrorCode::Invalid, "the box {},{},{} to {},{},{} {}", box.min_x, box.min_y, box.min_z, box.max_x,
                   box.max_y, box.max_z,
                   result.empty() ? "has a minimum above its maximum" : "reaches further than 30,000,000 from 0");
    return result;
}

Box checkedBox(const TerraneBox& box, const void* array, std::size_t capacity)
{
    const Box result = checkedBox(box);
    const glm::ivec3 size = result.size();
    if (array == nullptr)
        throwError(ErrorCode::Invalid, "the array is NULL");
    // Dividing cannot overflow.
    if (std::cmp_less(capacity / size.x / size.y, size.z))
        throwError(ErrorCode::Invalid, "the array has room for {}, and {} x {} x {} are asked for", capacity, size.x,
                   size.y, size.z);
    return result;
}

} // namespace terrane
