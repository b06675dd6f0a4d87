#include "panels/map_overlays.hpp"

#include "widgets/path_dialog.hpp"
#include "widgets/theme.hpp"

#include <QFormLayout>
#include <QImageReader>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMenu>
#include <QPainter>
#include <QSettings>
#include <QSpinBox>
#include <QWidgetAction>

namespace terrane {
namespace {

constexpr std::string_view referenceNote = "reference";

} // namespace

double roundLength(double metres)
{
    const double decade = std::pow(10, std::floor(std::log10(metres)));
    for (const int times : {5, 2})
        if (times * decade <= metres)
            return times * decade;
    return decade;
}

MapOverlays::MapOverlays(const WindowContext& ui, QWidget& map)
    : QToolButton(&map), document_(ui.model.document), notifications_(ui.model.notifications)
{
    setIcon(iconNamed("contours"));
    setToolTip(tr("Contours, a grid and a reference image"));
    setCursor(Qt::ArrowCursor);
    setFocusPolicy(Qt::TabFocus);
    setPopupMode(InstantPopup);
    setMenu(new QMenu(tr("Map"), this));
    contours_ = addToggle(ui.actions, {"map.contours", tr("&Contours")});
    grid_ = addToggle(ui.actions, {"map.grid", tr("&Grid")});
    menu()->addSeparator();
    ui.actions.add(*menu(), {"map.reference", tr("&Reference Image…")}, [this] {
        askForPath(this, tr("Reference Image"), file_, [this](const std::filesystem::path& file) {
            fields_["x"]->setValue(qRound(shown_.center().x()));
            fields_["z"]->setValue(qRound(shown_.center().y()));
            fields_["width"]->setValue(qRound(std::min(shown_.width(), shown_.height())));
            load(pathToQt(file));
            store();
        }).setFileMode(QFileDialog::ExistingFile);
    });
    addPlacing();
    removing_ = ui.actions.add(*menu(), {"map.removeReference", tr("Re&move the Image")}, [this] {
        load({});
        store();
    });
    load({});

    connect(&document_, &Document::opened, this, [this] {
        load({});
        loading_.start([this, reader = document_.reader()](const std::stop_token&) {
            const std::string note = reader->note(referenceNote).value_or(std::nullopt).value_or("");
            return [this, stored = QJsonDocument::fromJson(QByteArray::fromStdString(note)).object()] {
                for (const auto [key, field] : fields_.asKeyValueRange())
                    field->setValue(stored[key].toInt(field->value()));
                load(stored["file"].toString());
            };
        });
    });
}

QAction* MapOverlays::addToggle(ActionRegistry& actions, const ActionSpec& spec)
{
    QAction* action = actions.add(*menu(), spec, [] {});
    const QString name = spec.id;
    action->setCheckable(true);
    action->setChecked(QSettings().value(name).toBool());
    connect(action, &QAction::toggled, this, [this, name](bool isOn) {
        QSettings().setValue(name, isOn);
        Q_EMIT changed();
    });
    return action;
}

void MapOverlays::addPlacing()
{
    auto* rows = new QWidget;
    auto* form = new QFormLayout(rows);
    const auto add = [&](const char* key, const QString& label, int lowest, int highest, const QString& unit) {
        QSpinBox* field = fields_[key] = new QSpinBox;
        field->setRange(lowest, highest);
        field->setSuffix(unit);
        field->setSingleStep(10);
        form->addRow(label, field);
        connect(field, &QSpinBox::valueChanged, this, &MapOverlays::changed);
    };
    add("x", tr("Centre x"), -worldReach, worldReach, {});
    add("z", tr("Centre z"), -worldReach, worldReach, {});
    add("width", tr("Width"), 1, worldReach, tr(" m"));
    add("opacity", tr("Opacity"), 0, 100, tr(" %"));
    fields_["opacity"]->setValue(50);
    auto* action = new QWidgetAction(this);
    action->setDefaultWidget(rows);
    menu()->addAction(placing_ = action);
    connect(menu(), &QMenu::aboutToHide, this, [this] {
        if (!file_.isEmpty())
            store();
    });
}

void MapOverlays::load(const QString& file)
{
    file_ = file;
    image_ = {};
    placing_->setEnabled(!file.isEmpty());
    removing_->setEnabled(!file.isEmpty());
    loading_.cancel();
    Q_EMIT changed();
    if (file.isEmpty())
        return;
    loading_.start([this, file](const std::stop_token&) {
        QImageReader reader(file);
        reader.setAutoTransform(true);
        const QImage image = reader.read();
        return [this, file, image, problem = reader.errorString()] {
            image_ = image;
            if (image.isNull())
                notifications_.fail({ErrorCode::Io, std::format("cannot read the map's reference image {}: {}",
                                                                file.toStdString(), problem.toStdString())});
            Q_EMIT changed();
        };
    });
}

void MapOverlays::store()
{
    QJsonObject stored{{"file", file_}};
    for (const auto [key, field] : fields_.asKeyValueRange())
        stored[key] = field->value();
    document_.setNote(referenceNote, QJsonDocument(stored).toJson(QJsonDocument::Compact).toStdString());
}

int MapOverlays::contourInterval(double metresPerPixel) const
{
    return contours_->isChecked() ? static_cast<int>(roundLength(std::clamp(8 * std::sqrt(metresPerPixel), 2.0, 100.0)))
                                  : 0;
}

void MapOverlays::paint(QPainter& painter, const QRectF& shown)
{
    shown_ = shown;
    painter.save();
    if (!image_.isNull()) {
        const double scale = parentWidget()->width() / shown.width();
        QRectF area({}, QSizeF(image_.size()) * (scale * fields_["width"]->value() / image_.width()));
        area.moveCenter((QPointF(fields_["x"]->value(), fields_["z"]->value()) - shown.topLeft()) * scale);
        painter.setOpacity(fields_["opacity"]->value() / 100.0);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(area, image_);
        painter.setOpacity(1);
    }
    if (grid_->isChecked())
        paintGrid(painter);
    painter.restore();
}

/// The lines are a power of two apart, so that they fall on the borders of the game's chunks and regions.
void MapOverlays::paintGrid(QPainter& painter) const
{
    const QSize size = parentWidget()->size();
    const double scale = size.width() / shown_.width();
    const double spacing = std::max(std::exp2(std::ceil(std::log2(80 / scale))), 16.0);
    for (const bool isX : {true, false}) {
        const double start = isX ? shown_.left() : shown_.top();
        const double end = isX ? shown_.right() : shown_.bottom();
        for (auto line = static_cast<int>(std::ceil(start / spacing)); line * spacing < end; ++line) {
            const int at = qRound((line * spacing - start) * scale);
            painter.setPen(QColor(255, 255, 255, 70));
            painter.drawLine(isX ? QLine(at, 0, at, size.height()) : QLine(0, at, size.width(), at));
            const QString text = QString::number(line * spacing, 'f', 0);
            const QPoint corner =
                isX ? QPoint(at + 3, 13) : QPoint(size.width() - fontMetrics().horizontalAdvance(text) - 4, at - 3);
            for (const auto& [offset, colour] : {std::pair(QPoint(1, 1), Qt::black), {QPoint(), Qt::white}}) {
                painter.setPen(colour);
                painter.drawText(corner + offset, text);
            }
        }
    }
}

} // namespace terrane
