#pragma once

#include "model/document.hpp"

#include <QWidget>

class QMenu;
class QTreeWidget;

namespace terrane {

/// Edits a list of objects and their weights.
class ObjectList : public QWidget {
    Q_OBJECT

public:
    explicit ObjectList(const Document& document);

    void display(const std::string& text);

Q_SIGNALS:
    /// The text is as `ObjectEntry::textOf` writes it.
    void edited(const std::string& text);

private:
    void fillMenu(QMenu& menu);
    void add(const std::vector<std::filesystem::path>& files);
    void submit(const std::vector<ObjectEntry>& entries);

    const Document& document_;
    QTreeWidget* list_;
    std::optional<std::string> shown_;
    std::vector<ObjectEntry> entries_;
};

} // namespace terrane
