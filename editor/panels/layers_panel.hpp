#pragma once

#include "model/editing.hpp"

#include <QWidget>

class QListWidget;
class QListWidgetItem;
class QSlider;

namespace terrane {

/// The world's layers, top first. Edits go to the one that is chosen here.
class LayersPanel : public QWidget {
    Q_OBJECT

public:
    explicit LayersPanel(Editing& editing);

    QSize sizeHint() const override { return {300, 200}; }

private:
    using LayerChange = std::function<Result<Change>(const EditContext&, const std::string& name)>;

    void refresh();
    void submit(const QListWidgetItem& item, const QString& label, const LayerChange& change);
    void storeItem(const QListWidgetItem* item);
    void addStrength();

    void moveToRow(const QListWidgetItem& item, int row);

    Editing& editing_;
    QListWidget* list_;
    QWidget* strengthRow_;
    QSlider* strength_;
    QAction *raise_, *lower_, *merge_, *delete_;
    /// Nothing while the list shows a change that may yet be refused.
    std::optional<Layers> shown_;
};

} // namespace terrane
