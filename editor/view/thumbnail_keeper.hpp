#pragma once

#include "view/world_view.hpp"

namespace terrane {

/// Saves a small picture of the view in the open world's folder: when it has first loaded, and when it is left.
class ThumbnailKeeper : public QObject {
public:
    static constexpr QSize size{400, 225};

    ThumbnailKeeper(EditorModel& model, WorldView& view);

    /// Does nothing while the land is still loading, so that the last good picture stays.
    void save();

private:
    EditorModel& model_;
    WorldView& view_;
    bool awaitsFirst_ = false;
};

} // namespace terrane
