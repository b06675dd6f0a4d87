#pragma once

#include "model/editing.hpp"

#include <QWidget>

#include <functional>

class QHBoxLayout;
class QLineEdit;
class QToolButton;

namespace terrane {

/// The control for one setting, with a button that resets it. It is named after the setting's key.
class SettingRow : public QWidget {
    Q_OBJECT

public:
    SettingRow(SettingSpec spec, Editing& editing);

    const SettingSpec& spec() const { return spec_; }
    /// Does nothing in the middle of a drag.
    void display(const SettingValue& value);

Q_SIGNALS:
    /// A slider is being dragged over this value. `edited` follows on its release.
    void dragged(const terrane::SettingValue& value);
    /// The text is as the user typed it, so it may be invalid.
    void edited(const std::string& text);

private:
    void addNumber(QHBoxLayout& layout);
    void addToggle(QHBoxLayout& layout);
    void addChoice(QHBoxLayout& layout);
    QLineEdit* addText(QHBoxLayout& layout);
    void addFile(QHBoxLayout& layout);
    void addPacks(QHBoxLayout& layout);
    void addDimensions(QHBoxLayout& layout);
    void addMask(QHBoxLayout& layout, Editing& editing);
    void addObjects(QHBoxLayout& layout, Editing& editing);
    static QToolButton* addButton(QHBoxLayout& layout, const QString& help);

    SettingSpec spec_;
    QToolButton* reset_;
    std::function<void(const QString&)> show_;
};

} // namespace terrane
