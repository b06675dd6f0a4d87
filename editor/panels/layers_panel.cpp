#include "operations/operation.hpp"
#include "panels/panels.hpp"
#include "widgets/path_dialog.hpp"
#include "widgets/theme.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QSlider>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace terrane {
namespace {

/// Lists the world's layers, top first, and chooses the layer that edits go to.
class LayersPanel : public QWidget {
public:
    explicit LayersPanel(const WindowContext& ui);

    QSize sizeHint() const override { return {300, 200}; }

private:
    void refresh();
    void submit(const QListWidgetItem& item, std::string_view operationId, OperationArguments arguments = {});
    void storeItem(const QListWidgetItem* item);
    void addStrength();
    void addCreationMenu(QToolBar& bar, ActionRegistry& actions);

    void moveToRow(const QListWidgetItem& item, int row);

    Editing& editing_;
    QListWidget* list_;
    QWidget* strengthRow_;
    QSlider* strength_;
    QAction *raise_, *lower_, *merge_, *delete_;
    /// The layers in the list, or nothing while it shows a change that may yet be refused.
    std::optional<Layers> shown_;
};

constexpr int layerIdRole = Qt::UserRole;

LayerId layerOf(const QListWidgetItem& item)
{
    return item.data(layerIdRole).toLongLong();
}

LayersPanel::LayersPanel(const WindowContext& ui)
    : editing_(ui.model.editing),
      list_(new QListWidget),
      strengthRow_(new QWidget),
      strength_(new QSlider(Qt::Horizontal))
{
    list_->setObjectName("layers");
    list_->setFocusPolicy(Qt::TabFocus);
    list_->setDragDropMode(QAbstractItemView::InternalMove);
    list_->setToolTip(tr("Edits go to the chosen layer, and a higher layer covers a lower one"));
    auto* bar = new QToolBar;
    bar->setIconSize({18, 18});
    bar->setWindowTitle(tr("Layers"));
    const auto add = [&](const QString& id, const char* icon, const QString& text,
                         const std::function<void(QListWidgetItem&)>& act) {
        return ui.actions.add(*bar, {id, text, "", icon}, [=, this] {
            if (QListWidgetItem* item = list_->currentItem())
                act(*item);
        });
    };
    addCreationMenu(*bar, ui.actions);
    add("layer.duplicate", "copy", tr("Duplicate"), [this](QListWidgetItem& item) { submit(item, "layer.duplicate"); });
    add("layer.save", "save", tr("Save its settings and objects as a preset…"), [this](QListWidgetItem& item) {
        askForPath(this, tr("Save Preset as a New Folder"), item.text(),
                   [this, layer = layerOf(item)](const std::filesystem::path& folder) {
                       editing_.changeLayer(layer, "layer.save", {{"preset", folder.string()}});
                   })
            .setAcceptMode(QFileDialog::AcceptSave);
    });
    add("layer.rename", "rename", tr("Rename"), [this](QListWidgetItem& item) { list_->editItem(&item); });
    raise_ = add("layer.moveUp", "up", tr("Move up"),
                 [this](QListWidgetItem& item) { moveToRow(item, list_->row(&item) - 1); });
    lower_ = add("layer.moveDown", "down", tr("Move down"),
                 [this](QListWidgetItem& item) { moveToRow(item, list_->row(&item) + 1); });
    merge_ = add("layer.merge", "merge", tr("Merge into the layer beneath"),
                 [this](QListWidgetItem& item) { submit(item, "layer.merge"); });
    delete_ = add("layer.delete", "delete", tr("Delete the layer and what is in it"),
                  [this](QListWidgetItem& item) { submit(item, "layer.delete"); });
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(0);
    layout->addWidget(list_);
    layout->addWidget(strengthRow_);
    layout->addWidget(bar);
    addStrength();

    connect(list_, &QListWidget::itemChanged, this, &LayersPanel::storeItem);
    connect(list_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item)
            editing_.chooseLayer(layerOf(*item));
    });
    connect(list_->model(), &QAbstractItemModel::rowsMoved, this,
            [this](const QModelIndex&, int from, int, const QModelIndex&, int before) {
                const int row = before > from ? before - 1 : before;
                moveToRow(*list_->item(row), row);
            });
    connect(&editing_.document(), &Document::changed, this, &LayersPanel::refresh);
    connect(&editing_, &Editing::changed, this, &LayersPanel::refresh);
}

void LayersPanel::addCreationMenu(QToolBar& bar, ActionRegistry& actions)
{
    auto* button = new QToolButton;
    button->setObjectName("addLayer");
    button->setIcon(iconNamed("add"));
    button->setText(tr("Add"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::TabFocus);
    button->setMenu(new QMenu(tr("Layers › Add"), button));
    bar.addWidget(button);
    for (const LayerKind* kind : layerKinds) {
        const QString name = toQt(kind->id).left(1).toUpper() + toQt(kind->id).mid(1);
        actions.add(*button->menu(),
                    {"layer.add" + name, (kind == &voxelLayers ? tr("Blocks") : name) + ": " + tr(kind->addHelp), "",
                     kind->icon},
                    [this, kind] { editing_.addLayer(*kind); });
    }
    button->menu()->addSeparator();
    actions.add(*button->menu(), {"layer.load", tr("From a Preset…")}, [this] {
        askForPath(this, tr("Load Preset"), {}, [this](const std::filesystem::path& folder) {
            editing_.change([&](const ToolContext& context) {
                context.apply(operationNamed("layer.load"), {{"preset", folder.string()}});
            });
        }).setFileMode(QFileDialog::Directory);
    });
}

void LayersPanel::refresh()
{
    const Document& document = editing_.document();
    if (!document.isOpen() || (!shown_ && document.unsavedCount() > 0))
        return;
    const Layers& layers = document.snapshot().state.layers;
    const QSignalBlocker blocker(list_);
    if (std::exchange(shown_, layers) != layers) {
        while (list_->count() > std::ssize(layers))
            delete list_->item(0);
        for (int row = 0; const Layer& layer : layers | std::views::reverse) {
            QListWidgetItem* item = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
            item->setFlags(item->flags() | Qt::ItemIsEditable);
            item->setText(toQt(layer.name));
            item->setIcon(iconNamed(layer.kind->icon));
            item->setCheckState(layer.visible ? Qt::Checked : Qt::Unchecked);
            item->setData(layerIdRole, static_cast<qlonglong>(layer.id));
            ++row;
        }
    }
    for (int row = 0; row < list_->count(); ++row)
        if (layerOf(*list_->item(row)) == editing_.layer() && list_->currentRow() != row)
            list_->setCurrentRow(row);
    raise_->setEnabled(list_->currentRow() > 0);
    lower_->setEnabled(list_->currentRow() + 1 < list_->count());
    const auto chosen = std::ranges::find(layers, editing_.layer(), &Layer::id);
    if (chosen == layers.end())
        return;
    merge_->setEnabled(chosen != layers.begin() && std::prev(chosen)->kind == chosen->kind);
    delete_->setEnabled(!chosen->storesChunks() || std::ranges::count_if(layers, &Layer::storesChunks) > 1);
    strengthRow_->setVisible(chosen->settings.contains("strength"));
    if (!strength_->isSliderDown())
        strength_->setValue(chosen->strength());
}

/// Adds the strength slider. Dragging it previews the land, and releasing it makes one undo step.
void LayersPanel::addStrength()
{
    strength_->setObjectName("layerStrength");
    strength_->setRange(0, 100);
    strength_->setFocusPolicy(Qt::TabFocus);
    auto* percent = new QLabel(tr("%1 %").arg(0));
    percent->setMinimumWidth(fontMetrics().horizontalAdvance("100 %"));
    auto* row = new QHBoxLayout(strengthRow_);
    row->setContentsMargins(0, 4, 0, 0);
    row->addWidget(new QLabel(tr("Strength")));
    row->addWidget(strength_, 1);
    row->addWidget(percent);
    strengthRow_->hide();

    const auto store = [this] {
        if (const QListWidgetItem* item = list_->currentItem())
            submit(*item, "layer.strength", {{"to", strength_->sliderPosition()}});
    };
    connect(strength_, &QSlider::valueChanged, percent,
            [percent](int value) { percent->setText(tr("%1 %").arg(value)); });
    connect(strength_, &QSlider::sliderReleased, this, store);
    connect(strength_, &QSlider::actionTriggered, this, [this, store] {
        if (!strength_->isSliderDown())
            store();
        else
            editing_.previewLayer(editing_.layer(), {{"strength", strength_->sliderPosition()}});
    });
}

void LayersPanel::submit(const QListWidgetItem& item, std::string_view operationId, OperationArguments arguments)
{
    shown_.reset();
    editing_.changeLayer(layerOf(item), operationId, std::move(arguments));
}

/// The user has changed the item's name or its tick.
void LayersPanel::storeItem(const QListWidgetItem* item)
{
    const Layers& layers = editing_.document().snapshot().state.layers;
    const auto stored = std::ranges::find(layers, layerOf(*item), &Layer::id);
    if (const std::string name = item->text().toStdString(); stored != layers.end() && name != stored->name)
        submit(*item, "layer.rename", {{"new_name", name}});
    else
        submit(*item, item->checkState() == Qt::Checked ? "layer.show" : "layer.hide");
}

void LayersPanel::moveToRow(const QListWidgetItem& item, int row)
{
    submit(item, "layer.move", {{"to", list_->count() - row}});
}

} // namespace

const PanelType layersPanel{"layers", "Layers", "Choose, add, hide and reorder layers", makePanel<LayersPanel>,
                            PanelGroup::Lists};

} // namespace terrane
