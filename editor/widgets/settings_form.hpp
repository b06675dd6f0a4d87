#pragma once

#include "widgets/setting_row.hpp"

#include <QTimer>

class QFormLayout;

namespace terrane {

/// Keeps a row for each of a list of settings at the end of a form.
class SettingsForm : public QObject {
    Q_OBJECT

public:
    /// The form's widget owns this.
    SettingsForm(QFormLayout& form, Editing& editing);

    /// `subject` tells apart things that have the same specs, so that what is typed for one never goes to another.
    void display(const SettingSpecs& specs, const Settings& values, std::int64_t subject = 0);
    bool isEmpty() const { return rows_.empty(); }

Q_SIGNALS:
    /// A slider is being dragged. The signals are spaced, so that each preview has time to show.
    void dragged(const terrane::Settings& change);
    /// The text is as the user typed it, so it may be invalid.
    void edited(const terrane::SettingSpec& spec, const std::string& text);
    /// A slider was removed in the middle of a drag.
    void dragAborted();

private:
    SettingRow* addRow(const SettingSpec& spec);

    QFormLayout& form_;
    Editing& editing_;
    const int firstRow_;
    std::vector<SettingRow*> rows_;
    std::int64_t subject_ = 0;
    QTimer previewTimer_;
    Settings dragged_;
    bool isDragging_ = false;
};

} // namespace terrane
