#include "widgets/settings_form.hpp"

#include "widgets/advanced_toggle.hpp"

#include <QFormLayout>
#include <QLabel>

#include <ranges>

namespace terrane {

SettingsForm::SettingsForm(QFormLayout& form, Editing& editing)
    : QObject(form.parentWidget()), form_(form), editing_(editing), firstRow_(form.rowCount())
{
    previewTimer_.setSingleShot(true);
    previewTimer_.setInterval(150);
    connect(&previewTimer_, &QTimer::timeout, this, [this] {
        if (dragged_.empty())
            return;
        Q_EMIT dragged(std::exchange(dragged_, {}));
        previewTimer_.start();
    });
}

void SettingsForm::display(const SettingSpecs& specs, const Settings& values, std::int64_t subject)
{
    if (std::exchange(subject_, subject) != subject || !std::ranges::equal(rows_, specs, {}, &SettingRow::spec)) {
        if (std::exchange(isDragging_, false))
            Q_EMIT dragAborted();
        rows_.clear();
        dragged_.clear();
        while (form_.rowCount() > firstRow_)
            form_.removeRow(firstRow_);
        rows_.resize(specs.size());
        const auto addRows = [&](bool areAdvanced) {
            for (const auto [spec, row] : std::views::zip(specs, rows_))
                if (spec.isAdvanced == areAdvanced)
                    row = addRow(spec);
        };
        addRows(false);
        if (std::ranges::any_of(specs, &SettingSpec::isAdvanced)) {
            auto* advanced = new AdvancedToggle(form_);
            addRows(true);
            advanced->showRows();
        }
    }
    for (SettingRow* row : rows_)
        row->display(values.at(row->spec().key));
}

SettingRow* SettingsForm::addRow(const SettingSpec& spec)
{
    auto* row = new SettingRow(spec, editing_);
    auto* label = new QLabel(
        row->fontMetrics().elidedText(toQt(spec.label.empty() ? spec.key : spec.label), Qt::ElideRight, 130));
    label->setTextFormat(Qt::PlainText);
    for (QWidget* part : std::initializer_list<QWidget*>{label, row})
        part->setToolTip(plainToolTip(toQt(spec.help.empty() ? spec.label : spec.help)));
    form_.addRow(label, row);
    connect(row, &SettingRow::dragged, this, [this, key = spec.key](const SettingValue& value) {
        dragged_ = {{key, value}};
        isDragging_ = true;
        if (!previewTimer_.isActive())
            previewTimer_.start();
    });
    connect(row, &SettingRow::edited, this, [this, spec](const std::string& text) {
        dragged_.clear();
        isDragging_ = false;
        Q_EMIT edited(spec, text);
    });
    return row;
}

} // namespace terrane
