#include "widgets/setting_row.hpp"

#include "base/text.hpp"
#include "model/qt_text.hpp"
#include "widgets/path_dialog.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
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

/// Maps a slider's positions, of which there are up to about a thousand, to round values.
class Scale {
public:
    explicit Scale(const SettingSpec& spec) : spec_(spec)
    {
        const int exponent = static_cast<int>(std::floor(std::log10(std::max(spec.maximum - spec.minimum, 1e-9)))) - 2;
        decimals_ = spec.type == SettingType::Integer ? 0 : std::max(-exponent, 0);
        step_ = std::max(std::pow(10.0, exponent), spec.type == SettingType::Integer ? 1.0 : 0.0);
        first_ = std::floor(spec.minimum / step_);
    }

    int positionOf(double value) const { return static_cast<int>(std::lround(value / step_ - first_)); }
    int last() const { return static_cast<int>(std::ceil(spec_.maximum / step_ - first_)); }
    SettingValue valueAt(int position) const
    {
        return spec_.nearest(std::format("{:.{}f}", (first_ + position) * step_, decimals_));
    }

private:
    SettingSpec spec_;
    int decimals_;
    double step_, first_;
};

} // namespace

SettingRow::SettingRow(SettingSpec spec) : spec_(std::move(spec)), reset_(new QToolButton)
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
    case SettingType::Text:
    case SettingType::Block:
    case SettingType::File: addText(*layout); break;
    }
    reset_->setObjectName("reset");
    reset_->setText(QStringLiteral("↺"));
    reset_->setAutoRaise(true);
    reset_->setFocusPolicy(Qt::TabFocus);
    reset_->setToolTip(plainToolTip(tr("Reset to “%1”").arg(toQt(toText(spec_.initial)))));
    layout->addWidget(reset_);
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
    slider->setMinimumWidth(80);
    layout.addWidget(slider, 1);
    addText(layout);
    auto* field = findChild<QLineEdit*>();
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

void SettingRow::addText(QHBoxLayout& layout)
{
    auto* field = new QLineEdit;
    layout.addWidget(field);
    show_ = [field](const QString& text) {
        if (!field->isModified())
            field->setText(text);
    };
    connect(field, &QLineEdit::editingFinished, this, [this, field] {
        if (field->isModified()) {
            field->setModified(false);
            Q_EMIT edited(field->text().toStdString());
        }
    });
    if (spec_.type != SettingType::File)
        return;
    auto* browse = new QToolButton;
    browse->setText(QStringLiteral("…"));
    browse->setToolTip(tr("Choose a file"));
    layout.addWidget(browse);
    connect(browse, &QToolButton::clicked, this, [this, field] {
        QFileDialog& dialog = askForPath(this, toQt(spec_.label), field->text(),
                                         [this](const std::filesystem::path& file) { Q_EMIT edited(file.string()); });
        dialog.setFileMode(QFileDialog::ExistingFile);
        if (!spec_.choices.empty())
            dialog.setNameFilter(toQt(joined(spec_.choices, " ")));
    });
}

} // namespace terrane
