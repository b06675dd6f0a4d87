#pragma once

#include "qt_text.hpp"

#include <QImage>
#include <QSaveFile>

namespace terrane {

/// A PNG that appears only when it is complete. Make it before the work, so that a bad path fails early.
class PictureFile {
public:
    explicit PictureFile(const std::string& path) : file_(pathToQt(path)) { require(file_.open(QIODevice::WriteOnly)); }

    void write(const QImage& image) { require(image.save(&file_, "png") && file_.commit()); }

private:
    void require(bool written) const
    {
        if (!written)
            abortWith("cannot write {}: {}", file_.fileName().toStdString(), file_.errorString().toStdString());
    }

    QSaveFile file_;
};

} // namespace terrane
