#pragma once

#include "model/editing.hpp"
#include "widgets/action_registry.hpp"

#include <QFormLayout>
#include <QWidget>

class QToolButton;

namespace terrane {

/// Adds a button in the grid's next free cell. A click on it leaves the keyboard focus with the view.
QToolButton* addGridButton(QGridLayout& grid, int columns);

/// A form that is built from a tool's options, and stays in step with them.
class OptionForm : public QWidget {
public:
    OptionForm(Editing& editing, const ActionRegistry& actions, const ToolOptions& options);

private:
    void addRow(const ToolOption& option, const ToolOption::Note& note);
    void addRow(const ToolOption& option, const ToolOption::Number& number);
    void addRow(const ToolOption& option, const ToolOption::Toggle& toggle);
    void addRow(const ToolOption& option, const ToolOption::Text& text);
    void addRow(const ToolOption& option, const ToolOption::Position& position);
    void addRow(const ToolOption& option, const ToolOption::Choice& choice);
    void addRow(const ToolOption& option, const ToolOption::List& list);
    void addRow(const ToolOption& option, const ToolOption::Actions& buttons);
    void addRow(const ToolOption& option, const ToolOption::SettingList& list);

    template <class Value>
    void store(const OptionBinding<Value>& binding, const Value& value)
    {
        editing_.change([&](ToolContext&) { binding.set(value); });
    }
    /// Calls `refresh` now, and after every change of the tools.
    void keepUpdated(const std::function<void()>& refresh);

    Editing& editing_;
    const ActionRegistry& actions_;
    QFormLayout* form_;
};

} // namespace terrane
