#include "model/block_icons.hpp"

#include "model/block_picture.hpp"

#include <QIconEngine>
#include <QPainter>
#include <QPointer>

namespace terrane {
namespace {

class BlockIconEngine : public QIconEngine {
public:
    BlockIconEngine(BlockIcons* icons, Block block) : icons_(icons), block_(block) {}

    QIconEngine* clone() const override { return new BlockIconEngine(icons_, block_); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(area, pixmap(area.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override
    {
        if (const QImage picture = icons_ ? icons_->pictureOf(block_) : QImage(); !picture.isNull())
            return QPixmap::fromImage(picture.scaled(size, Qt::KeepAspectRatio, Qt::SmoothTransformation));
        QPixmap clear(size);
        clear.fill(Qt::transparent);
        return clear;
    }

private:
    QPointer<BlockIcons> icons_;
    Block block_;
};

} // namespace

BlockIcons::BlockIcons(Document& document, PackLibrary& packs)
    : document_(document), packs_(packs), drawing_(document.executor())
{
    connect(&document, &Document::opened, this, &BlockIcons::takeLooks);
    connect(&document, &Document::generatorReplaced, this, &BlockIcons::takeLooks);
    connect(&packs, &PackLibrary::modelsChanged, this, &BlockIcons::takeLooks);
    takeLooks();
}

void BlockIcons::takeLooks()
{
    const BlockLooks own = document_.isOpen() ? document_.snapshot().generator->looks() : BlockLooks();
    looks_ = std::make_shared<const BlockLooks>(own.drawnWith(packs_.models()));
    ++looksNumber_;
    Q_EMIT changed();
}

QIcon BlockIcons::of(Block block)
{
    return QIcon(new BlockIconEngine(this, block));
}

QImage BlockIcons::pictureOf(Block block)
{
    constexpr int pixels = 64;
    Picture& picture = pictures_[block];
    if (std::exchange(picture.looks, looksNumber_) != looksNumber_)
        drawing_.post([this, block, looks = looks_] {
            QMetaObject::invokeMethod(this, [this, block, image = drawBlock(block, *looks, pixels)] {
                pictures_[block].image = image;
                Q_EMIT changed();
            });
        });
    return picture.image;
}

} // namespace terrane
