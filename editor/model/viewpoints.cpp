#include "model/viewpoints.hpp"

#include "base/text.hpp"
#include "model/qt_text.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace terrane {
namespace {

/// Returns no numbers if any part is not a number.
std::vector<double> numbersIn(std::string_view text)
{
    std::vector<double> numbers;
    const QRegularExpression separators(R"([\s,;/()]+)", QRegularExpression::UseUnicodePropertiesOption);
    for (const QString& part : toQt(text).replace(QChar(u'−'), '-').split(separators, Qt::SkipEmptyParts)) {
        const auto number = parseNumber<double>(part.toStdString());
        if (!number)
            return {};
        numbers.push_back(*number);
    }
    return numbers;
}

} // namespace

std::string noteOf(const Camera& camera)
{
    return std::format("{},{},{},{},{}", camera.position.x, camera.position.y, camera.position.z, camera.yaw,
                       camera.pitch);
}

std::string noteOf(std::span<const Bookmark> bookmarks)
{
    QJsonArray list;
    for (const Bookmark& bookmark : bookmarks)
        list.append(QJsonObject{{"name", toQt(bookmark.name)}, {"camera", toQt(noteOf(bookmark.camera))}});
    return QJsonDocument(list).toJson(QJsonDocument::Compact).toStdString();
}

std::optional<Camera> parseCamera(std::string_view note)
{
    const std::vector<double> numbers = numbersIn(note);
    if (numbers.size() != 5)
        return std::nullopt;
    return Camera{
        .position = Camera::clampToWorld({numbers[0], numbers[1], numbers[2]}), .yaw = numbers[3], .pitch = numbers[4]};
}

std::vector<Bookmark> parseBookmarks(std::string_view note)
{
    std::vector<Bookmark> bookmarks;
    for (const QJsonValue entry : QJsonDocument::fromJson(QByteArray(note)).array())
        if (const auto camera = parseCamera(entry["camera"].toString().toStdString()))
            bookmarks.push_back({entry["name"].toString().toStdString(), *camera});
    return bookmarks;
}

Result<Destination> Destination::parse(std::string_view text)
{
    const std::vector<double> numbers = numbersIn(text);
    if (numbers.size() != 2 && numbers.size() != 3)
        return failure(ErrorCode::Invalid, "type x, y, z, or x, z to arrive above the ground");
    const glm::dvec3 place(numbers.front(), numbers.size() == 3 ? numbers[1] : 0, numbers.back());
    if (Camera::clampToWorld(place) != place)
        return failure(ErrorCode::Invalid, "x and z reach to ±{}, and y to ±{:.0f}", worldReach, Camera::maxAltitude);
    return Destination{place.x, place.z, numbers.size() == 3 ? std::optional(place.y) : std::nullopt};
}

} // namespace terrane
