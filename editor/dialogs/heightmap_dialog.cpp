#include "dialogs/heightmap_dialog.hpp"

#include "dialogs/form_dialog.hpp"
#include "dialogs/heightmap_preview.hpp"
#include "model/world_folders.hpp"

#include <QComboBox>
#include <QLabel>
#include <QPointer>
#include <QSpinBox>
#include <QToolButton>

#include <cmath>

namespace terrane {
namespace {

/// The limits of the generator's `scale`.
constexpr double minScale = 0.05;
constexpr double maxScale = 1000;

QComboBox* makeChoices(const char* name, std::initializer_list<std::pair<QString, const char*>> choices)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    for (const auto& [label, value] : choices)
        box->addItem(label, value);
    return box;
}

QSpinBox* makeSpinBox(const char* name, int lowest, int highest, int value)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(lowest, highest);
    box->setValue(value);
    return box;
}

std::string choiceIn(const QComboBox* box)
{
    return box->currentData().toString().toStdString();
}

/// Decodes a colour picture with the encoding that gives heights found on Earth. A wrong one is off by kilometres.
std::optional<std::pair<const char*, Elevation>> readWithLikelyEncoding(const std::filesystem::path& file,
                                                                        ElevationOptions options)
{
    for (const char* encoding : {"terrain-rgb", "terrarium"}) {
        options.set("encoding", encoding);
        if (Result<Elevation> image = attempt([&] { return Elevation::read(file, options); }))
            if (const auto [lowest, highest] = image->range(); lowest > -11'500 && highest < 9000)
                return std::pair(encoding, *std::move(image));
    }
    return std::nullopt;
}

class HeightmapDialog : public FormDialog {
public:
    HeightmapDialog(EditorModel& model, QWidget* parent, std::filesystem::path file)
        : FormDialog(parent, tr("New World from %1").arg(pathToQt(file.filename())), tr("Create")),
          document_(model.document),
          background_(model.background),
          file_(std::move(file))
    {
        arrange();
        connect(encoding_, &QComboBox::activated, this, [this] { load(); });
        connect(rows_, &QComboBox::activated, this, [this] { load(); });
        connect(rawWidth_, &QSpinBox::valueChanged, this, [this] { load(); });
        connect(width_, &QSpinBox::valueChanged, this,
                [this](int metres) { setScale(metres / summary_->unitWidth(), width_); });
        connect(length_, &QSpinBox::valueChanged, this,
                [this](int metres) { setScale(metres / summary_->unitLength(), length_); });
        connect(trueSize_, &QToolButton::clicked, this, [this] { setScale(trueScale().value_or(1)); });
        connect(range_, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
        for (const QSpinBox* box : {lowest_, highest_, seaLevel_})
            connect(box, &QSpinBox::valueChanged, this, [this] { refresh(); });
        connect(this, &QDialog::accepted, &document_, [this] { createWorld(); });
    }

    void begin()
    {
        load(true);
        start([this] { check(); });
    }

private:
    void arrange()
    {
        facts_->setObjectName("facts");
        facts_->setTextFormat(Qt::PlainText);
        facts_->setWordWrap(true);
        facts_->setAlignment(Qt::AlignTop);
        facts_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::MinimumExpanding);
        rawWidth_->setSpecialValueText(tr("Automatic"));
        rawWidth_->setKeyboardTracking(false);
        width_->setSuffix(tr(" m"));
        length_->setSuffix(tr(" m"));
        trueSize_->setObjectName("trueSize");
        trueSize_->setText(tr("True Size"));
        for (QSpinBox* box : {lowest_, highest_, seaLevel_})
            box->setPrefix(tr("y = "));

        fields_->addRow(tr("Encoding"), encoding_);
        fields_->addRow(tr("Raw width"), rawWidth_);
        fields_->addRow(tr("Rows"), rows_);
        fields_->addRow(tr("West to east"), width_);
        fields_->addRow(tr("North to south"), length_);
        fields_->addRow(QString(), trueSize_);
        fields_->addRow(tr("Range"), range_);
        fields_->addRow(tr("Lowest ground"), lowest_);
        fields_->addRow(tr("Highest ground"), highest_);
        fields_->addRow(tr("Sea level"), seaLevel_);
        fields_->addRow(facts_);
        fields_->setRowVisible(rawWidth_, false);
        fields_->setSpacing(8);
        auto* both = new QWidget;
        auto* columns = new QHBoxLayout(both);
        columns->setContentsMargins({});
        columns->setSpacing(16);
        columns->addWidget(preview_, 1);
        columns->addLayout(fields_, 1);
        both->setFocusProxy(encoding_);
        both->setMinimumHeight(460);
        form().addRow(both);
        setMinimumWidth(760);
    }

    std::vector<std::pair<std::string, std::string>> readingSettings() const
    {
        return {{"encoding", choiceIn(encoding_)},
                {"rows", choiceIn(rows_)},
                {"width", std::to_string(rawWidth_->value())}};
    }

    void load(bool guessesEncoding = false)
    {
        ElevationOptions options;
        for (const auto& [key, value] : readingSettings())
            options.set(key, value);
        summary_.reset();
        problem_.reset();
        refresh();
        // Only the newest request is worth the seconds that a large file takes.
        latestLoad_ = std::make_shared<int>();
        background_.run([self = QPointer(this), wanted = std::weak_ptr(latestLoad_), file = file_, options,
                         guessesEncoding]() -> Continuation {
            if (wanted.expired())
                return nullptr;
            const bool isRaw = !attempt([&] { return Elevation::resembles(readStart(file, 512)); }).value_or(false);
            Result<Elevation> image = attempt([&] { return Elevation::read(file, options); });
            const char* guessed = nullptr;
            if (auto coded = !image && guessesEncoding ? readWithLikelyEncoding(file, options) : std::nullopt)
                std::tie(guessed, image) = *std::move(coded);
            auto summary = std::move(image).transform([](Elevation read) {
                return std::make_shared<const HeightmapSummary>(HeightmapSummary::of(std::move(read)));
            });
            return [self, wanted, summary, guessed, isRaw] {
                if (self && !wanted.expired())
                    self->showLoaded(summary, guessed, isRaw);
            };
        });
    }

    void showLoaded(const Result<std::shared_ptr<const HeightmapSummary>>& summary, const char* guessedEncoding,
                    bool isRaw)
    {
        fields_->setRowVisible(rawWidth_, isRaw);
        if (guessedEncoding)
            encoding_->setCurrentIndex(encoding_->findData(guessedEncoding));
        if (!summary) {
            problem_ = summary.error();
            refresh();
            return;
        }
        summary_ = *summary;
        for (const auto& [box, unit] : {std::pair(width_, summary_->unitWidth()), {length_, summary_->unitLength()}}) {
            const QSignalBlocker blocker(box);
            box->setRange(static_cast<int>(std::ceil(unit * minScale)),
                          static_cast<int>(std::min(unit * maxScale, 3e7)));
        }
        setScale(scale_ > 0 ? scale_ : walkableScale());
    }

    /// Returns a scale at which most slopes hold soil and can be climbed.
    double walkableScale() const
    {
        constexpr double gentleSlope = 0.3;
        const double rise = summary_->meanStep * landLayout().factor / std::max(summary_->file.pixelAspect, 1.0);
        return std::clamp(std::round(rise / gentleSlope), 1.0, 64.0);
    }

    /// Shows the new size in both fields, apart from the one that is being typed in.
    void setScale(double scale, const QSpinBox* typedIn = nullptr)
    {
        scale_ = std::clamp(scale, minScale, maxScale);
        for (const auto& [box, unit] : {std::pair(width_, summary_->unitWidth()), {length_, summary_->unitLength()}})
            if (const QSignalBlocker blocker(box); box != typedIn)
                box->setValue(static_cast<int>(std::min(std::ceil(unit * scale_ - 1e-6), 3e7)));
        refresh();
    }

    std::optional<double> trueScale() const
    {
        if (!summary_)
            return std::nullopt;
        return summary_->file.pixelWidthInMetres.transform(
            [&](double metres) { return metres / std::max(summary_->file.pixelAspect, 1.0); });
    }

    bool isInMetres() const { return choiceIn(range_) == "metres"; }

    HeightmapLayout landLayout() const
    {
        HeightmapLayout land{static_cast<double>(seaLevel_->value()), 1, seaLevel_->value(),
                             summary_->unitWidth() * scale_};
        if (isInMetres())
            return land;
        const ValueRange samples =
            choiceIn(range_) == "full" ? summary_->file.fullRange.value_or(summary_->range) : summary_->range;
        const double span = double{samples.highest} - samples.lowest;
        land.factor = span > 0 ? (highest_->value() - lowest_->value()) / span : 0;
        land.offset = lowest_->value() - land.factor * samples.lowest;
        return land;
    }

    /// Returns the y of the lowest and the highest ground.
    std::pair<double, double> groundLevels() const
    {
        const HeightmapLayout land = landLayout();
        return {std::round(land.yOf(summary_->range.lowest)), std::round(land.yOf(summary_->range.highest))};
    }

    /// Returns the default height unless the land or the sea needs more, and then leaves room for rock and trees.
    HeightRange worldHeight() const
    {
        constexpr double room = 32;
        const auto [lowest, highest] = groundLevels();
        const double top = std::max<double>(highest, seaLevel_->value());
        HeightRange height;
        if (lowest < height.min)
            height.min = static_cast<int>(std::max<double>(std::floor(lowest / room - 1) * room, HeightRange::lowest));
        if (top > height.max)
            height.max = static_cast<int>(std::min<double>(std::ceil(top / room + 1) * room - 1, HeightRange::highest));
        return height;
    }

    QString describeLand() const
    {
        const Elevation& file = summary_->file;
        QStringList lines{tr("%L1 × %L2 points.").arg(file.width).arg(file.height)};
        if (const std::optional<double> scale = trueScale())
            lines.last() += tr(" The file covers %L1 × %L2 m.")
                                .arg(std::llround(summary_->unitWidth() * *scale))
                                .arg(std::llround(summary_->unitLength() * *scale));
        if (summary_->voids > 0)
            lines << tr("Points without data, which are filled from around them: %L1.").arg(summary_->voids);
        if (summary_->outliers > 0)
            lines << (choiceIn(range_) == "data"
                          ? tr("Stray spikes and pits, which are left out: %L1. With them, it runs from %2 to %3.")
                          : tr("Stray spikes and pits, which this range keeps: %L1. With them, it runs from %2 to %3."))
                         .arg(summary_->outliers)
                         .arg(summary_->wholeRange.lowest)
                         .arg(summary_->wholeRange.highest);
        if (const HeightRange height = worldHeight(); height != HeightRange())
            lines << tr("The world will reach from y = %1 to %2, which is more than a Minecraft save holds.")
                         .arg(height.min)
                         .arg(height.max);
        for (const std::string& warning : file.warnings)
            lines << sentence(warning);
        return lines.join('\n');
    }

    void refresh()
    {
        for (QWidget* field : std::initializer_list<QWidget*>{width_, length_, range_, seaLevel_})
            field->setEnabled(summary_ != nullptr);
        for (QSpinBox* field : {lowest_, highest_})
            field->setEnabled(summary_ && !isInMetres());
        fields_->setRowVisible(trueSize_, trueScale().has_value());
        facts_->setText(summary_ ? describeLand() : QString());
        if (summary_)
            preview_->display(summary_, landLayout());
        else
            preview_->displayNote(problem_ ? tr("No preview") : tr("Reading…"));
        if (isVisible())
            validate();
    }

    void check() const
    {
        if (!summary_)
            throw Exception(problem_.value_or(Error{ErrorCode::Busy, "the file is being read"}));
        if (choiceIn(range_) == "full" && !summary_->file.fullRange)
            throwError(ErrorCode::Invalid,
                       "this file holds numbers, which have no black and white; choose another range");
        if (!isInMetres() && lowest_->value() > highest_->value())
            throwError(ErrorCode::Invalid, "the lowest ground is above the highest");
        if (const auto [lowest, highest] = groundLevels();
            lowest < HeightRange::lowest || highest > HeightRange::highest)
            throwError(ErrorCode::OutOfRange,
                       "the ground would run from y = {} to {}, and a world reaches from {} to {} at most; choose "
                       "another range or sea level",
                       lowest, highest, HeightRange::lowest, HeightRange::highest);
    }

    void createWorld() const
    {
        if (!summary_)
            return;
        RecipeRequest request{"heightmap",
                              {},
                              {"file=" + file_.string(), std::format("scale={}", scale_), "range=" + choiceIn(range_),
                               std::format("min_y={}", lowest_->value()), std::format("max_y={}", highest_->value()),
                               std::format("sea_level={}", seaLevel_->value())}};
        for (const auto& [key, value] : readingSettings())
            request.assignments.push_back(std::format("{}={}", key, value));
        document_.create(unusedWorldFolder(file_.stem().string()), request, worldHeight());
    }

    Document& document_;
    BackgroundQueue& background_;
    std::filesystem::path file_;
    /// It is null while the file is being read, or if that failed.
    std::shared_ptr<const HeightmapSummary> summary_;
    std::optional<Error> problem_;
    /// Each load holds a weak pointer to its token, and is dropped once the token is replaced.
    std::shared_ptr<int> latestLoad_;
    /// It is 0 until the file has been read.
    double scale_ = 0;

    HeightmapPreview* preview_ = new HeightmapPreview;
    QFormLayout* fields_ = new QFormLayout;
    QComboBox* encoding_ = makeChoices("encoding", {{tr("As the file says"), "auto"},
                                                    {tr("Grey levels"), "grey"},
                                                    {tr("Terrarium colours"), "terrarium"},
                                                    {tr("Terrain-RGB colours"), "terrain-rgb"},
                                                    {tr("The first band, as stored"), "stored"},
                                                    {tr("Raw: 8 bits"), "u8"},
                                                    {tr("Raw: 16 bits, little-endian"), "u16le"},
                                                    {tr("Raw: 16 bits, big-endian"), "u16be"},
                                                    {tr("Raw: signed 16 bits, little-endian"), "i16le"},
                                                    {tr("Raw: signed 16 bits, big-endian"), "i16be"},
                                                    {tr("Raw: floats, little-endian"), "f32"},
                                                    {tr("Raw: floats, big-endian"), "f32be"}});
    QSpinBox* rawWidth_ = makeSpinBox("rawWidth", 0, 1'000'000, 0);
    QComboBox* rows_ = makeChoices("rows", {{tr("As the file says"), "auto"},
                                            {tr("From north to south"), "north-first"},
                                            {tr("From south to north"), "south-first"}});
    QSpinBox* width_ = makeSpinBox("width", 0, 0, 0);
    QSpinBox* length_ = makeSpinBox("length", 0, 0, 0);
    QToolButton* trueSize_ = new QToolButton;
    QComboBox* range_ = makeChoices("range", {{tr("Lowest to highest sample"), "data"},
                                              {tr("Black to white"), "full"},
                                              {tr("True metres above the sea"), "metres"}});
    QSpinBox* lowest_ = makeSpinBox("lowest", HeightRange::lowest, HeightRange::highest, 58);
    QSpinBox* highest_ = makeSpinBox("highest", HeightRange::lowest, HeightRange::highest, 250);
    QSpinBox* seaLevel_ = makeSpinBox("seaLevel", HeightRange::lowest, HeightRange::highest, 62);
    QLabel* facts_ = new QLabel;
};

} // namespace

void askForHeightmapWorld(EditorModel& model, QWidget* parent, const std::filesystem::path& file)
{
    (new HeightmapDialog(model, parent, file))->begin();
}

} // namespace terrane
