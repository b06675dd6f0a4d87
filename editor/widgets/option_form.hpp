#pragma once

#include "model/editing.hpp"

#include <QFormLayout>
#include <QWidget>

class QToolButton;

namespace terrane {

/// In the next free cell. A click on it leaves the flight keys with the view.
QToolButton* addGridButton(QGridLayout& grid, int columns);

/// A form whose rows show parts of the tools' context, and change them.
class OptionForm : public QWidget {
public:
    /// Finds one value, to read or to write.
    template <class Value>
    using Field = std::function<Value&(ToolOptions&)>;

    struct Choice {
        const char* icon;
        QString name;
    };

    explicit OptionForm(Editing& editing);

    // `name` becomes the control's object name.
    struct Range {
        int lowest, highest;
        QString unit{};
    };
    void addNumber(const char* name, const QString& label, const Range& range, const Field<int>& field);
    /// `entries` gives pairs of a value and its label.
    void addList(const char* name, const QString& label,
                 const std::function<QList<std::pair<QString, QString>>()>& entries, const Field<std::string>& field);
    void addCheck(const char* name, const QString& label, const Field<bool>& field);
    void addText(const char* name, const QString& label, const QString& placeholder, const Field<std::string>& field);
    template <class Enum>
    void addChoice(const QList<Choice>& choices, const Field<Enum>& field)
    {
        addButtons(
            choices, [=](ToolOptions options) { return static_cast<int>(field(options)); },
            [=](ToolOptions& options, int index) { field(options) = static_cast<Enum>(index); });
    }
    void addCheck(const char* name, const QString& label, const std::function<bool()>& get,
                  const std::function<void(ToolContext&, bool)>& set);
    void addVoxel(const char* name, const QString& label, const std::function<glm::ivec3()>& get,
                  const std::function<void(ToolContext&, glm::ivec3)>& set);
    void addCommands(const QList<QAction*>& actions, int columns);
    void addNote(const QString& text);

    /// These two are about the row that was added last.
    void showWhen(std::function<bool()> condition);
    void explain(const QString& text);

private:
    void addButtons(const QList<Choice>& choices, const std::function<int(const ToolOptions&)>& get,
                    const std::function<void(ToolOptions&, int)>& set);
    /// Now, and after every change.
    void keepUp(const std::function<void()>& refresh);

    Editing& editing_;
    QFormLayout* form_;
};

} // namespace terrane
