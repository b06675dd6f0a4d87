#pragma once

#include "landscape/landscape.hpp"
#include "world/asset_files.hpp"
#include "world/fixed_blocks_loader.hpp"

namespace terrane {

/// Reloads a store's landscape, parsing only what is new. A rollback frees blob ids, so a loader must not be used after
/// one that took back what it had loaded. Copies share their files.
class LandscapeLoader {
public:
    explicit LandscapeLoader(const std::filesystem::path& world) : files_(std::make_shared<AssetFiles>(world)) {}

    std::shared_ptr<const Landscape> load(Store& store);
    AssetFiles& files() const { return *files_; }
    /// A change of chunks leaves the store's revision as it is, so this must be told of it.
    FixedBlocksLoader& fixedBlocks() { return fixedBlocks_; }

private:
    Landscape::Layer loadSettings(const Layer& layer) const;
    /// Returns the landscape with the fixed blocks that it had before.
    std::shared_ptr<const Landscape> loadDocuments(Store& store);

    std::shared_ptr<AssetFiles> files_;
    std::optional<std::int64_t> revision_;
    std::shared_ptr<const Landscape> last_ = std::make_shared<const Landscape>();
    std::map<BlobId, std::shared_ptr<const Feature>> features_;
    std::map<BlobId, Piece> pieces_;
    /// These are the visible voxel layers, or none if no object could need their blocks.
    std::vector<LayerId> obstacleLayers_;
    FixedBlocksLoader fixedBlocks_;
};

} // namespace terrane
