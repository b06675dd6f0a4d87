#pragma once

#include "landscape/landscape.hpp"
#include "world/store.hpp"

namespace terrane {

/// Reloads a store's landscape, parsing only what is new. The store must show only committed changes.
class LandscapeLoader {
public:
    std::shared_ptr<const Landscape> load(Store& store);

private:
    std::optional<std::int64_t> revision_;
    std::shared_ptr<const Landscape> last_ = std::make_shared<const Landscape>();
    std::map<BlobId, std::shared_ptr<const LandStroke>> strokes_;
    std::map<BlobId, Piece> pieces_;
};

} // namespace terrane
