// render_icons FOLDER FILE... draws SVG files for the editor, so that it needs no SVG library as it runs. Each becomes
// a PNG as widgets/theme.cpp reads it, and terrane.svg also becomes the Windows program's icon.

#include <QBuffer>
#include <QDataStream>
#include <QDir>
#include <QPainter>
#include <QSvgRenderer>

#include <array>

namespace {

QImage drawn(const QByteArray& drawing, std::initializer_list<const char*> inks, QSize size)
{
    QImage picture(size.width() * static_cast<int>(inks.size()), size.height(), QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    for (QRect place({}, size); const char* ink : inks) {
        QSvgRenderer(QByteArray(drawing).replace("currentColor", ink)).render(&painter, place);
        place.translate(size.width(), 0);
    }
    return picture;
}

/// An icon file is a list of its pictures, and then each of them as a PNG.
bool writeWindowsIcon(const QByteArray& drawing, const QString& path)
{
    constexpr std::array sides{16, 24, 32, 48, 64, 256};
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        return false;
    QDataStream out(&file);
    out.setByteOrder(QDataStream::LittleEndian);
    out << quint16{0} << quint16{1} << quint16{sides.size()};
    QBuffer pictures;
    pictures.open(QIODevice::WriteOnly);
    for (const int side : sides) {
        const qint64 start = pictures.size();
        drawn(drawing, {"black"}, {side, side}).save(&pictures, "PNG");
        out << static_cast<quint8>(side) << static_cast<quint8>(side) << quint16{0} << quint16{1} << quint16{32}
            << static_cast<quint32>(pictures.size() - start) << static_cast<quint32>(6 + 16 * sides.size() + start);
    }
    return file.write(pictures.data()) > 0 && file.flush();
}

} // namespace

int main(int argumentCount, char** arguments)
{
    const QDir folder(QFile::decodeName(arguments[1]));
    for (int number = 2; number < argumentCount; ++number) {
        QFile file(QFile::decodeName(arguments[number]));
        const QString name = QFileInfo(file).baseName();
        const QByteArray drawing = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        // This is sharp on a screen of four times the usual density.
        const QSize size = QSvgRenderer(drawing).viewBox().size() * 6;
        if (!drawn(drawing, {"black", "white"}, size).save(folder.filePath(name + ".png")) ||
            (name == "terrane" && !writeWindowsIcon(drawing, folder.filePath("terrane.ico"))))
            qFatal("cannot draw %s", arguments[number]);
    }
}
