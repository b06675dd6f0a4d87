#include "model/inspector.hpp"

#include "inspect/column_grid.hpp"

#include <glm/trigonometric.hpp>

namespace terrane {
namespace {

/// Reads one column at full detail. Returns "" if the theme has no value there.
QString readColumn(const Generator& generator, glm::ivec2 place, const MapTheme& theme, std::uint32_t field,
                   const std::stop_token& stop)
{
    using enum MapTheme::Kind;
    const MapRequest around{glm::dvec2(place) + 0.5, theme.kind == Slope ? 1.5 : 0.5, theme.kind == Slope ? 3 : 1};
    const ColumnGrid grid = ColumnGrid::of(generator, around, field, {.stop = stop});
    const ColumnSample& column = grid.at(1, 1);
    if (theme.kind == Field)
        return std::isnan(column.field) ? QString() : toQt(std::format("{} {:.4g}", theme.field, column.field));
    if (theme.kind == Biome)
        return toQt(generator.biomes()[column.biome].id);
    if (!column.hasGround())
        return {};
    if (theme.kind == Slope)
        return Inspector::tr("Slope %1°").arg(qRound(glm::degrees(std::atan(glm::length(grid.slopeAt(1, 1))))));
    if (theme.kind != Difference)
        return Inspector::tr("Ground %1").arg(column.ground);
    const ColumnSample pinned = ColumnGrid::of(*theme.other, around, 0, {.stop = stop}).at(0, 0);
    return pinned.hasGround() ? toQt(std::format("{:+} m", column.ground - pinned.ground)) : QString();
}

} // namespace

Inspector::Inspector(Document& document, CameraNavigator& navigator) : document_(document), navigator_(navigator)
{
    connect(&document, &Document::changed, this, &Inspector::followDocument);
    connect(&document, &Document::aboutToClose, this, [this] { choose(MapTheme::Kind::Land); });
}

void Inspector::choose(MapTheme::Kind kind, const std::string& field)
{
    kind_ = kind;
    fieldName_ = field;
    ramp_.reset();
    announcedField_.reset();
    findRamp();
    Q_EMIT themeChanged();
    read();
}

std::vector<NamedField> Inspector::fields() const
{
    const auto& shown = document_.snapshot().shown;
    return shown ? shown->declarations().fields : std::vector<NamedField>();
}

std::optional<FieldView> Inspector::field() const
{
    if (kind_ != MapTheme::Kind::Field || !ramp_)
        return std::nullopt;
    const std::vector<NamedField> all = fields();
    const auto found = std::ranges::find(all, fieldName_, &NamedField::name);
    if (found == all.end())
        return std::nullopt;
    return FieldView{static_cast<std::uint32_t>(found - all.begin() + 1), *ramp_};
}

MapTheme Inspector::theme() const
{
    using enum MapTheme::Kind;
    if (kind_ == Field)
        return field() ? MapTheme{Field, fieldName_, ramp_} : MapTheme();
    if (kind_ == Difference)
        return document_.pinned() ? MapTheme{Difference, {}, {}, document_.pinned()} : MapTheme();
    return {kind_};
}

void Inspector::followDocument()
{
    const auto& own = document_.snapshot().generator;
    if (const auto before = rampIsFor_.lock(); !before || !before->sharesInstanceWith(*own))
        findRamp();
    rampIsFor_ = own;
    const bool isRepinned = std::exchange(pinned_, document_.pinned()).lock() != document_.pinned();
    if (const std::optional<FieldView> now = field(); std::exchange(announcedField_, now) != now || isRepinned)
        Q_EMIT themeChanged();
}

/// The colours stay the same while a slider is dragged, so that the change shows.
void Inspector::findRamp()
{
    findingRamp_.cancel();
    if (kind_ != MapTheme::Kind::Field || !document_.isOpen())
        return;
    const glm::dvec3 camera = navigator_.camera().position;
    findingRamp_.start(
        [this, camera, name = fieldName_, generator = document_.snapshot().generator](const std::stop_token&) {
            // The view reports a generator that fails.
            return [this, found = attempt([&] { return FieldView::of(*generator, name, {camera.x, camera.z}); })] {
                if (found)
                    ramp_ = found->ramp;
                announcedField_ = field();
                Q_EMIT themeChanged();
                read();
            };
        });
}

void Inspector::pointAt(std::optional<glm::ivec2> place)
{
    if (std::exchange(place_, place) != place && !readingPlace_.isRunning())
        read();
}

void Inspector::read()
{
    const MapTheme shown = theme();
    if (!place_ || shown.kind == MapTheme::Kind::Land || shown.kind == MapTheme::Kind::TileTime) {
        readingPlace_.cancel();
        if (!std::exchange(reading_, {}).isEmpty())
            Q_EMIT readingChanged();
        return;
    }
    readingPlace_.start([this, shown, place = *place_, number = field().value_or(FieldView()).number,
                         generator = document_.snapshot().shown](const std::stop_token& stop) {
        return [this, place, text = attempt([&] { return readColumn(*generator, place, shown, number, stop); })] {
            reading_ = text.value_or(QString());
            Q_EMIT readingChanged();
            if (place_ != place) // The pointer has moved on meanwhile.
                read();
        };
    });
}

void Inspector::setMapArea(const Square& area)
{
    if (std::exchange(mapArea_, area) != area)
        Q_EMIT mapAreaChanged();
}

} // namespace terrane
