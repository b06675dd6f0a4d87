#include "widgets/option_form.hpp"

#include "widgets/settings_form.hpp"
#include "widgets/theme.hpp"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

namespace terrane {
namespace {

QSpinBox* makeSpinBox(const QString& name, int lowest, int highest)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(lowest, highest);
    box->setKeyboardTracking(false);
    return box;
}

/// Shows a value without disturbing what the user is typing.
void showNumber(QSpinBox& box, int value)
{
    const QSignalBlocker blocker(box);
    if (box.value() != value)
        box.setValue(value);
}

} // namespace

QToolButton* addGridButton(QGridLayout& grid, int columns)
{
    auto* button = new QToolButton;
    button->setFocusPolicy(Qt::TabFocus);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid.setSpacing(3);
    grid.setColumnStretch(grid.count() % columns, 1);
    grid.addWidget(button, grid.count() / columns, grid.count() % columns);
    return button;
}

OptionForm::OptionForm(Editing& editing, const ActionRegistry& actions, const ToolOptions& options)
    : editing_(editing), actions_(actions), form_(new QFormLayout(this))
{
    form_->setContentsMargins({});
    for (const ToolOption& option : options) {
        const int row = form_->rowCount();
        std::visit([&](const auto& control) { addRow(option, control); }, option.control);
        if (option.isVisible)
            keepUpdated([this, row, isShown = option.isVisible] { form_->setRowVisible(row, isShown()); });
        for (const QFormLayout::ItemRole role : {QFormLayout::LabelRole, QFormLayout::FieldRole})
            if (const QLayoutItem* item = form_->itemAt(row, role); item && item->widget() && !option.toolTip.empty())
                item->widget()->setToolTip(plainToolTip(toQt(option.toolTip)));
    }
}

void OptionForm::keepUpdated(const std::function<void()>& refresh)
{
    connect(&editing_, &Editing::changed, this, refresh);
    refresh();
}

void OptionForm::addRow(const ToolOption& option, const ToolOption::Note& note)
{
    auto* label = new QLabel(tr(option.label));
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    label->setTextFormat(Qt::PlainText);
    form_->addRow(label);
    if (note.text)
        keepUpdated([=] { label->setText(toQt(note.text())); });
}

void OptionForm::addRow(const ToolOption& option, const ToolOption::Number& number)
{
    // A slider for sizes is finer at its low end, where one block matters more.
    const bool isSize = number.min > 0 && number.unit != "%";
    const double low = isSize ? std::log(number.min) : number.min;
    const double span = (isSize ? std::log(number.max) : number.max) - low;
    static constexpr double notches = 1000;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, notches);
    slider->setFocusPolicy(Qt::NoFocus);
    slider->setPageStep(100);
    QSpinBox* box = makeSpinBox(option.id, number.min, number.max);
    box->setSuffix(number.unit.empty() ? QString() : ' ' + toQt(number.unit));
    auto* row = new QHBoxLayout;
    row->addWidget(slider, 1);
    row->addWidget(box);
    form_->addRow(tr(option.label), row);
    connect(slider, &QSlider::valueChanged, box, [=](int notch) {
        const double scaled = low + span * notch / notches;
        box->setValue(static_cast<int>(std::lround(isSize ? std::exp(scaled) : scaled)));
    });
    connect(box, &QSpinBox::valueChanged, this, [=, this](int value) { store(number.value, value); });
    keepUpdated([=] {
        showNumber(*box, number.value.get());
        const QSignalBlocker blocker(slider);
        if (!slider->isSliderDown())
            slider->setValue(static_cast<int>(
                std::lround(notches * ((isSize ? std::log(box->value()) : box->value()) - low) / span)));
    });
}

void OptionForm::addRow(const ToolOption& option, const ToolOption::Toggle& toggle)
{
    auto* box = new QCheckBox(tr(option.label));
    box->setObjectName(option.id);
    box->setFocusPolicy(Qt::TabFocus);
    form_->addRow(box);
    connect(box, &QCheckBox::clicked, this, [=, this](bool checked) { store(toggle.value, checked); });
    keepUpdated([=] { box->setChecked(toggle.value.get()); });
}

void OptionForm::addRow(const ToolOption& option, const ToolOption::Text& text)
{
    auto* line = new QLineEdit;
    line->setObjectName(option.id);
    line->setPlaceholderText(tr(text.placeholder));
    line->setClearButtonEnabled(true);
    form_->addRow(tr(option.label), line);
    const auto storeText = [=, this] { store(text.value, line->text().trimmed().toStdString()); };
    connect(line, &QLineEdit::editingFinished, this, storeText);
    connect(line, &QLineEdit::textEdited, this, [=](const QString& typed) {
        if (typed.isEmpty())
            storeText();
    });
    keepUpdated([=] {
        if (!line->hasFocus())
            line->setText(toQt(text.value.get()));
    });
}

void OptionForm::addRow(const ToolOption& option, const ToolOption::Position& position)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(3);
    for (int axis = 0; axis < 3; ++axis) {
        const QChar letter = u"XYZ"[axis];
        const int reach = axis == 1 ? -HeightRange::lowest : worldReach;
        QSpinBox* box = makeSpinBox(QString(option.id) + letter, -reach, reach);
        box->setToolTip(letter);
        box->setMinimumWidth(40);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        row->addWidget(box, 1);
        connect(box, &QSpinBox::valueChanged, this, [=, this](int value) {
            glm::ivec3 voxel = position.value.get();
            voxel[axis] = value;
            store(position.value, voxel);
        });
        keepUpdated([=] { showNumber(*box, position.value.get()[axis]); });
    }
    form_->addRow(tr(option.label), row);
}

void OptionForm::addRow(const ToolOption& /*option*/, const ToolOption::Choice& choice)
{
    auto* grid = new QGridLayout;
    auto* group = new QButtonGroup(this);
    for (const auto& [icon, label] : choice.buttons) {
        QToolButton* button = addGridButton(*grid, choice.buttons.size() % 3 == 0 && choice.buttons.size() < 9 ? 3 : 5);
        button->setText(tr(label));
        button->setIcon(iconNamed(icon));
        button->setIconSize({20, 20});
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setCheckable(true);
        button->setAutoRaise(true);
        group->addButton(button, grid->count() - 1);
    }
    form_->addRow(grid);
    connect(group, &QButtonGroup::idClicked, this, [=, this](int index) { store(choice.value, index); });
    keepUpdated([=] { group->button(choice.value.get())->setChecked(true); });
}

void OptionForm::addRow(const ToolOption& option, const ToolOption::List& list)
{
    auto* box = new QComboBox;
    box->setObjectName(option.id);
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    form_->addRow(tr(option.label), box);
    connect(box, &QComboBox::activated, this,
            [=, this] { store(list.value, box->currentData().toString().toStdString()); });
    keepUpdated([=, shown = std::make_shared<std::vector<ToolOption::List::Entry>>()] {
        if (const auto now = list.entries(); std::exchange(*shown, now) != now) {
            box->clear();
            for (const auto& [value, label] : now)
                box->addItem(toQt(label), toQt(value));
        }
        box->setCurrentIndex(box->findData(toQt(list.value.get())));
    });
}

void OptionForm::addRow(const ToolOption& /*option*/, const ToolOption::Actions& buttons)
{
    auto* grid = new QGridLayout;
    for (const char* id : buttons.ids) {
        QToolButton* button = addGridButton(*grid, buttons.columns);
        button->setDefaultAction(actions_[id]);
        button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    }
    form_->addRow(grid);
}

void OptionForm::addRow(const ToolOption& option, const ToolOption::SettingList& list)
{
    auto* rows = new QWidget;
    rows->setObjectName(option.id);
    auto* layout = new QFormLayout(rows);
    layout->setContentsMargins({});
    form_->addRow(rows);
    auto* settings = new SettingsForm(*layout, editing_);
    connect(settings, &SettingsForm::dragged, this,
            [=, this](const Settings& change) { editing_.change([&](ToolContext&) { list.set(change, false); }); });
    connect(settings, &SettingsForm::edited, this, [=, this](const SettingSpec& spec, const std::string& text) {
        editing_.change([&](ToolContext&) { list.set({{spec.key, valueOrThrow(spec.parse(text))}}, true); });
    });
    connect(settings, &SettingsForm::dragAborted, &editing_.document(), &Document::endPreview);
    keepUpdated([=] {
        const auto [specs, values, subject] = list.get();
        settings->display(specs, values, subject);
    });
}

} // namespace terrane
