#pragma once

#include "landscape/asset_file.hpp"
#include "world/assets.hpp"
#include "world/clip.hpp"

namespace terrane {

/// Converts a clip's blocks, under today's names. Throws if it is empty or too large.
Object objectOf(const Clip& clip);

/// Opens the assets of a world's layers and features, each only once while it is in use. An object's asset is an
/// encoded clip and not its original, so that stored worlds do not depend on how a format is read.
class AssetFiles {
public:
    explicit AssetFiles(const std::filesystem::path& world) : folder_(world) {}

    std::shared_ptr<const AssetFile> open(const Asset& asset);

private:
    AssetFolder folder_;
    std::map<Asset, std::weak_ptr<const AssetFile>> opened_;
    /// A file is checked just before it is first used, and must not be read again for that.
    std::shared_ptr<const AssetFile> last_;
};

} // namespace terrane
