#pragma once

#include "inspect/themed_map.hpp"
#include "model/camera_navigator.hpp"
#include "model/latest_only_task.hpp"

namespace terrane {

/// Holds what the user is looking into: the map's theme, a field on the land, and its value under the pointer. None of
/// it is stored in the world.
class Inspector : public QObject {
    Q_OBJECT

public:
    Inspector(Document& document, CameraNavigator& navigator);

    void choose(MapTheme::Kind kind, const std::string& field = {});
    MapTheme::Kind chosenKind() const { return kind_; }
    const std::string& chosenField() const { return fieldName_; }
    /// Returns the plain land while what is chosen is not there, such as a field that a new build lacks.
    MapTheme theme() const;
    /// Returns nothing until a chosen field's colours are known.
    std::optional<FieldView> field() const;
    std::vector<NamedField> fields() const;

    /// Says which column the pointer is over, in the view or on the map.
    void pointAt(std::optional<glm::ivec2> place);
    /// Returns what the theme shows there, once that is known.
    const QString& reading() const { return reading_; }

    struct Square {
        glm::dvec2 centre{};
        double radius = 512;

        bool operator==(const Square&) const = default;
    };
    const Square& mapArea() const { return mapArea_; }
    void setMapArea(const Square& area);

Q_SIGNALS:
    void themeChanged();
    void readingChanged();
    void mapAreaChanged();

private:
    void followDocument();
    void findRamp();
    void read();

    Document& document_;
    CameraNavigator& navigator_;
    MapTheme::Kind kind_ = MapTheme::Kind::Land;
    std::string fieldName_;
    std::optional<Ramp> ramp_;
    std::weak_ptr<const Generator> rampIsFor_, pinned_;
    std::optional<FieldView> announcedField_;
    std::optional<glm::ivec2> place_;
    QString reading_;
    Square mapArea_;
    LatestOnlyTask findingRamp_{document_.executor()}, readingPlace_{document_.executor()};
};

} // namespace terrane
