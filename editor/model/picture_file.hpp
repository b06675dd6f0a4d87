#pragma once

#include "model/qt_text.hpp"
#include "world/write_guard.hpp"

#include <QImage>
#include <QSaveFile>

namespace terrane {

/// A PNG that appears only when it is complete. Construct it before the work, so that a bad path throws early.
class PictureFile {
public:
    PictureFile(const std::filesystem::path& path, const WriteGuard& guard)
        : path_(path), file_(pathToQt(guard.require(path, WriteGuard::Output::Picture)))
    {
        require(file_.open(QIODevice::WriteOnly));
    }

    void write(const QImage& image) { require(image.save(&file_, "png") && file_.commit()); }

private:
    void require(bool written) const
    {
        if (!written)
            throwError(ErrorCode::Io, "cannot write {}: {}", path_.string(), file_.errorString().toStdString());
    }

    std::filesystem::path path_;
    QSaveFile file_;
};

} // namespace terrane
