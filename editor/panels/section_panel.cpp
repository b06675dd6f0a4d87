#include "inspect/section.hpp"
#include "model/picture_file.hpp"
#include "model/pictures.hpp"
#include "panels/panels.hpp"
#include "widgets/block_display.hpp"
#include "widgets/path_dialog.hpp"

#include <QCheckBox>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <QVBoxLayout>

#include <glm/trigonometric.hpp>

namespace terrane {
namespace {

/// Shows a section without its empty sky, as large as fits. The wheel zooms, and a drag pans.
class SectionCanvas : public QWidget {
public:
    explicit SectionCanvas(QLabel& readout) : readout_(readout)
    {
        setObjectName("sectionPicture");
        setMouseTracking(true);
        setMinimumHeight(80);
    }

    const std::shared_ptr<const SectionPicture>& section() const { return section_; }
    const QImage& image() const { return image_; }
    /// Returns the y of the highest block.
    int top() const { return section_->height.max - skyRows_; }

    void display(std::shared_ptr<const SectionPicture> section, QImage image)
    {
        if (!section || !section_ || section->line != section_->line) {
            zoom_ = 1;
            pan_ = {};
        }
        section_ = std::move(section);
        image_ = std::move(image);
        if (section_)
            skyRows_ = std::min(static_cast<int>((std::ranges::find_if_not(section_->blocks, &Block::isAir) -
                                                  section_->blocks.begin()) /
                                                 section_->width()),
                                section_->rows() - 1);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), palette().base());
        if (!section_) {
            painter.drawText(rect(), Qt::AlignCenter,
                             tr("Drag a line with the Section tool, on the land or on the map."));
            return;
        }
        const QTransform shown = transform();
        painter.setRenderHint(QPainter::SmoothPixmapTransform, shown.m11() < 1);
        painter.drawImage(shown.mapRect(QRectF(image_.rect())), image_);
        const int interval = 16 * static_cast<int>(std::bit_ceil(static_cast<unsigned>(1 + 2 / shown.m11())));
        for (int y = section_->height.min & -interval; y <= section_->height.max; y += interval) {
            const double row = shown.map(QPointF(0, section_->height.max - y + 0.5)).y();
            painter.fillRect(QRectF(0, row - 8, axisWidth - 2, 16), palette().base());
            painter.drawText(QRectF(0, row - 8, axisWidth - 6, 16), Qt::AlignRight | Qt::AlignVCenter,
                             QString::number(y));
        }
    }

    void mousePressEvent(QMouseEvent* event) override { dragged_ = event->position(); }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        if (!section_)
            return;
        if (event->buttons() != Qt::NoButton) {
            pan_ += event->position() - dragged_;
            dragged_ = event->position();
            update();
        }
        const QPointF at = transform().inverted().map(event->position());
        const QPoint pixel(qFloor(at.x()), qFloor(at.y()));
        if (!image_.rect().contains(pixel))
            return;
        const glm::ivec2 place = section_->line.column(pixel.x());
        const int y = section_->height.max - pixel.y();
        readout_.setText(tr("%1 at %2, %3, %4")
                             .arg(displayName(section_->blocks[section_->indexOf(pixel.x(), y)]))
                             .arg(place.x)
                             .arg(y)
                             .arg(place.y));
    }

    void wheelEvent(QWheelEvent* event) override
    {
        if (!section_)
            return;
        const QPointF fixed = transform().inverted().map(event->position());
        zoom_ = std::clamp(zoom_ * std::exp2(event->angleDelta().y() / 240.0), 1.0, 256.0);
        pan_ = zoom_ > 1 ? pan_ + event->position() - transform().map(fixed) : QPointF();
        update();
    }

private:
    static constexpr int axisWidth = 44, skyShown = 12;

    /// Maps the picture's pixels to the widget's.
    QTransform transform() const
    {
        const int firstRow = std::max(skyRows_ - skyShown, 0);
        const double scale = zoom_ * std::min(std::max(width() - axisWidth, 1) / (1.0 * image_.width()),
                                              1.0 * height() / (image_.height() - firstRow));
        return QTransform::fromTranslate(axisWidth + pan_.x(), pan_.y()).scale(scale, scale).translate(0, -firstRow);
    }

    QLabel& readout_;
    std::shared_ptr<const SectionPicture> section_;
    QImage image_;
    int skyRows_ = 0;
    double zoom_ = 1;
    QPointF pan_, dragged_;
};

/// Draws the Section tool's line at full detail, and follows the world as it changes.
class SectionPanel : public QWidget {
public:
    explicit SectionPanel(const WindowContext& ui);

    QSize sizeHint() const override { return {800, 260}; }

protected:
    void showEvent(QShowEvent* /*event*/) override { redraw(); }

private:
    void redraw();
    void lookAtIt();
    void save();

    EditorModel& model_;
    QLabel* readout_ = new QLabel;
    SectionCanvas* canvas_ = new SectionCanvas(*readout_);
    QCheckBox* biomes_ = new QCheckBox(tr("Biomes"));
    std::optional<SectionLine> line_;
    std::tuple<std::optional<SectionLine>, std::int64_t, bool> drawn_;
    std::weak_ptr<const Generator> drawnOn_;
    LatestOnlyTask drawing_{model_.document.executor()};
};

SectionPanel::SectionPanel(const WindowContext& ui) : model_(ui.model)
{
    readout_->setObjectName("sectionReadout");
    readout_->setTextFormat(Qt::PlainText);
    readout_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* look = new QPushButton(tr("Look at It"));
    look->setObjectName("lookAtSection");
    auto* saving = new QPushButton(tr("Save Picture…"));
    auto* row = new QHBoxLayout;
    row->addWidget(readout_, 1);
    for (QWidget* control : std::initializer_list<QWidget*>{biomes_, look, saving}) {
        control->setFocusPolicy(Qt::TabFocus);
        row->addWidget(control);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 4);
    layout->addLayout(row);
    layout->addWidget(canvas_, 1);

    ui.actions.addButton(tr("Section"), {"section.look", tr("Look at the Section")}, *look);
    ui.actions.addButton(tr("Section"), {"section.save", saving->text()}, *saving);
    connect(look, &QPushButton::clicked, this, &SectionPanel::lookAtIt);
    connect(saving, &QPushButton::clicked, this, &SectionPanel::save);
    connect(biomes_, &QCheckBox::toggled, this, &SectionPanel::redraw);
    connect(&model_.document, &Document::changed, this, &SectionPanel::redraw);
    connect(&model_.editing, &Editing::changed, this, [this] {
        const std::optional<SectionLine>& line = model_.editing.toolbox().context().section;
        if (std::exchange(line_, line) == line)
            return;
        drawing_.cancel();
        if (line) {
            revealPanelOf(*this);
        }
        redraw();
    });
}

void SectionPanel::redraw()
{
    const Session::Snapshot& now = model_.document.snapshot();
    if (!isVisible() || drawing_.isRunning())
        return;
    const std::tuple wanted(line_, now.changeCount, biomes_->isChecked());
    const bool isSameLand = std::exchange(drawnOn_, now.shown).lock() == now.shown;
    if (std::exchange(drawn_, wanted) == wanted && isSameLand)
        return;
    if (!line_) {
        canvas_->display(nullptr, {});
        readout_->clear();
        return;
    }
    drawing_.start([this, line = *line_, showsBiomes = biomes_->isChecked(), generator = now.shown,
                    reader = model_.document.reader()](const std::stop_token& stop) {
        const auto section = attempt([&] {
            return std::make_shared<const SectionPicture>(
                SectionPicture::of(*generator, reader.get(), line, showsBiomes, {.stop = stop}));
        });
        return [this, line, section, image = section ? imageOf((*section)->pixels, (*section)->width()) : QImage()] {
            if (section)
                canvas_->display(*section, image);
            readout_->setText(section ? tr("From %1, %2 to %3, %4: %5 m")
                                            .arg(line.from.x)
                                            .arg(line.from.y)
                                            .arg(line.to.x)
                                            .arg(line.to.y)
                                            .arg(qRound(line.length()))
                                      : sentence(section.error()));
            redraw();
        };
    });
}

void SectionPanel::lookAtIt()
{
    if (!canvas_->section())
        return;
    // Only the land near the camera has an inside.
    constexpr double distance = 80;
    const SectionLine line = canvas_->section()->line;
    const glm::dvec2 place = glm::dvec2(line.from + line.to) / 2.0 + line.front() * distance;
    const SectionPicture& section = *canvas_->section();
    int ground = canvas_->top();
    while (ground > section.height.min && section.blocks[section.indexOf(section.width() / 2, ground)].isAir())
        --ground;
    model_.navigator.setCamera(
        {{place.x, ground + 10, place.y}, glm::degrees(std::atan2(-line.front().x, line.front().y)), -30});
    model_.navigator.keepAboveGround(nullptr); // The land around it comes back with the next tool.
    model_.editing.use([](Toolbox& toolbox) { toolbox.choose(sectionTool); });
    model_.editing.change([](ToolContext& context) { context.cutsAtSection = true; });
}

void SectionPanel::save()
{
    if (!canvas_->section())
        return;
    askForPath(this, tr("Save Section"), "section.png",
               [this, image = canvas_->image()](const std::filesystem::path& path) {
                   model_.document.read("Save Section",
                                        [image, path, &notifications = model_.notifications](
                                            WorldReader& world, const Generator& generator, const JobControl&) {
                                            WriteGuard guard(world.folder());
                                            guard.protect(generator);
                                            PictureFile(path, guard).write(image);
                                            notifications.reportDone("Saved " + path.string());
                                        });
               })
        .setAcceptMode(QFileDialog::AcceptSave);
}

} // namespace

const PanelType sectionPanel{"section", "Section", "The inside of the ground along a line", makePanel<SectionPanel>,
                             PanelGroup::Reports};

} // namespace terrane
