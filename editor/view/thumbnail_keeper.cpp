#include "view/thumbnail_keeper.hpp"

#include "model/world_folders.hpp"

#include <QSaveFile>

namespace terrane {

ThumbnailKeeper::ThumbnailKeeper(EditorModel& model, WorldView& view) : QObject(&view), model_(model), view_(view)
{
    connect(&model.document, &Document::opened, this, [this] { awaitsFirst_ = true; });
    connect(&model.document, &Document::aboutToClose, this, &ThumbnailKeeper::save);
    const auto saveFirst = [this] {
        if (awaitsFirst_)
            save();
    };
    connect(&view, &WorldView::frameDrawn, this, saveFirst, Qt::QueuedConnection);
}

void ThumbnailKeeper::save()
{
    const Document& document = model_.document;
    if (!document.isOpen() || !view_.isVisible() || view_.statistics().chunks == 0 ||
        document.streamStatus().waiting > 0 || document.session()->streamer().hasUpdates())
        return;
    awaitsFirst_ = false;
    model_.background.run([frame = view_.grabWithoutMarks(), path = thumbnailOf(document.folder())] -> Continuation {
        const QImage scaled = frame.scaled(size, Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
        QRect middle({}, size);
        middle.moveCenter(scaled.rect().center());
        // A world is whole without its picture, so a failure is not worth a message.
        if (QSaveFile file(pathToQt(path));
            file.open(QIODevice::WriteOnly) &&
            scaled.copy(middle).convertToFormat(QImage::Format_RGB32).save(&file, "PNG"))
            file.commit();
        return nullptr;
    });
}

} // namespace terrane
