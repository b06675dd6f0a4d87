#include "widgets/setting_row.hpp"

#include "base/text.hpp"
#include "formats/images/elevation.hpp"
#include "landscape/masks/mask_parser.hpp"
#include "model/qt_text.hpp"
#include "widgets/browse_field.hpp"
#include "widgets/mask_builder.hpp"
#include "widgets/object_list.hpp"
#include "widgets/pack_list.hpp"
#include "widgets/path_dialog.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QSlider>
#include <QToolButton>
#include <QWheelEvent>

#include <cmath>

namespace terrane {
namespace {

/// Leaves the wheel to the form around it, so that scrolling past a setting does not change the world.
template <class Control>
class IgnoringWheel : public Control {
public:
    IgnoringWheel() { this->setFocusPolicy(Qt::TabFocus); } // a click leaves the flight keys with the view

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Maps a slider's positions, of which there are up to about a thousand, to round values. A size that spans a wide
/// range is finer at its low end, where one metre matters more.
class Scale {
public:
    explicit Scale(const SettingSpec& spec)
        : spec_(spec), isSize_(spec.minimum >= 1 && spec.maximum >= 100 * spec.minimum)
    {
        const int exponent = static_cast<int>(std::floor(std::log10(std::max(spec.maximum - spec.minimum, 1e-9)))) - 2;
        decimals_ = spec.type == SettingType::Integer ? 0 : std::max(-exponent, 0);
        step_ = std::max(std::pow(10.0, exponent), spec.type == SettingType::Integer ? 1.0 : 0.0);
        first_ = std::floor(spec.minimum / step_);
    }

    int positionOf(double value) const
    {
        return static_cast<int>(std::lround(isSize_ ? stepsPerFold * std::log(std::max(value / spec_.minimum, 1.0))
                                                    : value / step_ - first_));
    }
    int last() const
    {
        return isSize_ ? positionOf(spec_.maximum) + 1 : static_cast<int>(std::ceil(spec_.maximum / step_ - first_));
    }
    SettingValue valueAt(int position) const
    {
        if (isSize_)
            return spec_.nearest(std::format("{:.0f}", spec_.minimum * std::exp(position / stepsPerFold)));
        return spec_.nearest(std::format("{:.{}f}", (first_ + position) * step_, decimals_));
    }

private:
    static constexpr double stepsPerFold = 30;

    SettingSpec spec_;
    bool isSize_;
    int decimals_;
    double step_, first_;
};

} // namespace

SettingRow::SettingRow(SettingSpec spec, Editing& editing) : spec_(std::move(spec)), reset_(new QToolButton)
{
    setObjectName(toQt(spec_.key));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    switch (spec_.type) {
    case SettingType::Integer:
    case SettingType::Number: addNumber(*layout); break;
    case SettingType::Toggle: addToggle(*layout); break;
    case SettingType::Choice: addChoice(*layout); break;
    case SettingType::Packs: addPacks(*layout); break;
    case SettingType::Text:
    case SettingType::Block:
    case SettingType::Mix:
    case SettingType::Biome:
    case SettingType::Level:
    case SettingType::Range: addText(*layout); break;
    case SettingType::File:
    case SettingType::Image: addFile(*layout); break;
    case SettingType::Mask: addMask(*layout, editing); break;
    case SettingType::Objects: addObjects(*layout, editing); break;
    }
    if (spec_.declaredType == TERRANE_SETTING_DIMENSION)
        addDimensions(*layout);
    reset_->setObjectName("reset");
    reset_->setText(QStringLiteral("↺"));
    reset_->setAutoRaise(true);
    reset_->setFocusPolicy(Qt::TabFocus);
    reset_->setToolTip(plainToolTip(tr("Reset to “%1”").arg(toQt(toText(spec_.initial)))));
    layout->addWidget(reset_);
    if (spec_.isRequired())
        reset_->hide();
    connect(reset_, &QToolButton::clicked, this, [this] { Q_EMIT edited(toText(spec_.initial)); });
}

void SettingRow::display(const SettingValue& value)
{
    reset_->setEnabled(value != spec_.initial);
    show_(toQt(toText(value)));
}

void SettingRow::addNumber(QHBoxLayout& layout)
{
    const Scale scale(spec_);
    QSlider* slider = new IgnoringWheel<QSlider>;
    slider->setOrientation(Qt::Horizontal);
    slider->setRange(0, scale.last());
    slider->setPageStep(std::max(scale.last() / 10, 1));
    slider->setTracking(false);
    slider->setMinimumWidth(50);
    layout.addWidget(slider, 1);
    QLineEdit* field = addText(layout);
    field->setFixedWidth(fontMetrics().horizontalAdvance(QStringLiteral("-0000.0")) + 6);
    field->setAlignment(Qt::AlignRight);

    show_ = [slider, scale, showText = show_](const QString& text) {
        if (slider->isSliderDown())
            return;
        const QSignalBlocker quiet(slider);
        slider->setValue(scale.positionOf(text.toDouble()));
        showText(text);
    };
    connect(slider, &QSlider::sliderMoved, this, [this, scale, field](int position) {
        field->setText(toQt(toText(scale.valueAt(position))));
        Q_EMIT dragged(scale.valueAt(position));
    });
    // A drag that ends where it began changes no value, but must still end the preview.
    connect(slider, &QSlider::sliderReleased, this, [this, slider, field] {
        const QSignalBlocker quiet(slider);
        slider->setValue(slider->sliderPosition());
        Q_EMIT edited(field->text().toStdString());
    });
    connect(slider, &QSlider::valueChanged, this,
            [this, scale](int position) { Q_EMIT edited(toText(scale.valueAt(position))); });
}

void SettingRow::addToggle(QHBoxLayout& layout)
{
    QCheckBox* box = new IgnoringWheel<QCheckBox>;
    layout.addWidget(box, 1);
    show_ = [box](const QString& text) { box->setChecked(text == "true"); };
    connect(box, &QCheckBox::clicked, this, [this](bool on) { Q_EMIT edited(toText(on)); });
}

void SettingRow::addChoice(QHBoxLayout& layout)
{
    QComboBox* box = new IgnoringWheel<QComboBox>;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const std::string& choice : spec_.choices)
        box->addItem(toQt(choice));
    layout.addWidget(box, 1);
    show_ = [box](const QString& text) { box->setCurrentText(text); };
    connect(box, &QComboBox::textActivated, this, [this](const QString& text) { Q_EMIT edited(text.toStdString()); });
}

QLineEdit* SettingRow::addText(QHBoxLayout& layout)
{
    auto* field = new QLineEdit;
    layout.addWidget(field);
    show_ = [field](const QString& text) {
        if (field->isModified() || field->text() == text)
            return;
        field->setText(text);
        field->setCursorPosition(0);
    };
    connect(field, &QLineEdit::editingFinished, this, [this, field] {
        if (field->isModified()) {
            field->setModified(false);
            Q_EMIT edited(field->text().toStdString());
        }
    });
    return field;
}

QToolButton* SettingRow::addButton(QHBoxLayout& layout, const QString& help)
{
    auto* button = new QToolButton;
    button->setObjectName("browse");
    button->setText(QStringLiteral("…"));
    button->setToolTip(help);
    layout.addWidget(button);
    return button;
}

void SettingRow::addMask(QHBoxLayout& layout, Editing& editing)
{
    QLineEdit* field = addText(layout);
    field->setPlaceholderText(tr("Everywhere"));
    const auto build = [this, field, &editing] {
        if (findChild<MaskBuilder*>() == nullptr)
            connect(new MaskBuilder(*this, editing, field->text()), &MaskBuilder::built, this, &SettingRow::edited);
    };
    connect(addButton(layout, tr("Build the mask in a form, and see where it holds")), &QToolButton::clicked, this,
            build);
    // A mistake is kept in the form, which points at it, instead of being refused and lost.
    field->disconnect(this);
    connect(field, &QLineEdit::editingFinished, this, [this, field, build, &editing] {
        if (!field->isModified())
            return;
        field->setModified(false);
        delete findChild<MaskBuilder*>(); // An open form holds the text that has just been replaced.
        if (const std::string text = field->text().trimmed().toStdString();
            text.empty() || parseMask(text, editing.toolbox().context().ownBlocks()))
            Q_EMIT edited(text);
        else
            build();
    });
}

void SettingRow::addObjects(QHBoxLayout& layout, Editing& editing)
{
    auto* list = new ObjectList(editing.document());
    layout.addWidget(list);
    show_ = [list](const QString& text) { list->display(text.toStdString()); };
    connect(list, &ObjectList::edited, this, &SettingRow::edited);
}

void SettingRow::addPacks(QHBoxLayout& layout)
{
    auto* packs = new PackList;
    packs->setAcceptDrops(true);
    packs->list().setObjectName("dataPacks");
    packs->list().setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    packs->list().setFixedHeight(4 * fontMetrics().lineSpacing() + 8);
    layout.addWidget(packs);
    const auto browse = [this, packs](QFileDialog::FileMode mode) -> QFileDialog& {
        QFileDialog& dialog = askForPath(this, tr("Add a Data Pack"), {},
                                         [packs](const std::filesystem::path& pack) { packs->add({pack}); });
        dialog.setFileMode(mode);
        return dialog;
    };
    packs->addingMenu().addAction(tr("A Zip…"), this, [browse] {
        browse(QFileDialog::ExistingFile).setNameFilter(tr("Data packs (*.zip *.jar)"));
    });
    packs->addingMenu().addAction(tr("A Folder…"), this, [browse] { browse(QFileDialog::Directory); });
    show_ = [packs](const QString& text) { packs->display({std::from_range, pathsInList(text.toStdString())}); };
    connect(packs, &PackList::edited, this, [this](const PackList::Packs& list) {
        Q_EMIT edited(joined(
            list | std::views::transform([](const std::filesystem::path& pack) { return pack.string(); }), "\n"));
    });
}

void SettingRow::addDimensions(QHBoxLayout& layout)
{
    QToolButton* button = addButton(layout, tr("Choose one of the game's own dimensions"));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    for (const char* name : {"overworld", "nether", "end"})
        button->menu()->addAction(name, this, [this, name] { Q_EMIT edited(name); });
}

void SettingRow::addFile(QHBoxLayout& layout)
{
    QLineEdit* field = addText(layout);
    tidyTypedPaths(*field);
    const bool isGame = spec_.declaredType == TERRANE_SETTING_GAME;
    if (isGame)
        field->setPlaceholderText(tr("The installed game"));
    connect(addButton(layout, isGame ? tr("Choose the game's jar, or the version.json in a folder of its data")
                                     : tr("Choose a file")),
            &QToolButton::clicked, this, [this, field] {
                QFileDialog& dialog =
                    askForPath(this, toQt(spec_.label), field->text(),
                               [this](const std::filesystem::path& file) { Q_EMIT edited(file.string()); });
                dialog.setFileMode(QFileDialog::ExistingFile);
                if (spec_.type == SettingType::Image)
                    dialog.setNameFilter(toQt(joined(split(Elevation::patterns, '|'), " ")));
                else if (!spec_.choices.empty())
                    dialog.setNameFilter(toQt(joined(spec_.choices, " ")));
            });
}

} // namespace terrane
