#pragma once

#include "generate/settings.hpp"

#include <QWidget>

#include <functional>

class QHBoxLayout;
class QToolButton;

namespace terrane {

/// The control for one of a generator's settings, with a button that resets it. It is named after the setting's key.
class SettingRow : public QWidget {
    Q_OBJECT

public:
    explicit SettingRow(SettingSpec spec);

    const SettingSpec& spec() const { return spec_; }
    /// Does nothing in the middle of a drag.
    void display(const SettingValue& value);

Q_SIGNALS:
    /// A value that a slider is passing. `edited` follows.
    void dragged(const terrane::SettingValue& value);
    /// As typed, so it may be no valid value.
    void edited(const std::string& text);

private:
    void addNumber(QHBoxLayout& layout);
    void addToggle(QHBoxLayout& layout);
    void addChoice(QHBoxLayout& layout);
    void addText(QHBoxLayout& layout);

    SettingSpec spec_;
    QToolButton* reset_;
    std::function<void(const QString&)> show_;
};

} // namespace terrane
