#include "widgets/option_form.hpp"

#include "model/qt_text.hpp"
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

template <class Value>
Value valueOf(const OptionForm::Field<Value>& field, ToolOptions options)
{
    return field(options);
}

QSpinBox* makeSpinBox(const QString& name, int lowest, int highest)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(lowest, highest);
    box->setKeyboardTracking(false);
    return box;
}

/// Leaves alone what the user is typing.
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

OptionForm::OptionForm(Editing& editing) : editing_(editing), form_(new QFormLayout(this))
{
    form_->setContentsMargins({});
}

void OptionForm::keepUp(const std::function<void()>& refresh)
{
    connect(&editing_, &Editing::changed, this, refresh);
    refresh();
}

void OptionForm::addNumber(const char* name, const QString& label, const Range& range, const Field<int>& field)
{
    // A slider for sizes is finer at its low end, where one block matters more.
    const bool isSize = range.lowest > 0 && range.unit != "%";
    const double low = isSize ? std::log(range.lowest) : range.lowest;
    const double span = (isSize ? std::log(range.highest) : range.highest) - low;
    static constexpr double notches = 1000;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, notches);
    slider->setFocusPolicy(Qt::NoFocus);
    slider->setPageStep(100);
    QSpinBox* box = makeSpinBox(name, range.lowest, range.highest);
    box->setSuffix(range.unit.isEmpty() ? QString() : ' ' + range.unit);
    auto* row = new QHBoxLayout;
    row->addWidget(slider, 1);
    row->addWidget(box);
    form_->addRow(label, row);
    connect(slider, &QSlider::valueChanged, box, [=](int notch) {
        const double scaled = low + span * notch / notches;
        box->setValue(static_cast<int>(std::lround(isSize ? std::exp(scaled) : scaled)));
    });
    connect(box, &QSpinBox::valueChanged, this,
            [=, this](int value) { editing_.change([&](ToolContext& context) { field(context.options) = value; }); });
    keepUp([=, this] {
        showNumber(*box, valueOf(field, editing_.options()));
        const QSignalBlocker blocker(slider);
        if (!slider->isSliderDown())
            slider->setValue(static_cast<int>(
                std::lround(notches * ((isSize ? std::log(box->value()) : box->value()) - low) / span)));
    });
}

void OptionForm::addCheck(const char* name, const QString& label, const Field<bool>& field)
{
    addCheck(
        name, label, [=, this] { return valueOf(field, editing_.options()); },
        [=](ToolContext& context, bool checked) { field(context.options) = checked; });
}

void OptionForm::addCheck(const char* name, const QString& label, const std::function<bool()>& get,
                          const std::function<void(ToolContext&, bool)>& set)
{
    auto* box = new QCheckBox(label);
    box->setObjectName(name);
    box->setFocusPolicy(Qt::TabFocus);
    form_->addRow(box);
    connect(box, &QCheckBox::clicked, this,
            [=, this](bool checked) { editing_.change([&](ToolContext& context) { set(context, checked); }); });
    keepUp([=] { box->setChecked(get()); });
}

void OptionForm::addText(const char* name, const QString& label, const QString& placeholder,
                         const Field<std::string>& field)
{
    auto* line = new QLineEdit;
    line->setObjectName(name);
    line->setPlaceholderText(placeholder);
    line->setClearButtonEnabled(true);
    form_->addRow(label, line);
    const auto store = [=, this] {
        editing_.change([&](ToolContext& context) { field(context.options) = line->text().trimmed().toStdString(); });
    };
    connect(line, &QLineEdit::editingFinished, this, store);
    connect(line, &QLineEdit::textEdited, this, [=](const QString& text) {
        if (text.isEmpty())
            store();
    });
    keepUp([=, this] {
        if (!line->hasFocus())
            line->setText(toQt(valueOf(field, editing_.options())));
    });
}

void OptionForm::addList(const char* name, const QString& label,
                         const std::function<QList<std::pair<QString, QString>>()>& entries,
                         const Field<std::string>& field)
{
    auto* list = new QComboBox;
    list->setObjectName(name);
    list->setFocusPolicy(Qt::TabFocus);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    form_->addRow(label, list);
    connect(list, &QComboBox::activated, this, [=, this] {
        editing_.change(
            [&](ToolContext& context) { field(context.options) = list->currentData().toString().toStdString(); });
    });
    keepUp([=, this, shown = std::make_shared<QList<std::pair<QString, QString>>>()] {
        if (const auto now = entries(); std::exchange(*shown, now) != now) {
            list->clear();
            for (const auto& [value, text] : now)
                list->addItem(text, value);
        }
        list->setCurrentIndex(list->findData(toQt(valueOf(field, editing_.options()))));
    });
}

void OptionForm::addButtons(const QList<Choice>& choices, const std::function<int(const ToolOptions&)>& get,
                            const std::function<void(ToolOptions&, int)>& set)
{
    auto* grid = new QGridLayout;
    auto* group = new QButtonGroup(this);
    for (const Choice& choice : choices) {
        QToolButton* button = addGridButton(*grid, choices.size() % 3 == 0 && choices.size() < 9 ? 3 : 5);
        button->setText(choice.name);
        button->setIcon(iconNamed(choice.icon));
        button->setIconSize({20, 20});
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setCheckable(true);
        button->setAutoRaise(true);
        group->addButton(button, grid->count() - 1);
    }
    form_->addRow(grid);
    connect(group, &QButtonGroup::idClicked, this,
            [=, this](int index) { editing_.change([&](ToolContext& context) { set(context.options, index); }); });
    keepUp([=, this] { group->button(get(editing_.options()))->setChecked(true); });
}

void OptionForm::addVoxel(const char* name, const QString& label, const std::function<glm::ivec3()>& get,
                          const std::function<void(ToolContext&, glm::ivec3)>& set)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(3);
    for (int axis = 0; axis < 3; ++axis) {
        const QChar letter = u"XYZ"[axis];
        const int reach = axis == 1 ? -HeightRange::lowest : worldReach;
        QSpinBox* box = makeSpinBox(QString(name) + letter, -reach, reach);
        box->setToolTip(letter);
        box->setMinimumWidth(40);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        row->addWidget(box, 1);
        connect(box, &QSpinBox::valueChanged, this, [=, this](int value) {
            glm::ivec3 voxel = get();
            voxel[axis] = value;
            editing_.change([&](ToolContext& context) { set(context, voxel); });
        });
        keepUp([=] { showNumber(*box, get()[axis]); });
    }
    form_->addRow(label, row);
}

void OptionForm::addCommands(const QList<QAction*>& actions, int columns)
{
    auto* grid = new QGridLayout;
    for (QAction* action : actions) {
        QToolButton* button = addGridButton(*grid, columns);
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    }
    form_->addRow(grid);
}

void OptionForm::addNote(const QString& text)
{
    auto* label = new QLabel(text);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    form_->addRow(label);
}

void OptionForm::showWhen(std::function<bool()> condition)
{
    keepUp([this, row = form_->rowCount() - 1, condition = std::move(condition)] {
        form_->setRowVisible(row, condition());
    });
}

void OptionForm::explain(const QString& text)
{
    for (const QFormLayout::ItemRole role : {QFormLayout::LabelRole, QFormLayout::FieldRole})
        if (const QLayoutItem* item = form_->itemAt(form_->rowCount() - 1, role); item && item->widget())
            item->widget()->setToolTip(plainToolTip(text));
}

} // namespace terrane
