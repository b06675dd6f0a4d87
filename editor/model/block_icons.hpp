#pragma once

#include "model/document.hpp"
#include "model/pack_library.hpp"

#include <QIcon>

namespace terrane {

/// Gives each block an icon of its real shape. A picture is drawn in the background when its icon is first painted.
class BlockIcons : public QObject {
    Q_OBJECT

public:
    BlockIcons(Document& document, PackLibrary& packs);

    /// The icon follows changes of the generator and the packs.
    QIcon of(Block block);
    /// Returns the last picture, which is null at first, and has a new one drawn if that is out of date.
    QImage pictureOf(Block block);

Q_SIGNALS:
    /// Widgets that show icons must be painted again.
    void changed();

private:
    struct Picture {
        QImage image;
        /// The picture has been asked for with the looks that have this number.
        int looks = 0;
    };

    void takeLooks();

    Document& document_;
    PackLibrary& packs_;
    std::shared_ptr<const BlockLooks> looks_;
    int looksNumber_ = 0;
    std::map<Block, Picture> pictures_;
    TaskGroup drawing_;
};

} // namespace terrane
